"""Touches and keys, through the `input` command. None is ever sent twice, as the first may have landed."""

import re

from farmdesk.actions import Action
from farmdesk.errors import BadInput, PhoneFault
from farmdesk.phones.adb.display import Display
from farmdesk.phones.adb.faults import InputDenied
from farmdesk.phones.adb.link import run

DENIAL = "INJECT_EVENTS"
ACTION_KEYS = {"back": "BACK", "home": "HOME", "recent": "APP_SWITCH", "enter": "ENTER"}
GESTURES = {
    "tap": "{input} tap {start}",
    "double_tap": "{input} tap {start} && {input} tap {start}",
    "long_press": "{input} swipe {start} {start} 1000",
    "swipe": "{input} swipe {start} {end} 300",
    "drag": "{input} draganddrop {start} {end} 1000",
}


def input_on(display_id: int) -> str:
    # Android 9 has no such option.
    return f"input -d {display_id}" if display_id else "input"


def gesture_command(action: Action, display: Display) -> str:
    (x, y), (x2, y2) = display.to_pixels(action.x, action.y), display.to_pixels(action.x2, action.y2)
    return GESTURES[action.type].format(input=input_on(display.id), start=f"{x} {y}", end=f"{x2} {y2}")


def key_command(display_id: int, *keys: str) -> str:
    for key in keys:
        if not re.fullmatch(r"[A-Z0-9_]{1,40}", key):
            raise BadInput(f"{key!r} is not an Android key; give its name without KEYCODE_, such as VOLUME_UP")
    return f"{input_on(display_id)} keyevent {' '.join(f'KEYCODE_{key}' for key in keys)}"


async def inject(serial: str, command: str) -> None:
    output = await run(serial, command)
    if DENIAL.encode() in output.stdout + output.stderr:
        raise InputDenied(serial)
    if output.status:
        raise PhoneFault(f"{serial} did not take the input ({output.complaint}); try again, then restart it")
