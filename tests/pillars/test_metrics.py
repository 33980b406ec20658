"""The expected figures are worked out by hand, in the comments."""

import asyncio
import json
from dataclasses import replace

import pytest
from sqlmodel import update

from farmdesk.actions import Action
from farmdesk.agents.baselines import Idle, Reference
from farmdesk.cli.app import main
from farmdesk.episodes.agent import Helper
from farmdesk.episodes.episode import Episode
from farmdesk.episodes.play import episode_for, play_through
from farmdesk.errors import BadInput
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Cause, CheckResult, Deliberation, Ending, Exit, Outcome, Reflection, Verdict
from farmdesk.service.labelling.api import Answer, RubricMark
from farmdesk.store.label_tables import LabelledItem
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.instances import instantiate
from tests.pillars.helpers import STARTER
from tests.runs.helpers import evaluate, task_file
from tests.service.labelling import episode, write_run

WIFI, DARK = STARTER["wifi-off"], STARTER["dark-theme-on"]
NOT_MET = RubricMark(met=False)


def met(screen):
    return RubricMark(met=True, step=screen)


def reflected(**summary):
    played = episode(**summary)
    played.detail.screens[0].deliberation = Deliberation(reflection=Reflection("worked"))
    return played


def checked(steps, held_from, at_start=(), **summary):
    checks = tuple(CheckResult("c", at is not None, "", place in at_start) for place, at in enumerate(held_from))
    return episode(verdict=Verdict(Outcome.FAILED, "", checks=checks, held_from=held_from), steps=steps, **summary)


async def test_each_check_is_dated_by_the_step_from_which_it_holds_for_good():
    both = {key: getattr(WIFI, key) + getattr(DARK, key) for key in ("setup", "checks")}
    # Wi-Fi goes off at step 4, on at 5 and off again at 6; two steps back, and the dark theme is on at 10.
    moves = (*WIFI.solution, *WIFI.solution[-1:] * 2, *[WIFI.solution[0].model_construct(press="back")] * 2)
    task = WIFI.model_copy(update=both | {"solution": (*moves, *DARK.solution[1:])})
    helper = Helper(Reference(), follows_checks=True)
    played = await play_through(episode_for(SimPhone("sim"), instantiate(task, 0), helper), helper)
    assert (played.verdict.outcome, played.verdict.held_from) == (Outcome.PASSED, (6, 10))
    async with Episode(SimPhone("sim"), instantiate(task, 0), helper=replace(helper, agent=Idle())) as idle:
        await idle.step(Action("complete"))
        assert (await idle.finish()).verdict.held_from == (None, None)


async def test_an_evaluation_follows_its_checks(service, tmp_path):
    await evaluate(service, task_file(tmp_path, WIFI.to_json(), DARK.to_json()), agent="reference")
    # The dark theme takes three taps, and Wi-Fi four.
    assert (await service.run_metrics("eval")).satisfaction_by_steps == [0, 0, 0, 0.5, 1, 1]


def test_figures_from_state(workspace, capsys):
    stuck = checked(2, (None,), ending=Ending.ABORT)
    stuck.detail.stated_exit = Exit.REPEATS
    lost = episode(verdict=Verdict(Outcome.UNSCORED, "", Cause.PHONE), ending=Ending.FAULT)
    episodes = [checked(4, (1, 3, None)), checked(5, (0, 5), at_start=[0], ending=Ending.CUT_OFF), stuck, lost]
    write_run(workspace, "run", episodes)
    with pytest.raises(SystemExit, match="0"):
        main(["runs", "metrics", "run", "--json"])
    [found] = json.loads(capsys.readouterr().out)
    # Five checks count, as one held all along. They are met after 1, 3 and 5 steps: at 1/4, 3/4 and all of an episode.
    assert found["satisfaction"] == {"value": 0.6, "episodes": 3, "why": ""}
    assert found["satisfaction_by_steps"] == [0, 0.2, 0.2, 0.4, 0.4, 0.6]
    assert found["satisfaction_by_share"] == [0] * 5 + [0.2] * 10 + [0.4] * 5 + [0.6]
    assert found["termination_error"]["value"] == 2 / 3
    assert found["exits"] == {"finished": 1, "out_of_steps": 1, "repeats": 1}
    assert found["action_accuracy"]["value"] is None and "detour" in found["action_accuracy"]["why"]


async def test_figures_from_labels_weigh_chances_share_authors_and_leave_out_what_is_half_marked(service, workspace):
    write_run(workspace, "run", [reflected() for _ in range(4)])
    await service.queue_for_labels("set", "run")
    with open_workspace(workspace).write() as session:
        for item, chance in (("run/2", 0.5), ("run/4", None)):
            session.exec(update(LabelledItem).filter_by(item=item).values(chance=chance))
    for item, author, rubrics, actions, reflections in (
        (1, "ann", (NOT_MET, NOT_MET), "WW", "W"),
        (1, "ann", (met(2), met(3)), "RR", "R"),
        (1, "bob", (met(2), NOT_MET), "RW", "R"),
        (2, "ann", (met(3), NOT_MET), "WW", "W"),
        (3, "ann", (met(2), RubricMark()), "R", ""),
        (4, "ann", (met(1), met(1)), "RR", "R"),
    ):
        answer = Answer(rubrics=rubrics, action_marks=actions, reflection_marks=reflections)
        await service.save_label("set", f"run/{item}", author, answer)
    found = await service.run_metrics("run")
    # Item 1 weighs 1, a half for each author, and item 2 weighs 2: 6 rubrics, 6 actions and 3 reflections.
    # Rubrics met: 1/2 + 1/2 after one step, and 1/2 + 2 more after two. Actions right: 1 + 1/2. Reflections: 1.
    assert found.satisfaction_by_steps == pytest.approx([0, 1 / 6, 3.5 / 6])
    assert (found.action_accuracy.value, found.reflection_accuracy.value) == pytest.approx((1.5 / 6, 1 / 3))
    assert (found.source, found.satisfaction.episodes, len(found.notes)) == ("labels", 2, 3)
    await service.save_label("set", "run/1", "eve", Answer(label="fail", action_marks="WW"), settles=True)
    assert (await service.run_metrics("run")).action_accuracy.value == 0
    assert (await service.run_metrics("run", "state")).satisfaction.value == 1
    with pytest.raises(BadInput, match="step 2 has no reflection"):
        await service.save_label("set", "run/1", "ann", Answer(reflection_marks="RR"))


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "zip"])
async def test_marks_come_back_from_an_export(service, workspace, tmp_path, suffix):
    write_run(workspace, "run", [reflected()])
    await service.queue_for_labels("set", "run")
    await service.save_label("set", "run/1", "ann", answer := Answer(action_marks="_W", reflection_marks="R"))
    file = str(tmp_path / f"out.{suffix}")
    for arguments in (
        ["export", "--set", "set", file, *["--episodes"] * (suffix == "zip")],
        ["import", file, "--set", "copy"],
    ):
        assert await asyncio.to_thread(status_of, ["labels", *arguments]) == 0
    assert [each.answer for each in await service.list_label_items("copy", "ann")] == [answer]


def status_of(arguments):
    with pytest.raises(SystemExit) as ended:
        main(arguments)
    return ended.value.code
