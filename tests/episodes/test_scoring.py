import pytest
from hypothesis import given
from hypothesis import strategies as st

from farmdesk.episodes.scoring import score, training_reward
from farmdesk.records import CheckResult, Ending, Outcome


def checks(*passed, held=()):
    return [CheckResult("check", bool(value), "", index in held) for index, value in enumerate(passed)]


@pytest.mark.parametrize(
    ("ending", "passed", "side_effects", "outcome", "reward", "false_complete", "overdue"),
    [
        (Ending.COMPLETE, (1, 1), (), Outcome.PASSED, 1, False, False),
        (Ending.COMPLETE, (1, 1), None, Outcome.PASSED, 1, False, False),
        (Ending.COMPLETE, (1, 1), ("x",), Outcome.FAILED, 0.8, True, False),
        (Ending.COMPLETE, (1, 0), (), Outcome.FAILED, 0.4, True, False),
        (Ending.CUT_OFF, (1, 0), (), Outcome.FAILED, 0.5, False, False),
        (Ending.CUT_OFF, (1, 1), (), Outcome.FAILED, 0.5, False, True),
        (Ending.ABORT, (1, 1), (), Outcome.FAILED, 0.5, False, False),
        (Ending.ABORT, (1, 0), (), Outcome.FAILED, 0.4, False, False),
        (Ending.COMPLETE, (0,), (), Outcome.FAILED, 0, True, False),
    ],
)
def test_the_metrics_are_mobilegyms(ending, passed, side_effects, outcome, reward, false_complete, overdue):
    verdict = score(ending, checks(*passed), side_effects)
    assert (verdict.outcome, verdict.false_complete, verdict.overdue) == (outcome, false_complete, overdue)
    assert verdict.reward == pytest.approx(reward)


def earned(ending, results, side_effects=()):
    return training_reward(ending, score(ending, results, side_effects))


def test_training_pays_only_for_progress_beyond_the_start():
    assert earned(Ending.COMPLETE, checks(1, 0, held=[0])) == 0
    assert earned(Ending.COMPLETE, checks(1, held=[0])) == 0
    assert earned(Ending.COMPLETE, checks(0, 1, held=[0])) == 0
    assert earned(Ending.COMPLETE, checks(1, 1, 0, held=[0])) == pytest.approx(0.2)
    assert earned(Ending.COMPLETE, checks(1, 1, held=[0])) == 1


@given(st.lists(st.booleans(), min_size=1, max_size=5), st.sets(st.integers(0, 4)), st.sampled_from([(), ("x",)]))
def test_stalling_never_pays_more_than_stopping_and_no_failure_pays_half_of_success(passed, held, side_effects):
    results = checks(*passed, held=held)
    stalled, *stopped = (earned(end, results, side_effects) for end in (Ending.CUT_OFF, Ending.COMPLETE, Ending.ABORT))
    assert 0 <= stalled <= min(stopped)
    assert stopped[0] == 1 or stopped[0] < 0.5
