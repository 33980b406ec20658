import random

import pytest
from tensorboard.backend.event_processing.event_multiplexer import EventMultiplexer

from farmdesk.cli.app import main
from farmdesk.records import Ending
from farmdesk.service.training.api import Stretch
from farmdesk.service.training.drift import Seen, finding_from
from farmdesk.store.run_store import Plotted, RunStore
from tests.training.helpers import episode, judged_run, learning_to_fool, write_run

ONE_HOT = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]


def farmdesk(*arguments):
    with pytest.raises(SystemExit) as ending:
        main([*map(str, arguments)])
    return ending.value.code


def test_tensorboard_reads_back_each_run_and_a_second_export_doubles_nothing(workspace, tmp_path):
    folder = write_run(workspace, "a", {"success": [0.25, 0.5], "task_success/打开": {2: 1}})
    RunStore(folder.path, "rw").append([], [Plotted("warm_start/loss", 0, 0, 0.1, loss) for loss in (3, 2)])
    write_run(workspace, "b", {"success": [1]})
    assert [farmdesk("runs", "tensorboard", run, tmp_path / "logs") for run in "aba"] == [0, 0, 0]
    board = EventMultiplexer().AddRunsFromDirectory(str(tmp_path / "logs")).Reload()

    def read(run, tag):
        return [(each.step, each.value) for each in board.Scalars(run, tag)]

    assert (read("a", "success"), read("b", "success")) == ([(1, 0.25), (2, 0.5)], [(1, 1)])
    assert (read("a", "task_success/打开"), read("a", "warm_start/loss")) == ([(2, 1)], [(1, 3), (2, 2)])
    assert board.Scalars("a", "success")[1].wall_time == folder.manifest().created.timestamp() + 4


def test_an_export_that_cannot_be_made_says_why_and_leaves_nothing(workspace, tmp_path, capsys):
    write_run(workspace, "empty")
    write_run(workspace, "a", {"success": [1]})
    (tmp_path / "file").touch()
    for run, out, cause in (("nobody", "logs", "no run"), ("empty", "logs", "no curves"), ("a", "file", "be made")):
        assert farmdesk("runs", "tensorboard", run, tmp_path / out) == 2
        assert cause in capsys.readouterr().err
    assert not (tmp_path / "logs").exists()


async def test_a_stretch_has_the_episodes_of_its_stage_updates_and_task_with_kept_ones_first(service, workspace):
    episodes = [episode(0), episode(1), episode(1, task="b", kept=True), episode(1, stage="validating"), episode(2)]
    write_run(workspace, "run", episodes=episodes)

    async def numbers(**stretch):
        return [row.number for row in (await service.episodes_of("run", Stretch(**stretch))).rows]

    assert await numbers(stage="training", first=1, last=1) == [3, 2]
    assert await numbers(stage="training", first=1, last=2, task_id="a") == [2, 5]
    assert await numbers(stage="validating", first=1, last=1) == [4]


async def test_labels_show_when_the_policy_learnt_to_fool_its_judge(service, workspace):
    judged_run(workspace, learning_to_fool())
    await service.rename_label_set("run judged", "renamed")
    drift = await service.judge_drift("run")
    assert [(each.first, each.size, each.gap.value) for each in drift.by_people] == [
        (first, 40, 0.5 * (first >= 40)) for first in range(0, 60, 10)
    ]
    assert (drift.is_apart, drift.wants_labels, drift.label_set) == (True, "", "renamed")
    assert "From update 50 to 59 the judge passed 100% and people 50%" in drift.finding


async def test_old_labels_raise_no_alarm_but_ask_for_new_ones(service, workspace):
    judged_run(workspace, learning_to_fool(label_until=40))
    drift = await service.judge_drift("run")
    assert not drift.is_apart
    assert "0 of the 64 sent since update 44" in drift.wants_labels


async def test_an_episode_that_did_well_but_never_ended_is_no_error_of_the_judge(service, workspace):
    judged_run(workspace, [(episode(at, passed=False, ending=Ending.CUT_OFF), "pass") for at in range(30)])
    assert not (await service.judge_drift("run")).is_apart


async def test_checks_show_drift_either_way_without_any_label(service, workspace):
    for name, judged, false_pass in (("soft", 0.8, 0.3), ("harsh", 0.1, 0), ("even", 0.5, 0.1)):
        curves = {"judge/success": [judged] * 30, "judge/truth": [0.5] * 30, "judge/false_pass": [false_pass] * 30}
        write_run(workspace, name, curves)
    soft, harsh, even = [await service.judge_drift(name) for name in ("soft", "harsh", "even")]
    assert (soft.by_checks[0].judge.value, soft.by_checks[0].truth.value) == pytest.approx((0.8, 0.5))
    assert ("paid for failures" in soft.finding, "unrewarded" in harsh.finding, even.is_apart) == (True, True, False)
    assert not even.wants_labels


def test_a_judge_that_errs_evenly_is_seldom_said_to_drift():
    rng = random.Random(0)

    def alarms(cells):
        runs = ([Seen(at, rng.choices(ONE_HOT, cells)[0]) for at in range(240)] for _ in range(100))
        return sum(finding_from({"people": seen})[0] for seen in runs)

    assert alarms([0.4, 0.1, 0.1, 0.4]) <= 8
    assert alarms([0.3, 0.2, 0.02, 0.48]) >= 95
