"""`farmdesk sim`: the commands that work on the workspace's simulators."""

import json
from typing import Annotated

import typer

from farmdesk.cli.common import ConditionsOption, emit, emit_table
from farmdesk.cli.in_process import call
from farmdesk.errors import BadInput

app = typer.Typer()
PhoneId = Annotated[str, typer.Argument(metavar="ID")]


@app.command()
def new(
    conditions: ConditionsOption = "",
    seed: Annotated[int, typer.Option(metavar="S")] = 0,
    screen: Annotated[str, typer.Option(metavar="APP/SCREEN", help="Where it starts.")] = "",
) -> None:
    """Add a simulator to the wall."""
    _emit_phone(call(lambda service: service.new_simulator(conditions, seed, screen)))


@app.command()
def state(phone_id: PhoneId, path: Annotated[str, typer.Argument(help="Such as apps.clock.alarms.")]) -> None:
    """Print a part of a simulator's state."""
    from farmdesk.sim.paths import value_at

    try:
        value = value_at(call(lambda service: service.whole_state(phone_id)), path)
    except KeyError as missing:
        raise BadInput(f"The state has no {missing} at {path}; a path starts with apps, os or world") from None
    emit(value, json.dumps(value, indent=2, ensure_ascii=False))


@app.command("set")
def set_state(phone_id: PhoneId, path: str, value: Annotated[str, typer.Argument(metavar="JSON")]) -> None:
    """Set a value in a simulator's state."""
    try:
        parsed = json.loads(value)
    except ValueError:
        raise BadInput(f"{value!r} is not JSON; put text in double quotes, like '\"Gym\"'") from None
    call(lambda service: service.set_state(phone_id, {path: parsed}))
    emit({"id": phone_id, "path": path}, f"Set {path}")


@app.command()
def fork(phone_id: PhoneId) -> None:
    """Add a copy of a simulator, which is independent from then on."""
    _emit_phone(call(lambda service: service.fork_phone(phone_id)))


@app.command()
def branch(run: str, episode: int, step: Annotated[int, typer.Argument(help="From 1.")]) -> None:
    """Add a simulator as an episode's was before one of its steps."""
    _emit_phone(call(lambda service: service.branch_episode(run, episode, step)))


@app.command()
def snapshot(phone_id: PhoneId, name: str) -> None:
    """Keep a simulator's state under a name."""
    call(lambda service: service.take_snapshot(phone_id, name))
    emit({"snapshot": name}, f"Kept {name}")


@app.command()
def snapshots(delete: Annotated[str, typer.Option(metavar="NAME", help="Delete this one first.")] = "") -> None:
    """List the snapshots."""
    if delete:
        call(lambda service: service.delete_snapshot(delete))
    rows = [each.model_dump(mode="json") for each in call(lambda service: service.list_snapshots())]
    emit_table(rows, ("name", "phone_id", "taken"), empty="No snapshots; `farmdesk sim snapshot` takes one")


@app.command()
def restore(name: str, onto: Annotated[str, typer.Option(metavar="ID", help="Else a new simulator.")] = "") -> None:
    """Bring a snapshot back."""
    _emit_phone(call(lambda service: service.restore_snapshot(name, onto)))


@app.command("map")
def app_map(name: Annotated[str, typer.Argument(metavar="APP")]) -> None:
    """List an app's screens, each with the shortest way to it."""
    screens = call(lambda service: service.app_map(name)).screens
    emit_table([each.model_dump(exclude={"jpeg"}) for each in screens], ("name", "kind", "depth", "way"), empty="")


def _emit_phone(phone_id: str) -> None:
    emit({"id": phone_id}, phone_id)
