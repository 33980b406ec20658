"""A success rate from many verdicts and few labels, by prediction-powered inference (arXiv 2301.09633)."""

import numpy as np

from farmdesk.judges.statistics.intervals import Array, Estimate, estimates, ratio, tabulate, unseen_mass, unseen_masses


def labelled_rate(labels: Array, weights: Array, tasks: Array) -> Estimate:
    """What the labels say by themselves."""
    unseen = np.eye(2) * unseen_mass(tasks, weights)
    table = tabulate(tasks, labels.astype(int), weights, 2)
    [rate] = estimates(lambda cells: cells[..., 1:] / cells.sum(axis=-1, keepdims=True), table, unseen)
    assert rate
    return rate


def corrected_rate(labels: Array, verdicts: Array, weights: Array, tasks: Array) -> Estimate:
    """Each array has one entry for each episode of the run. One without a label has the weight 0; some must have one.

    It is the labels' rate, moved by how far the judged rate of the whole run lies from that of the labelled episodes.
    """
    episodes, labelled = len(verdicts), weights > 0
    # ppi-python's limit of 1 on the power, which it applies to the unlabelled episodes alone.
    most_power = episodes / max(episodes - labelled.sum(), 1)

    def rate(cells: Array) -> Array:
        tn, fp, fn, tp, failed, passed = np.moveaxis(cells, -1, 0)
        mass, judged = tn + fp + fn + tp, passed / (passed + failed)
        covariance = (tp * tn - fp * fn) / mass**2 * (episodes - 1) / episodes
        power = np.clip(np.nan_to_num(ratio(covariance, judged * (1 - judged))), 0, most_power)
        return np.asarray((tp + fn) / mass + power * (judged - (tp + fp) / mass))[..., None]

    sample = tabulate(tasks, 2 * labels + verdicts, weights, 4)
    run = tabulate(tasks, verdicts.astype(int), np.ones(episodes), 2)
    in_sample = np.diag(np.tile(unseen_masses(tasks[labelled], weights[labelled], verdicts[labelled]), 2))
    in_run = np.tile(np.eye(2), (2, 1)) * unseen_mass(tasks, np.ones(episodes))
    [estimate] = estimates(rate, np.hstack([sample, run]), np.hstack([in_sample, in_run]))
    assert estimate
    return estimate
