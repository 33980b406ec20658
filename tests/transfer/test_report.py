import pytest

from farmdesk.errors import BadInput
from farmdesk.service.transfer.reporting import report
from tests.transfer.stored import REAL, SIM, store_four

SERVED = REAL.model_copy(update={"id": "served", "served": True})


def test_the_share_is_the_real_gain_over_the_simulated_one(workspace, farmdesk):
    store_four(workspace)
    made = farmdesk("transfer", "report", "bs", "ts", "br", "tr", "--json")
    assert [made[side]["gain"]["value"] for side in ("simulators", "real")] == pytest.approx([0.8, 0.4])
    assert made["retained"]["low"] < made["retained"]["value"] == pytest.approx(0.5)
    assert (made["base"], made["trained"], made["notes"], made["served"]) == ("idle", "policy:first@7", [], [])
    assert "Real phones retain 50% of the gain" in farmdesk("transfer", "report", "bs", "ts", "br", "tr")
    assert "four runs, not 2" in farmdesk("transfer", "report", "bs", "ts", status=2)


def test_unscored_episodes_are_counted_and_in_no_rate_and_tasks_are_paired(workspace):
    changes = {"br": {"results": "++ ?? " + "-- " * 18}, "tr": {"results": "?? ++ " + "+??? " * 9 + "- " * 9}}
    made = report(workspace, store_four(workspace, **changes))
    real = made.real
    assert (real.tasks, real.unpaired, real.base.unscored, real.trained.unscored) == (18, ["task-0", "task-1"], 2, 29)
    assert (real.base.success.value, real.trained.success.value, real.gain.value) == pytest.approx((0, 0.5, 0.5))
    assert (made.by_task[0].trained_real.success_rate, made.by_task[0].gain_real) == (None, None)
    assert [note.split(":")[0] for note in made.notes[:2]] == [
        "Unscored on real phones, and in no rate",
        "Left out on real phones, as not scored for both agents",
    ]
    assert "different tasks" in made.notes[2]


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"ts": {"results": "+- " + "-- " * 19}}, "cannot be told from 0"),
        ({"bs": {"results": "+ " * 20}, "ts": {"results": "- " * 20}}, "the trained agent is the worse"),
        ({"tr": {"results": "? " * 20}}, "on real phones, no task has a scored episode"),
    ],
)
def test_an_undetermined_share_is_called_so_with_the_reason(workspace, changes, why):
    made = report(workspace, store_four(workspace, **changes))
    assert made.retained is None
    assert "undetermined" in made.conclusion and why in made.conclusion


def test_served_simulators_and_a_judge_are_named(workspace):
    real = {"phones": [REAL, SERVED], "judge": "qwen@1"}
    made = report(workspace, store_four(workspace, br=real, tr=real))
    assert (made.served, made.real.judges, made.simulators.judges) == (["served"], ["qwen@1"], [])
    assert "1 of 2" in made.notes[0] and "rest on the judge qwen@1" in made.notes[1]


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"tr": {"state": "stopped"}}, "has not finished"),
        ({"tr": {"kind": "training"}}, "is no evaluation"),
        ({"tr": {"weights": b"trained on"}}, "two versions of policy:first@7"),
        ({"br": {"agent": "random"}}, "they played idle and random"),
        ({name: {"agent": "idle", "weights": None} for name in ("ts", "tr")}, "both played idle"),
        ({"ts": {"wording": "Do another", "conditions": "mess=all"}}, "conditions differ"),
        ({"ts": {"wording": "Do another"}}, "task task-0 differs"),
        ({"tr": {"results": "+ " * 19}}, "task task-19 differs"),
        ({"br": {"judge": "qwen@1"}, "tr": {"judge": "qwen@2"}}, "qwen@1 and qwen@2 scored them"),
        ({"tr": {"split": "train"}}, "from held-out and from train"),
        ({"bs": {"phones": [SIM, REAL]}}, "had the real phone pixel"),
        ({"br": {"phones": [SIM, REAL]}}, "had simulators"),
    ],
)
def test_runs_that_are_not_comparable_are_refused(workspace, changes, why):
    with pytest.raises(BadInput, match=why):
        report(workspace, store_four(workspace, **changes))
