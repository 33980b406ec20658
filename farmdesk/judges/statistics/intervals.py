"""95% intervals over tasks, for any smooth function of a table's proportions.

A bootstrap or a standard error knows only the errors that it has seen, so at zero errors it is certain. Here each bound
supposes one more task, of the kind that would move it most, and is a quantile of the beta distribution with the mean
and the variance over tasks that follow. For a proportion of independent items that is exactly Clopper and Pearson's.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv

Array = NDArray[Any]
TAIL = 0.025
_STEP = 1e-7


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def ratio(part: Array, whole: Array) -> Array:
    """NaN where there is nothing to divide by."""
    return np.asarray(part / np.where(whole > 0, whole, np.nan))


def numbered(names: Sequence[str]) -> Array:
    """Tasks as the functions here take them: numbered from 0."""
    return np.unique_inverse(names).inverse_indices


def tabulate(tasks: Array, cells: Array, weights: Array, width: int) -> Array:
    """[task, cell], from the task, the cell and the weight of each item."""
    return np.bincount(tasks * width + cells, weights, (tasks.max() + 1) * width).reshape(-1, width)


def typical(masses: Array) -> float:
    """The mean by mass, since a heavy one is both likelier to matter and worse to miss."""
    return float(masses @ masses / masses.sum())


def unseen_mass(tasks: Array, weights: Array) -> float:
    return typical(np.bincount(tasks, weights))


def unseen_masses(tasks: Array, weights: Array, verdicts: Array) -> Array:
    """Of one more task that the judge failed, and of one that it passed. They differ if verdicts were the strata."""
    failed, passed = weights[verdicts == 0], weights[verdicts == 1]
    are_strata = len(failed) and len(passed) and not np.isin(failed, passed).any()
    heavier = np.array([typical(failed), typical(passed)]) - typical(weights) if are_strata else np.zeros(2)
    return unseen_mass(tasks, weights) + heavier


def estimates(
    measure: Callable[[Array], Array],
    table: Array,
    unseen: Array,
    lowest: Array | float = 0,
    highest: Array | float = 1,
) -> list[Estimate | None]:
    """`measure` takes [..., cell] to [..., measure]; `table` is [task, cell], and `unseen` is [supposed task, cell]."""
    seen = table.sum(axis=0)
    totals = seen + unseen
    steps = _STEP * (totals + unseen.max(axis=0))
    supposed = measure(totals)
    nudged = measure(totals[:, None, :] + steps[:, :, None] * np.eye(len(seen)))
    slopes = (nudged - supposed[:, None, :]) / steps[:, :, None]
    products = table.T @ table + unseen[:, :, None] * unseen[:, None, :]
    span = highest - lowest
    variance = np.einsum("scm,scd,sdm->sm", slopes, products, slopes) / span**2
    mean = np.clip((supposed - lowest) / span, 1e-12, 1 - 1e-12)
    size = mean * (1 - mean) / np.maximum(variance, 1e-10 * mean * (1 - mean))
    low, high = (lowest + span * betaincinv(mean * size, (1 - mean) * size, tail) for tail in (TAIL, 1 - TAIL))
    values = np.clip(measure(seen), lowest, highest)
    bounds = zip(values, np.minimum(low.min(axis=0), values), np.maximum(high.max(axis=0), values), strict=True)
    return [None if np.isnan(each[0]) else Estimate(*map(float, each)) for each in bounds]
