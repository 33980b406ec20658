"""`farmdesk export-model`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from farmdesk.cli.common import current_workspace, emit


def export_model(
    checkpoint: Annotated[str, Argument(metavar="RUN[@UPDATE|@best]", help="A run's latest checkpoint, or that one.")],
    out: Annotated[Path, Argument(help="A new or empty folder.")],
    merged: Annotated[bool, Option("--merged", help="The whole model, with the adapter in its weights.")] = False,
) -> None:
    """Write a trained model as a PEFT adapter, with its processor and a card."""
    from farmdesk_trainer.policies.vlm.export import export

    card = export(current_workspace(), checkpoint, out, merged=merged)
    emit(
        {"folder": str(out.absolute()), **card}, f"Wrote the {card['kind']} of {card['run']}@{card['update']} to {out}"
    )
