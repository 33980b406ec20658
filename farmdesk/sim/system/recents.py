"""The recent apps."""

from collections.abc import Callable

from farmdesk.sim.apps import installed
from farmdesk.sim.layout import WIDTH, Box, Event, Meaning, Node, Text
from farmdesk.sim.look import tr
from farmdesk.sim.material.controls import button, label
from farmdesk.sim.navigation import App, Record
from farmdesk.sim.paths import State
from farmdesk.sim.system.launcher import app_icon

_CARD_ZOOM = 0.42


def recents(state: State, height: float, window: Callable[[App, list[Record]], Node]) -> Node:
    """The four latest, each as a small picture of where it was left."""
    stacks = list(reversed(state["os"]["session"]["stacks"].items()))[:4]
    width, card_height = WIDTH * _CARD_ZOOM, (height - 170) / 2
    children: list[tuple[float, float, Node]] = []
    for index, (name, stack) in enumerate(stacks):
        app = installed()[name]
        picture = Node(
            width, card_height - 52, (), ((0, 0, window(app, stack)),), solid=True, mute=True, zoom=_CARD_ZOOM
        )
        cover = Node(width, card_height - 12, tap=Event("os:open", name), fling=Event("os:close", name), solid=True)
        cover = cover._replace(meaning=Meaning("item", "recent_app", tr(app.label)))
        ink = (*app_icon(app, 14, 20, 26), Text(34, 20, tr(app.label), 14, medium=True))
        card = Node(width, card_height - 12, ink, ((0, 40, picture), (0, 0, cover)))
        children.append((19 + (width + 19) * (index % 2), 50 + card_height * (index // 2), card))
    empty = label("empty", tr("No recent items"), centred=True)
    last = button("os:close_all", "Clear all", filled=True) if stacks else empty
    children.append(((WIDTH - last.w) / 2, height - 106 if stacks else height / 2, last))
    return Node(WIDTH, height, (Box(0, 0, WIDTH, height, "raised"),), tuple(children), tap=Event("os:home"), solid=True)
