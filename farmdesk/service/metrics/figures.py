"""The arithmetic. Every rubric, action or reflection of an episode counts with the episode's weight."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from farmdesk.service.metrics.api import SHARES


class Goals(NamedTuple):
    met_after: Sequence[int | None]
    """For each rubric, the number of steps after which it was met; None if it was not."""
    steps: int
    weight: float = 1


class Marked(NamedTuple):
    right: int
    total: int
    weight: float = 1


def accuracy(episodes: Sequence[Marked]) -> float | None:
    total = sum(each.weight * each.total for each in episodes)
    return sum(each.weight * each.right for each in episodes) / total if total else None


def by_steps(episodes: Sequence[Goals]) -> list[float]:
    """Its last point is the satisfaction."""
    last = max((each.steps for each in episodes), default=0)
    return _rising(episodes, last, [[(after, each.weight) for after in _met(each)] for each in episodes])


def by_share(episodes: Sequence[Goals]) -> list[float]:
    gains = [[(-(-after * SHARES // max(each.steps, 1)), each.weight) for after in _met(each)] for each in episodes]
    return _rising(episodes, SHARES, gains)


def _met(episode: Goals) -> list[int]:
    return [min(after, episode.steps) for after in episode.met_after if after is not None]


def _rising(episodes: Sequence[Goals], last: int, gains: Sequence[Sequence[tuple[int, float]]]) -> list[float]:
    total, gained = sum(each.weight * len(each.met_after) for each in episodes), [0.0] * (last + 1)
    for point, weight in (gain for episode in gains for gain in episode):
        gained[point] += weight
    return [min(1, each / total) for each in accumulate(gained)] if total else []
