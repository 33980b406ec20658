"""`farmdesk phones ...`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from farmdesk.actions import parse_action
from farmdesk.cli.common import emit, emit_table, note
from farmdesk.cli.in_process import call, output_file

if TYPE_CHECKING:
    from farmdesk.service.local import Service
    from farmdesk.service.views import PhoneView

app = typer.Typer(help="Add, list, see and drive phones.", no_args_is_help=True)

PhoneId = Annotated[str, typer.Argument(metavar="ID", help="As `phones list` shows it.")]


@app.command()
def add(
    address: Annotated[str, typer.Argument(metavar="HOST:PORT")],
    attach_state: Annotated[
        bool, typer.Option("--attach-state", help="For a served simulator: let tasks read and write its state.")
    ] = False,
) -> None:
    """Connect an ADB phone and remember it."""
    phone = call(lambda service: service.add_phone(address, attach_state))
    emit(phone.model_dump(mode="json"), f"Added {phone.id}")


@app.command("list")
def list_phones() -> None:
    """List simulators and ADB phones, with who holds each."""

    async def look(service: "Service") -> "list[PhoneView]":
        if fault := await service.look_for_phones():
            note(f"ADB phones cannot be listed: {fault}")
        return await service.list_phones()

    rows = [phone.model_dump(mode="json") for phone in call(look)]
    emit_table(rows, ("id", "kind", "state", "holder", "detail"), empty="No phones; `farmdesk phones add` adds one")


@app.command()
def remove(phone_id: PhoneId) -> None:
    """Forget a phone, and disconnect it."""
    call(lambda service: service.remove_phone(phone_id))
    emit({"removed": phone_id}, f"Removed {phone_id}")


@app.command()
def screenshot(phone_id: PhoneId, out: Annotated[Path, typer.Argument(metavar="OUT.png")]) -> None:
    """Save what a phone shows, at its own size."""
    png = call(lambda service: service.screenshot(phone_id))
    with output_file(out) as file:
        file.write(png)
    emit({"id": phone_id, "path": str(out)}, f"Wrote {out}")


@app.command()
def elements(phone_id: PhoneId) -> None:
    """List what is on a phone's screen. Bounds run from 0 to 1000."""
    rows = [element.to_json() for element in call(lambda service: service.elements(phone_id))]
    emit_table(rows, ("role", "text", "detail", "checked", "bounds"), empty="The screen has no elements")


@app.command()
def act(
    phone_id: PhoneId,
    action: Annotated[str, typer.Argument(metavar="ACTION_JSON", help='Like {"type": "tap", "x": 500, "y": 120}.')],
) -> None:
    """Do one action on a phone."""
    checked = parse_action(action)
    call(lambda service: service.act(phone_id, checked))
    emit({"id": phone_id, "action": checked.to_json()}, f"{phone_id}: {checked}")
