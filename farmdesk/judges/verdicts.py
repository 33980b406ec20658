"""From a judge's opinion to an episode's verdict."""

from dataclasses import replace

from farmdesk.judges.evidence import Evidence
from farmdesk.judges.protocol import Judge
from farmdesk.records import LACKS_JUDGEMENT, Ending, Judgement, Outcome, Trajectory, Verdict
from farmdesk.store.episodes import StoredEpisode

SPA_BENCH = "spa-bench."
"""Begins the name of each of SPA-Bench's own judges, whose verdicts are imported."""

_ENDINGS = {Ending.ABORT: "the agent gave up", Ending.CUT_OFF: "the steps ran out"}


def judged(ending: Ending, verdict: Verdict, judgement: Judgement) -> Verdict:
    """It passes if the agent said that it was done, the judge agrees, and the task's other checks hold."""
    known = Verdict(
        Outcome.UNSCORED,
        judgement.reason,
        judgement.cause,
        verdict.checks,
        judgement=judgement,
        attempts=verdict.attempts,
    )
    if judgement.outcome is Outcome.UNSCORED:
        return known
    results = [judgement.outcome is Outcome.PASSED, *(check.passed for check in verdict.checks)]
    goal = all(results)
    success = goal and ending is Ending.COMPLETE
    faults = [f"not met: {check.name}" for check in verdict.checks if not check.passed]
    faults += [_ENDINGS[ending]] if ending in _ENDINGS else []
    parts = [*(bool(rubric.met) for rubric in judgement.rubrics), *results[1:]] if judgement.rubrics else results
    return replace(
        known,
        outcome=Outcome.PASSED if success else Outcome.FAILED,
        reason=judgement.reason + (f" ({'; '.join(faults)})" if faults else ""),
        cause=None,
        progress=1 if goal else sum(parts) / len(parts),
        reward=float(success),
        false_complete=ending is Ending.COMPLETE and not success,
        overdue=goal and ending is Ending.CUT_OFF,
    )


async def judge_played(judge: Judge, played: Trajectory) -> Trajectory:
    judgement = await judge.judge(Evidence.played(played))
    return replace(played, verdict=judged(played.ending, played.verdict, judgement))


def is_judgeable(episode: StoredEpisode) -> bool:
    """Whether it was played to an end that leaves its outcome open, and was kept."""
    verdict = episode.detail.verdict
    is_whole = verdict.outcome is not Outcome.UNSCORED or verdict.judgement or verdict.cause in LACKS_JUDGEMENT
    return bool(is_whole and episode.detail.screens) and episode.summary.ending in (Ending.COMPLETE, *_ENDINGS)


def as_sole_judge(episode: StoredEpisode, judgement: Judgement) -> Verdict:
    """For measuring a judge: checks that could have scored the episode by themselves do not help it."""
    verdict = episode.detail.verdict
    helped = verdict if episode.criteria.needs_judge else replace(verdict, checks=())
    return judged(episode.summary.ending, helped, judgement)
