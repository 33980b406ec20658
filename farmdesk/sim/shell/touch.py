"""`input`: touches in pixels, keys and text, as the simulator's actions."""

import math
import re
import string

from farmdesk.actions import SCALE, Action
from farmdesk.sim import Simulator
from farmdesk.sim.layout import WIDTH
from farmdesk.sim.shell.command import Call, Failure, Result, usage
from farmdesk.sim.shell.display import shown_size

_SOURCES = ("touchscreen", "keyboard", "mouse", "stylus")
_TOUCH_SLOP_DP = 8
_LONG_PRESS_MS = 400
_SWIPE_MS = 300

_TYPING = [
    *((code, digit, digit) for code, digit in enumerate(string.digits, 7)),
    *((code, letter.upper(), letter) for code, letter in enumerate(string.ascii_lowercase, 29)),
    (55, "COMMA", ","),
    (56, "PERIOD", "."),
    (62, "SPACE", " "),
    (67, "DEL", "\b"),
]
_KEYS = [
    (3, "HOME", Action("home")),
    (4, "BACK", Action("back")),
    (66, "ENTER", Action("enter")),
    (187, "APP_SWITCH", Action("recent")),
    *((code, name, Action("type", text=text)) for code, name, text in _TYPING),
]
# A bare number is always a code, so the digit keys go by their full names only.
_KEY_ACTIONS = {
    spelling: action
    for code, name, action in _KEYS
    for spelling in (str(code), f"KEYCODE_{name}", *([] if name.isdigit() else [name]))
}


def send_input(call: Call) -> Result:
    sim, args = call.sim, call.args
    if args and args[0] in _SOURCES:
        args = args[1:]
    match args[2:] if args[:2] == ["-d", "0"] else args:
        case ["tap", x, y]:
            _touch(sim, "tap", *_numbers(x, y, x, y))
        case ["swipe", x, y, x2, y2, *duration] if len(duration) <= 1:
            _swipe(sim, *_numbers(x, y, x2, y2, *duration))
        case ["draganddrop", x, y, x2, y2, *duration] if len(duration) <= 1:
            _touch(sim, "drag", *_numbers(x, y, x2, y2))
        case ["keyevent", *keys] if keys:
            # Other keys do nothing, as most keys do on most screens.
            for key in filter(_KEY_ACTIONS.__contains__, keys):
                sim.step(_KEY_ACTIONS[key])
        case ["text", text, *_]:
            if re.search(r"[^ -~\n]", text):
                raise Failure("java.lang.NullPointerException: Attempt to get length of null array", 255)
            sim.step(Action("type", text=text.replace("%s", " ")))
        case _:
            raise usage(
                "input tap X Y", "input swipe|draganddrop X Y X2 Y2 [MS]", "input keyevent KEY...", "input text T"
            )
    return Result()


def _swipe(sim: Simulator, x: float, y: float, x2: float, y2: float, duration_ms: float = _SWIPE_MS) -> None:
    moved = math.dist((x, y), (x2, y2)) > _TOUCH_SLOP_DP * shown_size(sim)[0] / WIDTH
    _touch(sim, "swipe" if moved else "long_press" if duration_ms >= _LONG_PRESS_MS else "tap", x, y, x2, y2)


def _touch(sim: Simulator, kind: str, x: float, y: float, x2: float, y2: float) -> None:
    """A finger that comes down outside the screen touches nothing."""
    width, height = shown_size(sim)
    if 0 <= x <= width and 0 <= y <= height:
        x2, y2 = min(max(x2, 0), width), min(max(y2, 0), height)
        sim.step(Action(kind, x / width * SCALE, y / height * SCALE, x2 / width * SCALE, y2 / height * SCALE))


def _numbers(*texts: str) -> list[float]:
    for text in texts:
        if not re.fullmatch(r"-?\d{1,9}(\.\d*)?", text):
            raise Failure(f'java.lang.NumberFormatException: For input string: "{text}"', 255)
    return [float(text) for text in texts]
