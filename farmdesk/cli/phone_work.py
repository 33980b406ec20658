"""The `farmdesk phones ...` commands that see and drive phones."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from farmdesk.actions import parse_action
from farmdesk.cli.common import emit, emit_table, note, options
from farmdesk.cli.in_process import call, output_file
from farmdesk.errors import BadInput, FarmDeskError

if TYPE_CHECKING:
    from farmdesk.service.local import Service
    from farmdesk.service.views import PhoneResult

LOGCAT_REST_S = 0.5

app = typer.Typer()

PhoneId = Annotated[str, typer.Argument(metavar="ID", help="As `phones list` shows it.")]
Selection = Annotated[str, typer.Argument(metavar="ID,ID|tag:TAG", help="Phones by their ids, or by a tag.")]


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


@app.command()
def shell(phones: Selection, command: Annotated[str, typer.Argument(help="One argument, so quote it.")]) -> None:
    """Run a command in each phone's shell."""
    emit_results(_on_selection(phones, lambda service, ids: service.run_shell(ids, command)), "done")


@app.command()
def install(
    phones: Selection, apk: Annotated[Path, typer.Argument(metavar="APP.apk", exists=True, dir_okay=False)]
) -> None:
    """Install or update an app on each phone."""
    emit_results(_on_selection(phones, lambda service, ids: service.install_file(ids, apk)), "installed")


@app.command()
def reboot(phones: Selection) -> None:
    """Reboot each phone."""
    emit_results(_on_selection(phones, lambda service, ids: service.reboot(ids)), "rebooting")


@app.command()
def logcat(
    phone_id: PhoneId, follow: Annotated[bool, typer.Option("--follow", "-f", help="Go on until Ctrl-C.")] = False
) -> None:
    """Print the latest lines of a phone's log."""
    import asyncio

    async def read(service: "Service") -> None:
        chunk = await service.logcat(phone_id)
        emit({"lines": chunk.lines}, "\n".join(chunk.lines))
        while follow:
            await asyncio.sleep(LOGCAT_REST_S)
            if (chunk := await service.logcat(phone_id, chunk.cursor)).lines:
                emit(None, "\n".join(chunk.lines))

    if follow and options.json:
        raise BadInput("--follow never ends, so it cannot give one JSON document; leave out --json or --follow")
    with suppress(KeyboardInterrupt):
        call(read)


@app.command()
def record(
    phone_id: PhoneId,
    out: Annotated[Path, typer.Argument(metavar="OUT.mp4")],
    seconds: Annotated[float, typer.Option(min=0, max=1800, help="Ctrl-C ends it sooner, and keeps it.")] = 180,
) -> None:
    """Record a phone's screen."""
    import asyncio

    async def film(service: "Service") -> bytes:
        await service.start_recording(phone_id)
        note(f"Recording {phone_id} for {seconds:g} s; Ctrl-C ends it sooner")
        # Ctrl-C arrives as a cancellation.
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(seconds)
        return await service.stop_recording(phone_id)

    with output_file(out) as file:
        file.write(call(film))
    emit({"id": phone_id, "path": str(out)}, f"Wrote {out}")


def emit_results(results: "Sequence[PhoneResult]", success: str) -> None:
    """Fails, after printing them all, unless all went well."""
    lines = []
    for result in results:
        output = result.output.rstrip("\n").removeprefix(f"{result.phone_id}: ") or success
        heading = f"{result.phone_id}:" if result.ok else f"{result.phone_id} failed:"
        lines.append(f"{heading}\n{output}" if "\n" in output else f"{heading} {output}")
    emit([result.model_dump() for result in results], "\n".join(lines))
    if failed := sum(not result.ok for result in results):
        raise FarmDeskError(f"It failed on {failed} of {len(results)} phones; each one's result says why")


def _on_selection(
    selection: str, work: "Callable[[Service, list[str]], Awaitable[list[PhoneResult]]]"
) -> "list[PhoneResult]":
    """An id or a tag that names no phone refuses the whole selection."""

    async def selected(service: "Service") -> "list[PhoneResult]":
        phones = await service.list_phones()
        listed, ids = {phone.id for phone in phones}, []
        for part in (part.strip() for part in selection.split(",")):
            if part.startswith("tag:"):
                if not (tagged := [phone.id for phone in phones if part.removeprefix("tag:") in phone.tags]):
                    raise BadInput(f"{part!r} selects no phone; `farmdesk phones list` shows the tags")
                ids += tagged
            else:
                if part not in listed:
                    # It may be connected without being remembered.
                    await service.phone_settings(part)
                ids.append(part)
        return await work(service, ids)

    return call(selected)
