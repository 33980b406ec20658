"""The status bar and the navigation bar."""

from functools import lru_cache

from farmdesk.sim.apps import installed
from farmdesk.sim.formats import time_of_day
from farmdesk.sim.layout import WIDTH, Event, Glyph, Ink, Node, Text, spread
from farmdesk.sim.paths import State

STATUS_HEIGHT = 30
NAVIGATION_HEIGHT = 38
_MOST_APPS = 5
_INDICATORS = (
    ("airplane_mode", "airplane"),
    ("mobile_data", "network-strength-4"),
    ("wifi", "wifi-strength-4"),
    ("bluetooth", "bluetooth"),
    ("do_not_disturb", "minus-circle-outline"),
)


def status_bar(state: State, colour: str) -> Node:
    system = state["os"]
    settings = system["settings"]
    indicators = tuple(icon for name, icon in _INDICATORS if settings[name])
    apps = tuple(dict.fromkeys(note["app"] for note in system["notifications"]))[:_MOST_APPS]
    percentage = f"{system['battery']}%" if settings["battery_percentage"] else ""
    return _status_bar(system["time"] // 60, apps, indicators, percentage, colour)


@lru_cache(1024)
def _status_bar(minute: int, apps: tuple[str, ...], indicators: tuple[str, ...], percentage: str, colour: str) -> Node:
    ink: list[Ink] = [Text(18, 16, time_of_day(minute * 60), 13, colour, True)]
    ink += [Glyph(74 + 19 * index, 16, installed()[app].icon, 14, colour) for index, app in enumerate(apps)]
    ink.append(Text(WIDTH - 16, 16, percentage, 12, colour, True, "right"))
    right = WIDTH - 24 - 9 * len(percentage)
    ink += [Glyph(right - 17 * index, 16, icon, 15, colour) for index, icon in enumerate(("battery", *indicators))]
    return Node(WIDTH, STATUS_HEIGHT, tuple(ink), solid=True)


@lru_cache(4)
def navigation_bar(colour: str) -> Node:
    keys = (("back", "menu-left", 34), ("home", "circle", 17), ("recent", "square-rounded", 16))
    nodes = [
        Node(90, NAVIGATION_HEIGHT, (Glyph(45, 19, icon, size, colour),), tap=Event(f"os:{name}"))
        for name, icon, size in keys
    ]
    return Node(WIDTH, NAVIGATION_HEIGHT, children=((30, 0, spread(nodes, 300)),), solid=True, mute=True)
