"""A phone's state, in three layers: `world` (read-only, shared by all phones), `apps` and `os`."""

import json
from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Any

from farmdesk.errors import BadInput
from farmdesk.sim.apps import installed
from farmdesk.sim.paths import Change, State, differences, is_within, value_at, with_value
from farmdesk_resources import WORLD_FILE

_FIRST_DAY = 1_767_225_600  # 2026-01-01, UTC
_YEAR_S = 365 * 86_400
_BOOKKEEPING = ("os.session", "os.time", "os.next_id", "os.notifications")
_CHANCE_ON = {
    "wifi": 1, "mobile_data": 0.9, "airplane_mode": 0, "hotspot": 0, "data_saver": 0.2, "bluetooth": 0.6, "nfc": 0.5,
    "do_not_disturb": 0.15, "vibrate_for_calls": 0.6, "touch_sounds": 0.4, "dark_theme": 0.2, "auto_rotate": 0.5,
    "adaptive_brightness": 0.7, "night_light": 0.2, "battery_saver": 0.1, "battery_percentage": 0.6, "location": 0.7,
    "wifi_scanning": 0.5, "live_caption": 0.1, "mono_audio": 0.1, "automatic_time": 0.9, "automatic_updates": 0.8,
}  # fmt: skip


@cache
def world() -> dict[str, Any]:
    data: dict[str, Any] = json.loads(WORLD_FILE.read_text(encoding="utf-8"))
    return data


def new_state(seed: int) -> State:
    rng = Random(f"os/{seed}")
    settings: dict[str, Any] = {name: rng.random() < chance for name, chance in _CHANCE_ON.items()}
    settings |= {
        "brightness": rng.randrange(20, 100),
        "media_volume": rng.randrange(10, 100),
        "ring_volume": rng.randrange(10, 100),
        "screen_timeout": rng.choice(world()["screen_timeouts"]),
        "ringtone": rng.choice(world()["ringtones"]),
        "device_name": f"{world()['model']} {rng.randrange(100, 1000)}",
    }
    now = _FIRST_DAY + rng.randrange(_YEAR_S)
    apps: dict[str, Any] = {}
    for name in installed():
        apps[name] = app_data(name, seed, now, apps)
    system = {
        "seed": seed,
        "time": now,
        "next_id": 1,
        "battery": rng.randrange(25, 101),
        "settings": settings,
        "notifications": [note for name, app in installed().items() for note in app.notifications(apps[name])],
        "session": {"front": None, "stacks": {}, "overlay": None, "keyboard": None, "answer": "", "question": ""},
    }
    return {"world": world(), "apps": apps, "os": system}


def app_data(name: str, seed: int, now: int, apps: dict[str, Any]) -> dict[str, Any]:
    """Each app has a random stream of its own, so that installing one never changes another's data."""
    return installed()[name].seed(Random(f"{name}/{seed}"), world(), now, apps)


def lasting_changes(before: State, after: State) -> list[Change]:
    """What a user would find changed. The clock, open screens, the keyboard and read marks do not count."""
    ignored = (*_BOOKKEEPING, *(f"apps.{name}.{key}" for name, app in installed().items() for key in app.ignored))
    return [
        change for change in differences(before, after) if not any(is_within(change.path, path) for path in ignored)
    ]


def patched(state: State, values: Mapping[str, Any]) -> State:
    """Set values by path. A new record needs only the fields that differ from a blank one."""
    for path, value in values.items():
        keys = path.split(".")
        if keys[0] not in ("apps", "os") or len(keys) < 2:
            raise BadInput(f"State path {path} cannot be set; a path starts with apps. or os.")
        try:
            if keys[-1] != "+":
                value_at(state, path)
            state = _conformed(with_value(state, keys, value), state)
        except KeyError as missing:
            raise BadInput(f"State path {path} does not exist, as there is no {missing}; check its spelling") from None
        except TypeError as error:
            raise BadInput(f"State path {path} cannot take {json.dumps(value)}: {error}") from None
    return state


def _conformed(state: State, previous: State) -> State:
    """Refuse values that the apps could not show, and complete new records."""
    _require_shape(state, previous)
    next_id = state["os"]["next_id"]
    for name, app in installed().items():
        for collection, blank in app.records.items():
            if (records := state["apps"][name][collection]) is previous["apps"][name][collection]:
                continue
            whole = []
            for record in records:
                if not isinstance(record, dict) or not record.keys() <= {"id", *blank}:
                    raise TypeError(f"a record of {collection} has the fields {', '.join(blank)}")
                whole.append({"id": f"n{next_id}", **blank, **record})
                _require_shape(whole[-1], {"id": "", **blank})
                next_id += "id" not in record
            if len({record["id"] for record in whole}) < len(whole):
                raise TypeError(f"two records of {collection} would have the same id")
            state = with_value(state, ("apps", name, collection), whole)
    result: State = with_value(state, ("os", "next_id"), next_id)
    return result


def _require_shape(value: Any, example: Any) -> None:
    if value is example or example is None:
        return
    if type(value) is not type(example):
        raise TypeError(f"it needs a value like {json.dumps(example)[:60]}")
    if isinstance(example, dict):
        for key in example:
            if key not in value:
                raise TypeError(f"it lacks {key}")
            _require_shape(value[key], example[key])
