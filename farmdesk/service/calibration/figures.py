"""From labelled and judged items to their figures."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from farmdesk.judges.statistics.intervals import Array, Estimate, numbered
from farmdesk.judges.statistics.measures import calibrate, compare
from farmdesk.service.calibration.api import Figures, Interval, Slice
from farmdesk.store.label_tables import LabelledItem

CELLS = {(True, True): "tp", (False, True): "fp", (True, False): "fn", (False, False): "tn"}


class Pair(NamedTuple):
    row: LabelledItem
    label: bool
    verdict: bool

    @property
    def cell(self) -> str:
        return CELLS[self.label, self.verdict]


def figures(pairs: Sequence[Pair]) -> Figures:
    cells = Counter(pair.cell for pair in pairs)
    found = calibrate(*_sampled(pairs))
    return Figures.model_validate(
        {"n": len(pairs), "tasks": len({pair.row.task for pair in pairs}), "intervals": _intervals(found)}
        | {cell: cells[cell] for cell in CELLS.values()}
        | {name: each.value if each else None for name, each in found.items()}
    )


def differences(first: Sequence[Pair], second: Sequence[Pair]) -> dict[str, Interval]:
    """Both hold the same items, in the same order."""
    labels, verdicts, weights, tasks = _sampled(first)
    return _intervals(compare(labels, verdicts, _sampled(second)[1], weights, tasks))


def slices(pairs: Sequence[Pair], by: str) -> list[Slice]:
    groups: defaultdict[str, list[Pair]] = defaultdict(list)
    for pair in pairs:
        groups[getattr(pair.row, by)].append(pair)
    if not any(groups):
        return []
    made = [
        Slice(
            name=name or "not stated",
            false_passes=[pair.row.item for pair in group if pair.cell == "fp"],
            false_fails=[pair.row.item for pair in group if pair.cell == "fn"],
            **dict(figures(group)),
        )
        for name, group in groups.items()
    ]
    return sorted(made, key=lambda each: (-each.fp, -each.fn, each.name))


def interval(estimate: Estimate) -> Interval:
    return Interval(**estimate._asdict())


def _intervals(found: Mapping[str, Estimate | None]) -> dict[str, Interval]:
    return {name: interval(each) for name, each in found.items() if each}


def _sampled(pairs: Sequence[Pair]) -> tuple[Array, Array, Array, Array]:
    """Labels, verdicts, weights and tasks, without the doubtful picks."""
    sample = [(pair, chance) for pair in pairs if (chance := pair.row.chance)]
    return (
        np.array([pair.label for pair, _ in sample], int),
        np.array([pair.verdict for pair, _ in sample], int),
        np.array([1 / chance for _, chance in sample]),
        numbered([pair.row.task for pair, _ in sample]),
    )
