"""`state -> element tree`: the app in front, or the system's own screen, between the bars."""

from farmdesk.sim import session
from farmdesk.sim.apps import installed
from farmdesk.sim.layout import WIDTH, Backdrop, Box, Event, Meaning, Node, Text
from farmdesk.sim.material.controls import button, label
from farmdesk.sim.navigation import App, Context, Record
from farmdesk.sim.paths import State
from farmdesk.sim.system.bars import NAVIGATION_HEIGHT, STATUS_HEIGHT, navigation_bar, status_bar
from farmdesk.sim.system.keyboard import KEYBOARD_HEIGHT, keyboard
from farmdesk.sim.system.launcher import app_icon, launcher
from farmdesk.sim.system.shade import shade

_WALLPAPER_HUES = (205, 228, 262, 318, 172)
_CARD_ZOOM = 0.42


def compose(state: State, height: float) -> Node:
    overlay, shown = state["os"]["session"]["overlay"], session.front(state)
    colour = "ink"
    if overlay:
        body = shade(state, height) if overlay == "shade" else _recents(state, height)
    elif shown:
        body = _window(state, *shown, height, state["os"]["session"]["keyboard"])
    else:
        body, colour = launcher(state, height), "#ffffff"
    bars = (0, 0, status_bar(state, colour)), (0, height - NAVIGATION_HEIGHT, navigation_bar(colour))
    return Node(
        WIDTH, height, (), ((0, 0, body), *bars), hue=_WALLPAPER_HUES[state["os"]["seed"] % len(_WALLPAPER_HUES)]
    )


def _window(state: State, app: App, stack: list[Record], height: float, keys: str | None) -> Node:
    """An app's top screen or, if that is a dialog, the dialog over the screen beneath."""
    full = height - STATUS_HEIGHT - NAVIGATION_HEIGHT
    room = full - (KEYBOARD_HEIGHT if keys else 0)
    view = app.views[stack[-1]["screen"]]
    top = view.draw(Context(state, app, stack[-1], height=room))
    children: list[tuple[float, float, Node]] = [(0, STATUS_HEIGHT, top)]
    if view.dialog:
        frame = next(frame for frame in reversed(stack) if not app.views[frame["screen"]].dialog)
        beneath = app.views[frame["screen"]].draw(Context(state, app, frame, height=full))
        children = [
            (0, STATUS_HEIGHT, beneath._replace(mute=True)),
            (0, 0, Node(WIDTH, height, (Backdrop("scrim"),), tap=Event("os:cancel"), solid=True)),
            ((WIDTH - top.w) / 2, STATUS_HEIGHT + (room - top.h) / 2, top),
        ]
    if keys:
        children.append((0, STATUS_HEIGHT + room, keyboard("digits" if stack[-1]["focus"] in view.numeric else keys)))
    return Node(WIDTH, height, (Box(0, 0, WIDTH, height, "surface"),), tuple(children), hue=app.hue)


def _recents(state: State, height: float) -> Node:
    """The four latest apps, each as a small picture of where it was left."""
    stacks = list(reversed(state["os"]["session"]["stacks"].items()))[:4]
    width, card_height = WIDTH * _CARD_ZOOM, (height - 170) / 2
    children: list[tuple[float, float, Node]] = []
    for index, (name, stack) in enumerate(stacks):
        app = installed()[name]
        window = _window(state, app, stack, height, None)
        picture = Node(width, card_height - 52, (), ((0, 0, window),), solid=True, mute=True, zoom=_CARD_ZOOM)
        cover = Node(width, card_height - 12, tap=Event("os:open", name), fling=Event("os:close", name), solid=True)
        cover = cover._replace(meaning=Meaning("item", "recent_app", app.label))
        ink = (*app_icon(app, 14, 20, 26), Text(34, 20, app.label, 14, medium=True))
        card = Node(width, card_height - 12, ink, ((0, 40, picture), (0, 0, cover)))
        children.append((19 + (width + 19) * (index % 2), 50 + card_height * (index // 2), card))
    last = (
        button("os:close_all", "Clear all", filled=True) if stacks else label("empty", "No recent items", centred=True)
    )
    children.append(((WIDTH - last.w) / 2, height - 106 if stacks else height / 2, last))
    return Node(WIDTH, height, (Box(0, 0, WIDTH, height, "raised"),), tuple(children), tap=Event("os:home"), solid=True)
