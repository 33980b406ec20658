"""How well verdicts agree with labels. Labels are the truth, and a pass is positive."""

import numpy as np

from farmdesk.judges.statistics.intervals import Array, Estimate, estimates, ratio, tabulate, unseen_masses

MEASURES = ("agreement", "precision", "recall", "f1", "kappa", "false_pass_rate")
_LOWEST = np.array([-1 if name == "kappa" else 0 for name in MEASURES])


def measures(cells: Array) -> Array:
    """From [..., cell], in the order of 2 * label + verdict, to [..., measure]."""
    tn, fp, fn, tp = np.moveaxis(cells, -1, 0)
    parts = [tp + tn, tp, tp, 2 * tp, 2 * (tp * tn - fp * fn), fp]
    by_chance = (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)
    wholes = [tp + fp + fn + tn, tp + fp, tp + fn, 2 * tp + fp + fn, by_chance, fp + tn]
    return ratio(np.stack(parts, axis=-1), np.stack(wholes, axis=-1))


def calibrate(labels: Array, verdicts: Array, weights: Array, tasks: Array) -> dict[str, Estimate | None]:
    """Each array has one entry an item. A weight is the inverse of the item's chance of being sampled."""
    if not len(labels):
        return dict.fromkeys(MEASURES)
    table = tabulate(tasks, 2 * labels + verdicts, weights, 4)
    unseen = np.diag(np.tile(unseen_masses(tasks, weights, verdicts), 2))
    return dict(zip(MEASURES, estimates(measures, table, unseen, _LOWEST), strict=True))


def compare(labels: Array, first: Array, second: Array, weights: Array, tasks: Array) -> dict[str, Estimate | None]:
    """The second judge's measures less the first's, paired by item."""
    if not len(labels):
        return dict.fromkeys(MEASURES)

    def difference(cells: Array) -> Array:
        cube = cells.reshape(*cells.shape[:-1], 2, 2, 2)
        of_second, of_first = (measures(cube.sum(axis=other).reshape(*cells.shape[:-1], 4)) for other in (-2, -1))
        return np.asarray(of_second - of_first)

    table = tabulate(tasks, 4 * labels + 2 * first + second, weights, 8)
    # Either judge's verdicts may have been the strata.
    masses = [unseen_masses(tasks, weights, judge) for judge in (first, second)]
    unseen = np.diag(np.tile(np.maximum.outer(*masses).ravel(), 2))
    return dict(zip(MEASURES, estimates(difference, table, unseen, _LOWEST - 1, 1 - _LOWEST), strict=True))
