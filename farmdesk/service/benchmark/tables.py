"""A report as tables of text, which the desk, the page and the command all show."""

from typing import NamedTuple

from farmdesk.service.benchmark.api import METRICS, BenchmarkReport, Figure, Slice, TaskScore

_NOTHING = "\N{EN DASH}"


class Cell(NamedTuple):
    words: str
    order: float | str
    tone: str = "text"
    interval: str = ""


class Table(NamedTuple):
    columns: list[str]
    rows: list[list[Cell]]


def tables_of(report: BenchmarkReport) -> dict[str, Table]:
    """By title. A table of slices begins with the row of all tasks."""
    keys = [*METRICS, *(key for key in report.overall.figures if key not in METRICS)]
    compared = [report.against, "Gain, points"] * bool(report.against)
    names = [METRICS[key][0] if key in METRICS else key for key in keys]
    columns = ["Tasks", names[0], *compared, *names[1:], "Steps", "Unscored"]
    tables = {
        f"By {by}": Table(
            [by.capitalize(), *columns], [_slice_row(each, keys, report) for each in (report.overall, *slices)]
        )
        for by, slices in report.slices.items()
    }
    by_task = [_task_row(each, bool(report.against)) for each in report.tasks]
    return tables | {"By task": Table(["Task", "Level", "Apps", "Passed", *compared, "Unscored"], by_task)}


def _slice_row(row: Slice, keys: list[str], report: BenchmarkReport) -> list[Cell]:
    first, *others = (_rate(row.figures.get(key)) for key in keys)
    compared = [_rate(row.against), _gain(row.gain)] * bool(report.against)
    steps = Cell(_NOTHING, -1, "faint") if row.steps is None else Cell(f"{row.steps:.1f}", row.steps)
    return [Cell(row.name, row.name), _count(row.tasks), first, *compared, *others, steps, _count(row.unscored, "warn")]


def _task_row(row: TaskScore, is_compared: bool) -> list[Cell]:
    gain = Cell(_NOTHING, -2, "faint")
    if row.gain is not None:
        gain = (
            Cell(f"{100 * row.gain:+.0f}", row.gain, "good" if row.gain > 0 else "bad")
            if row.gain
            else Cell("0", 0, "muted")
        )
    words = [Cell(each, each) for each in (row.task + " *" * row.differs, row.difficulty, ", ".join(row.apps))]
    compared = [_share(row.other_passed, row.other_scored), gain] * is_compared
    return [*words, _share(row.passed, row.scored), *compared, _count(row.unscored, "warn")]


def _rate(figure: Figure | None) -> Cell:
    if not figure:
        return Cell(_NOTHING, -1, "faint")
    return Cell(f"{figure.value:.1%}", figure.value, "text", f"{100 * figure.low:.0f} to {100 * figure.high:.0f}")


def _gain(figure: Figure | None) -> Cell:
    """Coloured only where its interval leaves out 0."""
    if not figure:
        return Cell(_NOTHING, -2, "faint")
    tone = "good" if figure.low > 0 else "bad" if figure.high < 0 else "text"
    return Cell(
        f"{100 * figure.value:+.1f}", figure.value, tone, f"{100 * figure.low:+.0f} to {100 * figure.high:+.0f}"
    )


def _share(passed: int, scored: int) -> Cell:
    return Cell(f"{passed} of {scored}", passed / scored) if scored else Cell(_NOTHING, -1, "faint")


def _count(number: int, tone: str = "text") -> Cell:
    return Cell(f"{number:,}", number, tone if number else "faint")
