"""The home screen."""

from functools import cache

from farmdesk.sim.apps import installed
from farmdesk.sim.clock_face import day_of, time_of_day
from farmdesk.sim.layout import WIDTH, Backdrop, Box, Event, Glyph, Ink, Meaning, Node, Text
from farmdesk.sim.navigation import App
from farmdesk.sim.paths import State

_COLUMNS = 4


def app_icon(app: App, x: float, y: float, size: float) -> tuple[Ink, ...]:
    return Box(x - size / 2, y - size / 2, size, size, app.colour, size / 2), Glyph(
        x, y, app.icon, size * 0.54, "#ffffff"
    )


def launcher(state: State, height: float) -> Node:
    now = state["os"]["time"]
    ink = (Text(0, 36, time_of_day(now), 64, "#ffffff"), Text(4, 86, day_of(now), 17, "#ffffff", True))
    glance = Node(240, 100, ink, meaning=Meaning("text", "date", day_of(now)))
    icons = _icons()
    return Node(WIDTH, height, (Backdrop("wallpaper"),), ((26, 76, glance), (0, height - icons.h - 56, icons)))


@cache
def _icons() -> Node:
    placed = []
    for index, app in enumerate(installed().values()):
        ink = (*app_icon(app, 42, 36, 56), Text(42, 80, app.label, 12.5, "#ffffff", align="centre", room=80))
        icon = Node(84, 96, ink, meaning=Meaning("button", "app_icon", app.label), tap=Event("os:open", app.name))
        placed.append((12.0 + 84 * (index % _COLUMNS), 100.0 * (index // _COLUMNS), icon))
    return Node(WIDTH, placed[-1][1] + 96, children=tuple(placed))
