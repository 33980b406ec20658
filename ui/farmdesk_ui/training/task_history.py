"""Each task's course through a run, in as many columns as a heat map can show."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from farmdesk.service.views import Curve

MOST_COLUMNS = 40


class TaskRow(NamedTuple):
    task_id: str
    cells: dict[int, float]
    """By column. One in which the task was not played is left out."""
    success: float | None
    share: float | None
    episodes: int
    held_out: float | None


class TaskHistory(NamedTuple):
    columns: list[tuple[int, int]]
    """How many updates were done as each began and ended."""
    rows: list[TaskRow]


def task_history(curves: Mapping[str, Curve], summary: Mapping[str, Any], measure: str) -> TaskHistory:
    """`measure` is `success` or `share`."""
    prefix = f"task_{measure}/"
    by_task = {name.removeprefix(prefix): curve for name, curve in curves.items() if name.startswith(prefix)}
    updates = sorted({update for curve in by_task.values() for update in curve.updates})
    column_of = {
        update: place * min(len(updates), MOST_COLUMNS) // len(updates) for place, update in enumerate(updates)
    }
    columns: defaultdict[int, list[int]] = defaultdict(list)
    for update, column in column_of.items():
        columns[column].append(update)

    def cells(curve: Curve) -> dict[int, float]:
        values = dict(zip(curve.updates, curve.values, strict=True))
        if measure == "success":
            return {column_of[update]: value for update, value in values.items()}
        played = {column_of[update] for update in values}
        return {column: fmean(values.get(update, 0) for update in columns[column]) for column in played}

    standings, held_out, rows = summary.get("curriculum") or {}, summary.get("by_task") or {}, []
    for task_id in standings | by_task | held_out:
        now = standings.get(task_id, {})
        figures = (now.get("success"), now.get("share"), now.get("episodes", 0), held_out.get(task_id))
        rows.append(TaskRow(task_id, cells(by_task[task_id]) if task_id in by_task else {}, *figures))
    return TaskHistory(list(pairwise([0, *(each[-1] for each in columns.values())])), rows)
