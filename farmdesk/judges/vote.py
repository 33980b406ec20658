"""Several judges, of whom more than half must agree."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from time import monotonic

from farmdesk.judges.evidence import Evidence
from farmdesk.judges.outcomes import as_finding
from farmdesk.judges.protocol import Judge
from farmdesk.records import Cause, Exchange, Finding, Judgement, Outcome

SLOW_FAULT_S = 10.0
REST_S = 60


@dataclass(frozen=True, slots=True)
class Vote:
    members: Sequence[Judge]
    _resting: dict[str, tuple[float, Judgement]] = field(default_factory=dict)

    async def __call__(self, evidence: Evidence, log: list[Exchange]) -> Judgement:
        votes = await asyncio.gather(*(self._vote_of(member, evidence) for member in self.members))
        log += [exchange for vote in votes for exchange in vote.exchanges]
        rubrics = zip(*(vote.rubrics for vote in votes if vote.rubrics), strict=False)
        parts = tuple(as_finding(vote.judge, vote) for vote in votes)
        return replace(tally(votes), rubrics=tuple(map(_most_say, rubrics)), parts=parts)

    async def _vote_of(self, member: Judge, evidence: Evidence) -> Judgement:
        """One that hung rests for a while, or each episode of a backlog would wait out its timeout."""
        began = monotonic()
        if (rest := self._resting.get(member.version)) and began < rest[0]:
            return rest[1]
        vote = await member.judge(evidence)
        if vote.cause is Cause.JUDGE and not vote.exchanges and monotonic() - began > SLOW_FAULT_S:
            self._resting[member.version] = (monotonic() + REST_S, vote)
        return vote


def tally(votes: Sequence[Judgement]) -> Judgement:
    """Unscored members count among those to be convinced, so that an outage favours neither side."""
    (outcome, cause), most = Counter((vote.outcome, vote.cause) for vote in votes).most_common(1)[0]
    if 2 * most > len(votes):
        speaker = next(vote for vote in votes if (vote.outcome, vote.cause) == (outcome, cause))
        share = None if cause in (Cause.JUDGE, Cause.NO_JUDGE) else most / len(votes)
        return Judgement(outcome, f"{most} of {len(votes)} judges: {speaker.reason}", cause, confidence=share)
    if absent := [f"{vote.judge}: {vote.reason}" for vote in votes if vote.outcome is Outcome.UNSCORED]:
        return Judgement(Outcome.UNSCORED, f"The vote has no majority. {' '.join(absent)}", Cause.JUDGE)
    return Judgement(Outcome.FAILED, f"The vote is tied at {most} each, and a tie is no pass", confidence=0.5)


def _most_say(findings: Sequence[Finding]) -> Finding:
    told = [finding for finding in findings if finding.met is not None]
    met = 2 * sum(bool(finding.met) for finding in told) > len(told)
    return next((finding for finding in told if finding.met == met), findings[0])
