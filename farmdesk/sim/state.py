"""A phone's state, in three layers: `world` (read-only, shared by all phones), `apps` and `os`."""

import copy
import re
from functools import cache
from random import Random
from typing import Any

from farmdesk.conditions import TIDY, Conditions
from farmdesk.sim.apps import installed
from farmdesk.sim.lazy import Overlay, Source
from farmdesk.sim.look import looking
from farmdesk.sim.paths import Change, State, differences
from farmdesk.sim.phrases import look_for
from farmdesk.sim.world import world

_FIRST_DAY = 1_767_225_600  # 2026-01-01, UTC
_YEAR_S = 365 * 86_400
_BOOKKEEPING = ("session", "time", "next_id", "notifications", "clipboard", "permissions")
_CHANCE_ON = {
    "wifi": 1, "mobile_data": 0.9, "airplane_mode": 0, "hotspot": 0, "data_saver": 0.2, "bluetooth": 0.6, "nfc": 0.5,
    "do_not_disturb": 0.15, "vibrate_for_calls": 0.6, "touch_sounds": 0.4, "dark_theme": 0.2, "auto_rotate": 0.5,
    "adaptive_brightness": 0.7, "night_light": 0.2, "battery_saver": 0.1, "battery_percentage": 0.6, "location": 0.7,
    "wifi_scanning": 0.5, "live_caption": 0.1, "mono_audio": 0.1, "automatic_time": 0.9, "automatic_updates": 0.8,
}  # fmt: skip
_SESSION: dict[str, Any] = {
    "front": None, "stacks": {}, "overlay": None, "keyboard": None, "answer": "", "question": "", "scroll": 0,
    "toast": None, "heads_up": None, "interruption": None,
    "shared": {"kind": "text", "title": "", "text": "", "app": "", "id": ""},
}  # fmt: skip


def new_state(seed: int, conditions: Conditions = TIDY) -> State:
    rng, language = Random(f"os/{seed}"), conditions.language_of(seed)
    lists = world(language)
    settings: dict[str, Any] = {name: rng.random() < chance for name, chance in _CHANCE_ON.items()}
    settings |= {
        "brightness": rng.randrange(20, 100),
        "media_volume": rng.randrange(10, 100),
        "ring_volume": rng.randrange(10, 100),
        "screen_timeout": rng.choice(lists["screen_timeouts"]),
        "ringtone": rng.choice(lists["ringtones"]),
        "device_name": f"{lists['model']} {rng.randrange(100, 1000)}",
        "language": language,
        "font_scale": conditions.font_scale_of(seed),
    }
    if conditions.theme != "mixed":
        settings["dark_theme"] = conditions.theme == "dark"
    now = _FIRST_DAY + rng.randrange(_YEAR_S)
    seeded = Source(installed(), lambda name, others: app_data(name, seed, now, language, others))
    with looking(look_for(language)):
        notes = [
            note for name, app in installed().items() if app.notifications for note in app.notifications(seeded[name])
        ]
    system = {
        "seed": seed,
        "time": now,
        "next_id": 1,
        "battery": rng.randrange(25, 101),
        "settings": settings,
        "notifications": notes,
        "clipboard": "",
        "permissions": {},
        "data_language": language,
        "screen": conditions.screen_of(seed),
        "mess": list(conditions.mess),
        "session": _SESSION,
    }
    return {"world": lists, "apps": Overlay(seeded, {"contacts": seeded["contacts"]}), "os": system}


def app_data(name: str, seed: int, now: int, language: str, apps: dict[str, Any]) -> dict[str, Any]:
    """Each app has a random stream of its own, so that installing one never changes another's data."""
    with looking(look_for(language, 1, name)):
        return installed()[name].seed(Random(f"{name}/{seed}"), world(language), now, apps)


def portable(state: State) -> State:
    """To store or send: without the world, which every phone has already."""
    return {layer: data for layer, data in state.items() if layer != "world"}


def adopted(state: State) -> State:
    """A state from outside, as a phone's own. One of an earlier release gains the apps and fields that it lacks."""
    language = state["os"].get("data_language", "en")
    if state.get("world") is world(language):
        return state
    fresh = new_state(state["os"]["seed"], Conditions(language=language))
    system, apps = copy.deepcopy(state["os"]), {}
    for name, data in copy.deepcopy(state["apps"]).items():
        if app := installed().get(name):
            apps[name] = data = fresh["apps"][name] | data
            for collection, blank in app.records.items():
                data[collection] = [record | blank | record for record in data[collection]]
    system |= {part: fresh["os"][part] | system[part] for part in ("settings", "session")}
    return {"world": fresh["world"], "apps": fresh["apps"] | apps, "os": fresh["os"] | system}


def lasting_changes(before: State, after: State) -> list[Change]:
    """What a user would find changed. The clock, open screens, the keyboard and read marks do not count."""
    changes = (change for layer in ("apps", "os") for change in differences(before[layer], after[layer], layer))
    return [change for change in changes if not _ignored().match(change.path)]


@cache
def _ignored() -> re.Pattern[str]:
    paths = [f"os.{key}" for key in _BOOKKEEPING]
    paths += [f"apps.{name}.{key}" for name, app in installed().items() for key in app.ignored]
    return re.compile("(?:{})(?:\\.|$)".format("|".join(re.escape(path).replace("\\*", "[^.]+") for path in paths)))
