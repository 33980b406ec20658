"""The shade: quick settings and notifications."""

from farmdesk.sim.apps import installed
from farmdesk.sim.formats import day_of
from farmdesk.sim.layout import WIDTH, Box, Event, Glyph, Meaning, Node, Text, column, scrolled, spread
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.controls import button, gap, label, slider
from farmdesk.sim.navigation import Record
from farmdesk.sim.paths import State
from farmdesk.sim.system.launcher import app_icon

_TILES = (
    (("wifi", "wifi", "Wi-Fi"), ("bluetooth", "bluetooth", "Bluetooth")),
    (("do_not_disturb", "minus-circle-outline", "Do Not Disturb"), ("airplane_mode", "airplane", "Airplane mode")),
    (("auto_rotate", "screen-rotation", "Auto-rotate"), ("battery_saver", "battery-plus-outline", "Battery Saver")),
)


def shade(state: State, height: float) -> Node:
    system = state["os"]
    settings, notifications = system["settings"], system["notifications"]
    rows = [gap(40), label("date", day_of(system["time"]), 16, "ink"), gap(6)]
    rows += [slider("os:brightness", "Brightness", settings["brightness"], 328), gap(6)]
    rows += [spread([_tile(*tile, settings[tile[0]]) for tile in pair], 336) for pair in _TILES]
    clear = (
        button("os:clear_all", "Clear all") if notifications else label("empty", tr("No notifications"), centred=True)
    )
    head = column([*rows, gap(12)])
    notes = scrolled([*map(_notification, notifications), clear], height - head.h - 40, system["session"]["scroll"])
    return Node(WIDTH, height, (Box(0, 0, WIDTH, height, "card"),), (*head.children, (0, head.h, notes)), solid=True)


def heads_up(note: Record) -> Node:
    """A notification as it arrives, over whatever is at the top of the screen."""
    card = _notification(note, "raised")
    meaning = Meaning("item", "os_heads_up", note["title"], note["text"])
    return card._replace(meaning=meaning, fling=Event("os:hide"), solid=True)


@cached(64)
def _tile(name: str, icon: str, title: str, on: bool) -> Node:
    colour, title = "on_primary" if on else "ink", tr(title)
    ink = (Box(0, 4, 160, 60, "primary" if on else "surface", 24), Glyph(26, 34, icon, 20, colour))
    return Node(
        160,
        68,
        (*ink, Text(44, 34, title, 12.5, colour, True, room=114)),
        meaning=Meaning("switch", name, title, "", on),
        tap=Event("os:toggle", name),
    )


def _notification(note: Record, fill: str = "surface") -> Node:
    ink = (
        Box(0, 2, 328, 76, fill, 22),
        *app_icon(installed()[note["app"]], 34, 40, 36),
        Text(64, 29, note["title"], 15, medium=True, room=248),
        Text(64, 51, note["text"], 14, "muted", room=248),
    )
    meaning = Meaning("item", "notification", note["title"], note["text"])
    return Node(
        328, 80, ink, meaning=meaning, tap=Event("os:notification", note["id"]), fling=Event("os:dismiss", note["id"])
    )
