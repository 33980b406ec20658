"""The shade: quick settings and notifications."""

from farmdesk.sim.apps import installed
from farmdesk.sim.clock_face import day_of
from farmdesk.sim.layout import WIDTH, Box, Event, Glyph, Meaning, Node, Text, column, spread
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
    rows += [gap(12), *(_notification(note) for note in notifications[: int((height - 420) // 80)])]
    rows.append(
        button("os:clear_all", "Clear all") if notifications else label("empty", "No notifications", centred=True)
    )
    return Node(WIDTH, height, (Box(0, 0, WIDTH, height, "card"),), column(rows).children, solid=True)


def _tile(name: str, icon: str, title: str, on: bool) -> Node:
    colour = "on_primary" if on else "ink"
    ink = (Box(0, 4, 160, 60, "primary" if on else "surface", 24), Glyph(26, 34, icon, 20, colour))
    return Node(
        160,
        68,
        (*ink, Text(46, 34, title, 14, colour, True)),
        meaning=Meaning("switch", name, title, "", on),
        tap=Event("os:toggle", name),
    )


def _notification(note: Record) -> Node:
    ink = (
        Box(0, 2, 328, 76, "surface", 22),
        *app_icon(installed()[note["app"]], 34, 40, 36),
        Text(64, 29, note["title"], 15, medium=True, room=248),
        Text(64, 51, note["text"], 14, "muted", room=248),
    )
    meaning = Meaning("item", "notification", note["title"], note["text"])
    return Node(
        328, 80, ink, meaning=meaning, tap=Event("os:notification", note["id"]), fling=Event("os:dismiss", note["id"])
    )
