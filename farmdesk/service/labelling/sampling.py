"""Drawing episodes so that each one's chance of being in the set is known exactly, however many samples built it."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from farmdesk.records import Cause, Outcome
from farmdesk.store.episodes import StoredEpisode

SURE = 0.9
"""A judge's confidence below this is doubt. A vote's confidence is its majority's share."""


class Key(NamedTuple):
    run_id: str
    number: int


@dataclass(frozen=True, slots=True)
class Candidate:
    key: Key
    stratum: str = ""
    chance: float = 0
    """With which earlier samples drew it, whether or not they did."""
    is_drawn: bool = False


@dataclass(frozen=True, slots=True)
class Draw:
    picks: list[Key]
    """In random order."""
    rates: Mapping[Candidate, float]
    """Each candidate's chance of being picked, if it had not been drawn before."""

    def chances(self, done: int) -> dict[Key, float]:
        """Of being in the set once the first `done` picks are. These are a uniform sample of all the picks."""
        share = done / len(self.picks) if self.picks else 1
        return {each.key: round(1 - (1 - each.chance) * (1 - rate * share), 12) for each, rate in self.rates.items()}


def draw(candidates: Sequence[Candidate], size: int | None, random: Random) -> Draw:
    """`size` more, shared equally among the strata; None takes all.

    A stratum's rate comes from how many were expected to be left in it, and not from how many are. So it does not
    depend on what earlier samples happened to draw, and the chances multiply. The two differ only after samples with
    other strata, and the size is then met on average.
    """
    strata: defaultdict[str, list[Candidate]] = defaultdict(list)
    for each in candidates:
        strata[each.stratum].append(each)
    left = {name: round(sum(1 - each.chance for each in members), 6) for name, members in strata.items()}
    wanted = math.inf if size is None else size
    picks: list[Key] = []
    rates: dict[Candidate, float] = {}
    for done, name in enumerate(sorted(strata, key=lambda name: (left[name], name))):
        # Rounded up, as a stratum with no share would be missing from every estimate.
        share = left[name] if size is None else min(left[name], max(1, math.ceil(wanted / (len(strata) - done))))
        wanted -= share
        rate = share / left[name] if left[name] else 1
        undrawn = [each.key for each in strata[name] if not each.is_drawn]
        picks += random.sample(undrawn, int(round(rate * len(undrawn), 6) + random.random()))
        rates |= dict.fromkeys(strata[name], rate)
    random.shuffle(picks)
    return Draw(picks, rates)


def doubt(episode: StoredEpisode) -> float:
    """From 0, for a verdict that nothing puts in doubt, to 1."""
    verdict = episode.detail.verdict
    judgement = verdict.judgement
    if verdict.cause is Cause.JUDGE or (judgement and judgement.cause is Cause.JUDGE):
        return 1
    if judgement is None or judgement.outcome is Outcome.UNSCORED:
        return 0
    opinions = {judgement.outcome is Outcome.PASSED}
    opinions |= {each.outcome is Outcome.PASSED for each in episode.detail.earlier if each.cause is None}
    checks_hold = all(check.passed for check in verdict.checks)
    # Checks that leave the rest to a judge can contradict only a pass.
    if verdict.checks and not (checks_hold and episode.criteria.needs_judge):
        opinions.add(checks_hold)
    if len(opinions) > 1:
        return 1
    return 1 - judgement.confidence if judgement.confidence is not None and judgement.confidence < SURE else 0
