"""How often calibration's 95% intervals hold the truth, and their widths: `python benchmarks/coverage.py [TRIALS]`.

Takes about 8 minutes with the default 1,000 trials a case. It prints one line of JSON a case, with the coverage and
the mean width of each figure, and then the worst case of each figure. Wilson's intervals are there to compare with.
"""

import json
import sys
from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np

from farmdesk.judges.statistics.corrected import corrected_rate, labelled_rate
from farmdesk.judges.statistics.intervals import Array, Estimate
from farmdesk.judges.statistics.measures import MEASURES, calibrate, compare, measures

EPISODES = 1000
Z = 1.959964


class Case(NamedTuple):
    labels: int
    success: float
    false_pass: float
    false_fail: float
    tasks: int = EPISODES
    likeness: float = 0
    """The correlation between two episodes of one task. At 1 they are copies."""
    sampling: str = "uniform"
    """Or `verdict`, half and half; or `app`, half from a tenth of the tasks, on which the judge never errs."""
    fooling: float = 0
    """The share of tasks that the agent always fails, and both judges always pass."""


JUDGES = [(0.5, 0.1, 0.1), (0.2, 0.1, 0.1), (0.85, 0.3, 0.05), (0.5, 0.01, 0.01), (0.05, 0.02, 0.2), (0.4, 0.5, 0.5)]
CLUSTERS = [(EPISODES, 0), (50, 0.3), (20, 0), (20, 1), (5, 0.5)]
GRID = [
    Case(labels, *judge, *clusters, sampling)
    for labels, judge, clusters, sampling in product((30, 200), JUDGES, CLUSTERS, ("uniform", "verdict", "app"))
]
GRID += [Case(200, 0.5, 0.05, 0.05, tasks, fooling=share) for tasks, share in product((20, 50), (0.03, 0.1))]
GRID += [Case(200, success, 0.1, 0.1) for success in (0.02, 0.05, 0.1, 0.9)]
FOOLED = 0b011


def chances_of_cells(case: Case, erring: float) -> Array:
    """[label, first verdict, second verdict]. The second judge mends half the errors, and adds a few."""
    errors = erring * np.array([case.false_pass, case.false_fail])
    cube = np.zeros((2, 2, 2))
    for label, share in enumerate((1 - case.success, case.success)):
        wrong, added = errors[label], errors[label] / 10
        cube[label, 1 - label] = share * wrong / 2
        cube[label, label, [label, 1 - label]] = share * (1 - wrong) * np.array([1 - added, added])
    return cube


def draw_cells(case: Case, cube: Array, tasks: int, random: np.random.Generator) -> Array:
    """[task, repeat]. Each task has chances of its own, whose mean is the cube."""
    chances = np.tile(cube.ravel(), (tasks, 1))
    if case.likeness == 1:
        chances = random.multinomial(1, chances)
    elif case.likeness:
        chances = random.dirichlet(cube.ravel() * (1 / case.likeness - 1), tasks)
    chances[random.random(tasks) < case.fooling] = np.eye(8)[FOOLED]
    return (random.random((tasks, EPISODES // case.tasks, 1)) > chances.cumsum(axis=1)[:, None, :-1]).sum(axis=2)


def draw_weights(strata: Array, labels: int, random: np.random.Generator) -> Array:
    """Equal shares from each stratum. What a small one cannot give comes from the larger."""
    weights = np.zeros(len(strata))
    groups = sorted((np.flatnonzero(strata == each) for each in np.unique(strata)), key=len)
    for place, members in enumerate(groups):
        size = min(len(members), (labels - np.count_nonzero(weights)) // (len(groups) - place))
        weights[random.choice(members, size, replace=False)] = len(members) / size
    return weights


def wilson(labels: Array, weights: Array) -> Estimate:
    """With Kish's effective size, and no regard for tasks."""
    rate, size = np.average(labels, weights=weights), weights.sum() ** 2 / (weights @ weights)
    middle, half = rate + Z**2 / 2 / size, Z * np.sqrt(rate * (1 - rate) / size + Z**2 / 4 / size**2)
    return Estimate(rate, (middle - half) / (1 + Z**2 / size), (middle + half) / (1 + Z**2 / size))


def simulate(case: Case, trials: int, seed: int = 0) -> dict[str, tuple[float, float]]:
    """Each figure's coverage and mean width, over the trials in which it had a value."""
    random, easy = np.random.default_rng(seed), max(1, case.tasks // 10) * (case.sampling == "app")
    apps = [(chances_of_cells(case, 0), easy), (chances_of_cells(case, 1), case.tasks - easy)]
    cube = sum(chances * tasks for chances, tasks in apps) / case.tasks * (1 - case.fooling)
    cube.flat[FOOLED] += case.fooling
    of_first, of_second = (measures(cube.sum(axis=other).ravel()) for other in (2, 1))
    tasks, each_alone = np.arange(EPISODES) // (EPISODES // case.tasks), np.arange(EPISODES)
    results = defaultdict(list)
    for _ in range(trials):
        cells = np.concatenate([draw_cells(case, *app, random) for app in apps]).ravel()
        labels, first, second = cells // 4, cells // 2 % 2, cells % 2
        weights = draw_weights(first if case.sampling == "verdict" else tasks < easy, case.labels, random)
        sampled = weights > 0
        sample = weights[sampled], tasks[sampled]
        differences = compare(labels[sampled], first[sampled], second[sampled], *sample)
        figures = [
            *zip(MEASURES, calibrate(labels[sampled], first[sampled], *sample).values(), of_first, strict=True),
            *zip((f"change in {name}" for name in MEASURES), differences.values(), of_second - of_first, strict=True),
            ("corrected", corrected_rate(labels, first, weights, each_alone), labels.mean()),
            ("corrected over tasks", corrected_rate(labels, first, weights, tasks), cube[1].sum()),
            ("labels only", labelled_rate(labels[sampled], weights[sampled], each_alone[sampled]), labels.mean()),
            ("wilson", wilson(labels[sampled], weights[sampled]), labels.mean()),
            ("wilson for agreement", wilson((labels == first)[sampled], weights[sampled]), of_first[0]),
        ]
        for name, found, truth in figures:
            if found:
                results[name].append((found.low - 1e-9 <= truth <= found.high + 1e-9, found.high - found.low))
    return {name: tuple(np.mean(each, axis=0).round(4).tolist()) for name, each in results.items()}


def main(trials: int) -> None:
    coverages = defaultdict(dict)
    for seed, case in enumerate(GRID):
        figures = simulate(case, trials, seed)
        print(json.dumps(case._asdict() | {"figures": figures}), flush=True)
        for name, (coverage, _) in figures.items():
            coverages[name][case] = coverage
    for name, by_case in coverages.items():
        worst = min(by_case, key=by_case.get)
        print(json.dumps({"figure": name, "worst_coverage": by_case[worst]} | worst._asdict()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
