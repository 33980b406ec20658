"""`input`."""

import re

from farmdesk.sim.shell import keys, touch
from farmdesk.sim.shell.command import Call, Failure, Result, usage
from farmdesk.sim.shell.displays import find_display

DENIAL = (
    "Injecting input events requires the caller (or the source of the instrumentation, if any) "
    "to have the INJECT_EVENTS permission."
)

_SOURCES = ("touchscreen", "keyboard", "mouse", "stylus")
_PHASES = {"DOWN": touch.DOWN, "UP": touch.UP, "MOVE": touch.MOVE, "CANCEL": touch.CANCEL}
_SWIPE_MS = "300"


def send_input(call: Call) -> Result:
    sim, args = call.sim, call.args
    if args and args[0] in _SOURCES:
        args = args[1:]
    display_id, args = (args[1], args[2:]) if len(args) > 1 and args[0] == "-d" else ("0", args)
    if args and call.handset.faults.denies_input:
        raise Failure(f"\nException occurred while executing '{args[0]}':\njava.lang.SecurityException: {DENIAL}", 255)
    if not (display := find_display(sim, display_id)):
        # Android drops an event for a display that it lacks, and says nothing.
        return Result()
    match args:
        case ["tap", x, y]:
            touch.gesture(sim, display, "tap", _point(x, y), _point(x, y))
        case ["swipe", x, y, x2, y2, *duration] if len(duration) <= 1:
            lasting_ms = _number(duration[0] if duration else _SWIPE_MS)
            touch.stroke(sim, display, _point(x, y), _point(x2, y2), lasting_ms / 1000)
        case ["draganddrop", x, y, x2, y2, *duration] if len(duration) <= 1:
            touch.gesture(sim, display, "drag", _point(x, y), _point(x2, y2))
        case ["motionevent", phase, x, y] if phase.upper() in _PHASES:
            touch.move_finger(sim, display, _point(x, y), _PHASES[phase.upper()], 0)
        case ["keyevent", *names] if names:
            for name in names:
                keys.press_key(sim, keys.key_code(name))
        case ["text", text, *_]:
            if re.search(r"[^ -~\n]", text):
                raise Failure("java.lang.NullPointerException: Attempt to get length of null array", 255)
            keys.type_text(sim, text.replace("%s", " "))
        case _:
            raise usage(
                "input [-d ID] tap X Y",
                "input [-d ID] swipe|draganddrop X Y X2 Y2 [MS]",
                "input [-d ID] motionevent DOWN|MOVE|UP|CANCEL X Y",
                "input keyevent KEY...",
                "input text T",
            )
    return Result()


def _point(x: str, y: str) -> touch.Point:
    return _number(x), _number(y)


def _number(text: str) -> float:
    if not re.fullmatch(r"-?\d{1,9}(\.\d*)?", text):
        raise Failure(f'java.lang.NumberFormatException: For input string: "{text}"', 255)
    return float(text)
