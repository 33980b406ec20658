"""The actions in SPA-Bench's logs. Each agent has its own names for them, and most details are sentences."""

import re
from typing import Any

from farmdesk.actions import SCALE, Action

_NAMES = {
    "back": ("back", "press back", "navigate back"),
    "home": ("home", "press home", "navigate home", "exit"),
    "enter": ("enter", "press enter", "keyboard enter"),
    "complete": ("finish", "stop", "status", "task complete", "status task complete"),
    "abort": ("task impossible",),
    "noop": ("wait", "idle", "grid"),
}
_PLAIN = {name: Action(kind) for kind, names in _NAMES.items() for name in names}
_PRESSES = {"long press": "long_press", "long touch": "long_press", "double tap": "double_tap"}
_POINT = r"\(\s*(-?[0-9]{1,6}(?:\.[0-9]+)?)\s*,\s*(-?[0-9]{1,6}(?:\.[0-9]+)?)\s*\)"
_TYPED = re.compile(r'The text "(.*)" has been inputted\.', re.DOTALL)
_LINE = re.compile(f"from coordinates {_POINT} to {_POINT}")
_FLICK = re.compile(f"coordinates {_POINT} have been swiped to the (up|down|left|right)")
_FROM_THE_MIDDLE = re.compile("(?:swipe|scroll|page) (up|down|left|right)")
_WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
# The logs give a direction, and no distance.
_REACH = 300


def spa_action(name: str, detail: Any, size: tuple[int, int]) -> Action | None:
    """None for one that cannot be told. `size` is that of the screenshot, as points are in its pixels."""
    kind = name.lower().replace("_", " ")

    def point(x: Any, y: Any) -> tuple[int, int]:
        return _on_screen(float(x) * SCALE / size[0]), _on_screen(float(y) * SCALE / size[1])

    match detail:
        case [int() | float() as x, int() | float() as y] if abs(x) + abs(y) < 1e6:
            return Action(_PRESSES.get(kind, "tap"), *point(x, y))
        case str() if detail.startswith("Invalid action"):
            return None
        case str() if typed := _TYPED.fullmatch(detail):
            return Action("type", text=typed[1])
        case str() if kind == "type":
            return Action("type", text=detail)
        case str() if kind == "open app":
            return Action("open_app", app=detail)
        case str() if line := _LINE.search(detail):
            return Action("swipe", *point(line[1], line[2]), *point(line[3], line[4]))
        case str() if flick := _FLICK.search(detail):
            return _swipe(kind, *point(flick[1], flick[2]), flick[3])
    if way := _FROM_THE_MIDDLE.fullmatch(kind):
        return _swipe(kind, SCALE // 2, SCALE // 2, way[1])
    return _PLAIN.get(kind)


def _swipe(kind: str, x: int, y: int, way: str) -> Action:
    # A swipe is named for where the finger goes, and a scroll for where the view goes.
    reach = _REACH if kind.startswith("swipe") else -_REACH
    return Action("swipe", x, y, _on_screen(x + reach * _WAYS[way][0]), _on_screen(y + reach * _WAYS[way][1]))


def _on_screen(value: float) -> int:
    return min(SCALE, max(0, round(value)))
