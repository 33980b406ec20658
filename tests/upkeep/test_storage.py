import os
import time

import pytest

from farmdesk.errors import BadInput
from farmdesk.service.labelling.api import Answer
from farmdesk.service.upkeep.api import Removal, size_words
from farmdesk_trainer.checkpoint_files import prune, saved_updates
from tests.upkeep.helpers import alive, contents, full_run


def weight(folder):
    return sum(each.stat().st_size for each in folder.rglob("*") if each.is_file())


def test_sizes_read_as_people_say_them():
    assert [*map(size_words, (0, 999, 1500, 250e6, 3.21e12))] == ["0 B", "999 B", "1.5 kB", "250 MB", "3,210 GB"]


async def test_disk_use_accounts_for_every_byte(workspace, service):
    folder = full_run(workspace, "one")
    await service.queue_for_labels("review", "one")
    (workspace.runs / ".deleted-12345678").mkdir()
    (workspace.runs / ".deleted-12345678" / "file").write_bytes(b"x" * 7)
    assert not (await service.disk_use(quick=True)).complete
    use = await service.disk_use()
    [run] = use.runs
    assert [run.parts[each] for each in ("checkpoints", "adapters", "logs")] == [6001, 300, 120]
    assert (run.parts["frames"], run.total) == (weight(folder.path / "frames"), weight(folder.path))
    assert (use.rest["frames of label sets"], use.total) == (weight(workspace.frames), weight(workspace.root))
    assert (await service.disk_use(quick=True)).runs == use.runs


async def test_a_clean_up_frees_what_it_said_and_keeps_labels_scores_and_needed_checkpoints(workspace, service):
    folder = full_run(workspace, "one")
    full_run(workspace, "heir", "stopped", start_from="one@1")
    await service.queue_for_labels("review", "one")
    await service.save_label("review", "one/1", "first", Answer(label="pass"))
    before, rows = contents(workspace.root), await service.list_episodes("one")
    plan = await service.plan_clean_up(["one"])
    assert contents(workspace.root) == before
    sizes = {"leftovers": 320, "logs": 70, "checkpoints": 1000, "screenshots": weight(folder.path / "frames")}
    assert {each.what: each.size for each in plan.removals} == sizes
    assert await service.clean_up(plan.removals) == plan
    assert await service.list_checkpoints() == [
        *(f"heir@{each}" for each in ("best", 5, 4, 3, 2, 1, 0)),
        *(f"one@{each}" for each in ("best", 5, 4, 2, 1, 0)),
    ]
    assert await service.list_episodes("one") == rows
    assert [(step.frame, step.note) for step in (await service.get_episode("one", 1)).steps] == [(None, "seen")]
    labelled = await service.get_label_episode("review", "one/1", "first")
    assert (await service.label_frame(labelled.steps[0].frame, 8)).startswith(b"\x89PNG")
    assert (await service.list_label_sets())[0].labelled == 1
    assert (await service.plan_clean_up(["one"])).removals == []
    assert [each.run for each in (await service.disk_use()).runs if each.parts["frames"]] == ["heir"]


async def test_a_run_that_is_live_is_left_alone_even_if_it_was_not_when_the_plan_was_made(workspace, service):
    folder = full_run(workspace, "one", "stopped")
    plan = await service.plan_clean_up()
    with alive(folder):
        before = contents(folder.path)
        for outcome in (await service.clean_up(plan.removals), await service.plan_clean_up()):
            assert (outcome.removals, outcome.spared) == ([], ["Run one is still going; stop it first"])
        assert contents(folder.path) == before


async def test_screenshots_stay_while_a_judge_or_another_run_needs_them(workspace, service):
    full_run(workspace, "shown")
    full_run(workspace, "pupil", "stopped", warm_start_runs="other, shown")
    for name, state in (("unjudged", "finished"), ("unfinished", "stopped")):
        folder = full_run(workspace, name, state)
        folder.manifest_file.write_text(folder.manifest().model_copy(update={"kind": "evaluation"}).model_dump_json())
        folder.write_status(folder.status().model_copy(update={"summary": {"unscored_by_cause": {"judge": 1}}}))
    names = ["shown", "unjudged", "unfinished"]
    done = await service.clean_up([Removal(run=name, what="screenshots", size=1) for name in names])
    assert done.removals == []
    for why, words in zip(done.spared, ("pupil imitates it", "wait for a judge", "is unfinished"), strict=True):
        assert words in why
    assert all(weight(workspace.runs / name / "frames") for name in names)


async def test_only_old_drafts_of_farmdesk_go_from_the_workspace(workspace, service):
    names = ("runs/.new-0123abcd", "runs/.new-4567abcd", ".git", ".import-settings.txt")
    for name in names:
        (workspace.root / name).mkdir(parents=True)
        (workspace.root / name / "file").write_text("12345")
        for path in () if name == names[1] else (workspace.root / name / "file", workspace.root / name):
            os.utime(path, (0, time.time() - 3 * 24 * 3600))
    assert (await service.clean_up((await service.plan_clean_up()).removals)).size == 5
    assert [(workspace.root / name).exists() for name in names] == [False, True, True, True]
    with pytest.raises(BadInput, match="cannot be a run's age"):
        await service.plan_clean_up(None, -1)


def test_the_command_removes_nothing_without_yes_and_no_more_than_is_asked_for(workspace, farmdesk):
    folder = full_run(workspace, "one")
    before = contents(folder.path)
    assert "6.0 kB" in farmdesk("workspace", "disk")
    assert "this frees 390 B.\n--checkpoints would free 2.0 kB more" in farmdesk("workspace", "clean")
    assert farmdesk("workspace", "clean", "--older-than", 1, "--yes", "--json")["size"] == 0
    assert contents(folder.path) == before
    assert farmdesk("workspace", "clean", "one", "--checkpoints", "--yes", "--json")["size"] == 2390
    assert weight(folder.path / "frames")


async def test_a_clean_up_takes_the_damaged_checkpoints_that_were_set_aside(workspace, service):
    (aside := full_run(workspace, "one").path / "checkpoints" / "damaged-00000006").write_bytes(b"cut")
    await service.clean_up((await service.plan_clean_up(["one"])).removals)
    assert not aside.exists()


def test_a_live_run_keeps_a_checkpoint_until_the_run_that_names_it_has_finished(workspace):
    path, heir = full_run(workspace, "one").path, full_run(workspace, "heir", "stopped", start_from="one@1")
    prune(workspace, path, 1)
    assert saved_updates(path) == [0, 1, 2, 5]
    heir.write_status(heir.status().model_copy(update={"state": "finished"}))
    prune(workspace, path, 1)
    assert saved_updates(path) == [0, 2, 5]
