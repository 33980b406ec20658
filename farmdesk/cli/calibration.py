"""`farmdesk calibration ...`"""

from typing import Annotated, Literal

import typer

from farmdesk.cli.common import emit, emit_table, options
from farmdesk.cli.in_process import call
from farmdesk.cli.labels import SetName

app = typer.Typer(help="See where a judge errs, and compare two judges on one label set.", no_args_is_help=True)

Judge = Annotated[str | None, typer.Option(metavar="NAME@VERSION", help="Else the verdicts as recorded.")]
Part = Annotated[Literal["all", "development", "test"], typer.Option(help="Of the set's tasks.")]


@app.command()
def slices(label_set: SetName, judge: Judge = None, part: Part = "all") -> None:
    """Show a judge's figures by kind, app, difficulty and language."""
    found = call(lambda service: service.calibration(label_set, judge, part))
    rows = [{"by": by} | each.model_dump() for by, made in found.slices.items() for each in made]
    columns = ("by", "name", "n", "fp", "fn", "false_pass_rate", "agreement", "f1")
    emit_table(rows, columns, empty="No item with a label and a verdict states its kind, app, difficulty or language")


@app.command()
def compare(
    second: Annotated[str, typer.Argument(metavar="NAME@VERSION", help="The second judge.")],
    label_set: SetName,
    judge: Judge = None,
    part: Part = "all",
) -> None:
    """Set a second judge beside the first, on the items that both scored."""
    found = call(lambda service: service.calibration(label_set, judge, part, second)).comparison
    assert found
    emit(found.model_dump(), found.advice)
    if found.differences and not options.json:
        rows = [
            {"measure": name, "first": getattr(found.first, name), "second": getattr(found.second, name)}
            | {"difference": change.value, "low": change.low, "high": change.high}
            for name, change in found.differences.items()
        ]
        emit_table(rows, tuple(rows[0]), empty="")
