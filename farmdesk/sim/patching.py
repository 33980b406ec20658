"""Setting values in a state by path, and refusing those that the apps could not show."""

import json
from collections.abc import Mapping
from typing import Any

from farmdesk.conditions import FONT_SCALES, LANGUAGES, MESS
from farmdesk.errors import BadInput
from farmdesk.sim.apps import installed
from farmdesk.sim.paths import State, value_at, with_value

_NOTIFICATION = {"app": "", "screen": "", "subject": "", "title": "", "text": ""}


def patched(state: State, values: Mapping[str, Any]) -> State:
    """A new record needs only the fields that differ from a blank one."""
    for path, value in values.items():
        keys = path.split(".")
        if keys[0] not in ("apps", "os") or len(keys) < 2:
            raise BadInput(f"State path {path} cannot be set; a path starts with apps. or os.")
        try:
            if not isinstance(value_at(state, path.removesuffix(".+")), list) and keys[-1] == "+":
                raise TypeError("only a list can be added to")
            previous, state = state, with_value(state, keys, value)
            _require_shape(state[keys[0]][keys[1]], previous[keys[0]][keys[1]])
            blanks = installed()[keys[1]].records if keys[0] == "apps" else {}
            lists = {f"apps.{keys[1]}.{name}": blank for name, blank in blanks.items()}
            for where, blank in (lists | {"os.notifications": _NOTIFICATION}).items():
                if value_at(state, where) is not value_at(previous, where):
                    state = _with_whole_records(state, where, blank)
            _require_known(state["os"])
        except KeyError as missing:
            raise BadInput(f"State path {path} does not exist, as there is no {missing}; check its spelling") from None
        except TypeError as error:
            raise BadInput(f"State path {path} cannot take {json.dumps(value)}: {error}") from None
    return state


def _with_whole_records(state: State, path: str, blank: dict[str, Any]) -> State:
    next_id, whole, collection = state["os"]["next_id"], [], path.rpartition(".")[2]
    for record in value_at(state, path):
        if not isinstance(record, dict) or not record.keys() <= {"id", *blank}:
            raise TypeError(f"a record of {collection} has the fields {', '.join(blank)}")
        whole.append({"id": f"n{next_id}", **blank, **record})
        _require_shape(whole[-1], {"id": "", **blank})
        next_id += "id" not in record
    if len({record["id"] for record in whole}) < len(whole):
        raise TypeError(f"two records of {collection} would have the same id")
    result: State = with_value(with_value(state, path.split("."), whole), ("os", "next_id"), next_id)
    return result


def _require_shape(value: Any, example: Any) -> None:
    if value is example or example is None:
        return
    if type(value) is not type(example) and (type(value), type(example)) != (int, float):
        raise TypeError(f"it needs a value like {json.dumps(example)[:60]}")
    if isinstance(example, dict):
        for key in example:
            if key not in value:
                raise TypeError(f"it lacks {key}")
            _require_shape(value[key], example[key])


def _require_known(system: dict[str, Any]) -> None:
    settings = system["settings"]
    for given, known in (
        ([settings["language"], system["data_language"]], LANGUAGES),
        ([settings["font_scale"]], tuple(FONT_SCALES.values())),
        (system["mess"], MESS),
    ):
        if any(value not in known for value in given):
            raise TypeError(f"it takes {', '.join(map(str, known))}")
    for note in system["notifications"]:
        if note["app"] not in installed() or note["screen"] not in installed()[note["app"]].views:
            raise TypeError("a notification needs the app and the screen that it opens")
    if (size := system["screen"]) and not (len(size) == 2 and all(type(n) is int for n in size) and is_a_screen(*size)):
        raise TypeError("it needs a width and a height, of which the height is 1.6 to 2.6 times the width")


def is_a_screen(width: int, height: int) -> bool:
    return 1 <= width <= 4096 and 1.6 <= height / width <= 2.6
