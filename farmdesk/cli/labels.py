"""`farmdesk labels ...`"""

from pathlib import Path
from typing import Annotated

import typer

from farmdesk.cli.common import emit, emit_fields
from farmdesk.cli.in_process import call, output_file

app = typer.Typer(help="Export labels, and see how well verdicts agree with them.", no_args_is_help=True)

SetName = Annotated[str, typer.Option("--set", metavar="NAME", help="A label set.")]


@app.command()
def export(out: Annotated[Path, typer.Argument(metavar="OUT")], label_set: SetName) -> None:
    """Write a set as CSV, with the columns item, task, label and verdict."""
    table = call(lambda service: service.export_labels(label_set))
    with output_file(out) as file:
        file.write(table.encode())
    emit({"set": label_set, "path": str(out)}, f"Wrote {out}")


@app.command()
def report(label_set: SetName) -> None:
    """Show the agreement of the automatic verdicts with the labels."""
    emit_fields(call(lambda service: service.label_report(label_set)).model_dump())
