"""How much better than expected each step did."""

from collections.abc import Sequence
from statistics import fmean, pstdev


def gae(rewards: Sequence[float], values: Sequence[float], gamma: float, lam: float) -> list[float]:
    """One episode's advantages, by step. Nothing follows its last step, even if it was cut off."""
    advantages = []
    advantage = next_value = 0.0
    for reward, value in zip(reversed(rewards), reversed(values), strict=True):
        advantage = reward + gamma * next_value - value + gamma * lam * advantage
        advantages.append(advantage)
        next_value = value
    return advantages[::-1]


def standardised(values: Sequence[float]) -> list[float]:
    """Less their mean, over their deviation: GRPO's advantages, given the returns of one group. Equal values give 0."""
    mean, deviation = fmean(values), pstdev(values)
    return [(value - mean) / deviation if deviation > 1e-6 else 0.0 for value in values]
