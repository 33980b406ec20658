"""Showing a state one level at a time, and changing it safely."""

import json
from collections.abc import Mapping
from typing import Any

from farmdesk.errors import BadInput
from farmdesk.phones.simulated import BROKEN_APP
from farmdesk.service.simulator.api import StateEntry, StateLevel
from farmdesk.sim import Simulator, session
from farmdesk.sim.apps import installed
from farmdesk.sim.inspection.walk import TALL, walk
from farmdesk.sim.layout import WIDTH
from farmdesk.sim.paint import Drawing
from farmdesk.sim.paths import State, value_at
from farmdesk.sim.system.display import compose

_LONGEST_PREVIEW = 120


def level_of(state: State, path: str) -> StateLevel:
    try:
        value = value_at(state, path) if path else {layer: state[layer] for layer in ("apps", "os", "world")}
    except KeyError as missing:
        raise BadInput(f"The state has no {missing} at {path}; it may have been removed") from None
    if not _opens(value, path):
        return StateLevel(entries=[_entry("", value, path)], is_records=False)
    items = value.items() if isinstance(value, dict) else ((record["id"], record) for record in value)
    entries = [_entry(str(key), item, f"{path}.{key}") for key, item in items]
    return StateLevel(entries=entries, is_records=_is_collection(path))


def _is_collection(path: str) -> bool:
    layer, app, name = [*path.split(".", 2), "", ""][:3]
    return layer == "apps" and app in installed() and name in installed()[app].records


def _opens(value: Any, path: str) -> bool:
    """A list of plain values is edited whole, as is a mapping whose keys could not be in a path."""
    if isinstance(value, list):
        return _is_collection(path) or (bool(value) and all(isinstance(each, dict) and "id" in each for each in value))
    return isinstance(value, dict) and bool(value) and not any("." in str(key) or key == "" for key in value)


def _entry(key: str, value: Any, path: str) -> StateEntry:
    if not (opens := _opens(value, path)):
        preview = json.dumps(value, ensure_ascii=False)
    elif isinstance(value, list):
        preview = f"{len(value)} record{'s' * (len(value) != 1)}"
    elif "id" in value:
        preview = ", ".join(each for name, each in value.items() if name != "id" and each and isinstance(each, str))
    else:
        preview = ", ".join(map(str, value))
    return StateEntry(key=key, preview=preview[:_LONGEST_PREVIEW], opens=opens, value=None if opens else value)


def edited(simulator: Simulator, values: Mapping[str, Any]) -> State:
    """Every screen of an app whose data changes is tried first, so that an edit cannot leave a phone stuck."""
    try:
        json.dumps(values, ensure_ascii=False, allow_nan=False).encode()
    except ValueError:
        raise BadInput("A state holds only finite numbers and whole characters; try another value") from None
    trial = simulator.fork()
    try:
        trial.patch(values)
        trial.screenshot()
        at_rest = session.with_session(session.go_home(trial.snapshot()), stacks={})
        for name in {path.split(".")[1] for path in values if path.startswith("apps.")}:
            for first, *_ in filter(None, walk(installed()[name], at_rest).visits.values()):
                Drawing(compose(first.state, TALL), False, (WIDTH, TALL)).image(WIDTH // 10)
    except BROKEN_APP as error:
        raise BadInput(f"An app could not show that ({error!r}), so nothing was changed; try another value") from None
    return trial.snapshot()
