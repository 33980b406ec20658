"""How much better than expected each step did."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from statistics import fmean, pstdev

from farmdesk.screen import Element

_CLOCK = re.compile(r"clock|^date$")


def gae(rewards: Sequence[float], values: Sequence[float], gamma: float, lam: float, last: float = 0) -> list[float]:
    """One episode's advantages, by step. `last` is the value of what follows its last step."""
    advantages = []
    advantage, next_value = 0.0, last
    for reward, value in zip(reversed(rewards), reversed(values), strict=True):
        advantage = reward + gamma * next_value - value + gamma * lam * advantage
        advantages.append(advantage)
        next_value = value
    return advantages[::-1]


def standardised(values: Sequence[float]) -> list[float]:
    """Less their mean, over their deviation: GRPO's advantages, given the returns of one group. Equal values give 0."""
    mean, deviation = fmean(values), pstdev(values)
    return [(value - mean) / deviation if deviation > 1e-6 else 0.0 for value in values]


def grpo(rewards: Sequence[Sequence[float]]) -> list[list[float]]:
    """By rollout and step, as are the rewards."""
    relative = standardised([sum(steps) for steps in rewards])
    return [[advantage] * len(steps) for advantage, steps in zip(relative, rewards, strict=True)]


def gigpo(
    rewards: Sequence[Sequence[float]], anchors: Sequence[Sequence[Hashable]], gamma: float, weight: float
) -> list[list[float]]:
    """GRPO's advantage, plus how each step's return compares with those of all steps on the same screen."""
    advantages = grpo(rewards)
    alike: defaultdict[Hashable, list[tuple[int, int, float]]] = defaultdict(list)
    for rollout, steps in enumerate(rewards):
        returns = gae(steps, [0] * len(steps), gamma, lam=1)
        for step, anchor in enumerate(anchors[rollout]):
            alike[anchor].append((rollout, step, returns[step]))
    for members in alike.values():
        for (rollout, step, _), relative in zip(members, standardised([each[2] for each in members]), strict=True):
            advantages[rollout][step] += weight * relative
    return advantages


def anchor_of(elements: Sequence[Element]) -> Hashable:
    """The same for two screens that differ only in the time that they tell."""
    return tuple(each for each in elements if each.role != "text" or not _CLOCK.search(each.id))
