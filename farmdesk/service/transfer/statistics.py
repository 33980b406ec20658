"""Rates, gains and the share of a gain that is retained, each with a 95% interval over tasks. Pure functions."""

import math
from collections.abc import Mapping
from statistics import NormalDist

import numpy as np

from farmdesk.judges.statistics.intervals import TAIL, Estimate, estimates

ByTask = Mapping[str, float]


def rate(rates: ByTask) -> Estimate:
    """Every task counts alike."""
    return _mean(rates, lowest=0)


def gain(gains: ByTask) -> Estimate:
    return _mean(gains, lowest=-1)


def retained(on_simulators: ByTask, on_phones: ByTask) -> Estimate | None:
    """The mean gain on phones over that on simulators. None unless the latter is clearly above 0.

    As in Fieller's interval, it holds each share for which `real - share * simulated` cannot be told from 0. The
    margins are those of the two gains' own lopsided intervals (Zou and Donner's MOVER), so they never shrink to 0.
    """
    simulated, real = gain(on_simulators), gain(on_phones)
    if simulated.low <= 0:
        return None
    shared = sorted(on_simulators.keys() & on_phones.keys())
    products = sum((on_simulators[task] - simulated.value) * (on_phones[task] - real.value) for task in shared)
    # The task that each interval supposes is counted, and is taken to go with nothing on the other side.
    together = NormalDist().inv_cdf(TAIL) ** 2 * products / ((len(on_simulators) + 1) * (len(on_phones) + 1))
    mirrored = Estimate(-real.value, -real.high, -real.low)
    low, high = _least_share(real, simulated, together), -_least_share(mirrored, simulated, -together)
    return Estimate(real.value / simulated.value, low, high)


def _least_share(real: Estimate, simulated: Estimate, together: float) -> float:
    """The lesser root of (real - share * simulated)^2 = above^2 - 2 * share * together + (share * below)^2."""
    above = real.value - real.low
    below = (simulated.high if real.low > 0 else simulated.low) - simulated.value
    together = min(max(together, -above * abs(below)), above * abs(below))
    a, b, c = simulated.value**2 - below**2, real.value * simulated.value - together, real.value**2 - above**2
    root = math.sqrt(max(b * b - a * c, 0))
    # In the first form, `a` may be 0 or less.
    return c / (b + root) if real.low > 0 else (b - root) / a


def _mean(values: ByTask, lowest: float) -> Estimate:
    shares = (np.array(list(values.values())) - lowest) / (1 - lowest)
    table = np.stack([1 - shares, shares], axis=1)
    [share] = estimates(lambda cells: cells[..., 1:] / cells.sum(axis=-1, keepdims=True), table, np.eye(2))
    assert share
    return Estimate(*(lowest + each * (1 - lowest) for each in share))
