"""`farmdesk runs metrics`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from farmdesk.cli.common import emit, emit_table, options
from farmdesk.cli.in_process import call

if TYPE_CHECKING:
    from farmdesk.service.local import Service
    from farmdesk.service.metrics.api import Metrics

_POINTS = 8


def metrics(
    runs: Annotated[list[str], typer.Argument(metavar="RUN...")],
    source: Annotated[
        Literal["state", "labels"] | None, typer.Option("--from", help="By default labels, if any are marked.")
    ] = None,
    label_set: Annotated[str, typer.Option("--set", metavar="NAME", help="The label set to read.")] = "",
) -> None:
    """Mobile-Eval-E's metrics of evaluations, with their satisfaction against steps."""
    from farmdesk.service.metrics.api import METRICS

    async def work(service: "Service") -> "list[Metrics]":
        return [await service.run_metrics(run, source, label_set) for run in runs]

    found = call(work)
    if options.json:
        emit([each.model_dump(mode="json") for each in found], "")
        return
    rows = [
        {"run": each.run, "from": each.label_set or each.source}
        | {key: _percent(getattr(each, key).value) for key in METRICS}
        for each in found
    ]
    emit_table(rows, ("run", "from", *METRICS), empty="")
    if last := max(len(each.satisfaction_by_steps) for each in found):
        steps = sorted({round((last - 1) * point / _POINTS) for point in range(_POINTS + 1)})
        curves = [
            {"after_steps": each.run} | {str(step): _percent(curve[min(step, len(curve) - 1)]) for step in steps}
            for each in found
            if (curve := each.satisfaction_by_steps)
        ]
        emit(None, "\nSatisfaction")
        emit_table(curves, ("after_steps", *map(str, steps)), empty="")
    nulls = (f"{title}: {why}." for each in found for key, title in METRICS.items() if (why := getattr(each, key).why))
    notes = (f"{each.run}: {note}" for each in found for note in each.notes)
    emit(None, "\n".join(["", *dict.fromkeys(nulls), *notes]))


def _percent(rate: float | None) -> str | None:
    return None if rate is None else f"{rate:.1%}"
