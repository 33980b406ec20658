"""The home screen."""

from math import ceil

from farmdesk.sim.apps import installed
from farmdesk.sim.formats import day_of, time_of_day
from farmdesk.sim.layout import WIDTH, Box, Event, Glyph, Ink, Meaning, Node, Text, Wallpaper, scrolled
from farmdesk.sim.look import cached, tr
from farmdesk.sim.navigation import App
from farmdesk.sim.paths import State
from farmdesk.sim.system.bars import NAVIGATION_HEIGHT, STATUS_HEIGHT
from farmdesk.sim.typeset import width_of

_COLUMNS = 4
_GLANCE_HEIGHT = 100


def app_icon(app: App, x: float, y: float, size: float) -> tuple[Ink, ...]:
    disc = Box(x - size / 2, y - size / 2, size, size, app.colour, size / 2)
    return disc, Glyph(x, y, app.icon, size * 0.54, "#ffffff")


def launcher(state: State, height: float) -> Node:
    now, room = state["os"]["time"], height - STATUS_HEIGHT - NAVIGATION_HEIGHT
    icons = _icons(room - _GLANCE_HEIGHT)
    spare = max(0, room - _GLANCE_HEIGHT - icons.h)
    ink = (Text(0, 38, time_of_day(now), 60, "#ffffff"), Text(4, 84, day_of(now), 17, "#ffffff", True))
    glance = Node(308, _GLANCE_HEIGHT, ink, meaning=Meaning("text", "date", day_of(now)))
    rows = (Node(0, spare * 0.35), glance, Node(0, spare // 2), icons)
    home = scrolled(rows, room, state["os"]["session"]["scroll"])
    return Node(WIDTH, height, (Wallpaper(),), ((0, STATUS_HEIGHT, home),))


@cached(64)
def _icons(room: float) -> Node:
    lines = ceil(len(installed()) / _COLUMNS)
    pitch, placed = max(80, min(98, room // lines)), []
    for index, app in enumerate(sorted(installed().values(), key=lambda app: app.label)):
        size = 11.5 * max(0.8, min(1, 86 / width_of(tr(app.label), 11.5)))
        name = Text(44, pitch - 14, tr(app.label), size, "#ffffff", align="centre", room=90)
        ink = (*app_icon(app, 44, pitch / 2 - 11, min(56, pitch - 32)), name)
        icon = Node(88, pitch, ink, meaning=Meaning("button", "app_icon", name.text), tap=Event("os:open", app.name))
        placed.append((4.0 + 88 * (index % _COLUMNS), pitch * (index // _COLUMNS), icon))
    return Node(WIDTH, pitch * lines, children=tuple(placed))
