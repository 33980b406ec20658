"""`state -> element tree`: the app in front, or the system's own screen, between the bars."""

from farmdesk.sim import session
from farmdesk.sim.layout import WIDTH, Box, Event, Ink, Node
from farmdesk.sim.look import looking
from farmdesk.sim.material.boxes import boxed, text
from farmdesk.sim.navigation import App, Context, Record
from farmdesk.sim.palette import Skin
from farmdesk.sim.paths import State
from farmdesk.sim.phrases import look_of
from farmdesk.sim.system.bars import NAVIGATION_HEIGHT, STATUS_HEIGHT, navigation_bar, status_bar
from farmdesk.sim.system.interruptions import FLOATING, interruption
from farmdesk.sim.system.keyboard import keyboard, with_clipboard
from farmdesk.sim.system.launcher import launcher
from farmdesk.sim.system.recents import recents
from farmdesk.sim.system.shade import heads_up, shade
from farmdesk.sim.system.sharing import share_sheet

_WALLPAPERS = tuple(map(Skin, (205, 228, 262, 318, 172)))
Placed = list[tuple[float, float, Node]]


def compose(state: State, height: float) -> Node:
    current, shown = state["os"]["session"], session.front(state)
    overlay, skin = current["overlay"], _WALLPAPERS[state["os"]["seed"] % len(_WALLPAPERS)]
    status = keys = "ink"
    with looking(look_of(state)):
        if overlay == "shade":
            body = shade(state, height)
        elif overlay == "recents":
            body = recents(state, height, lambda app, stack: _window(state, app, stack, height, in_front=False))
        elif shown:
            body, skin, status = _window(state, *shown, height), shown[0].skin, _bar_colours(*shown)[1]
        else:
            body, status, keys = launcher(state, height), "#ffffff", "#ffffff"
        placed = [
            (0, 0, body),
            (0, 0, status_bar(state, status)),
            (0, height - NAVIGATION_HEIGHT, navigation_bar(keys)),
        ]
        return Node(WIDTH, height, (), (*placed, *_passing(state, height)), skin=skin)


def _passing(state: State, height: float) -> Placed:
    current, placed = state["os"]["session"], Placed()
    if current["toast"]:
        words = text(current["toast"]["text"], 14, "#ffffff", most=280, lines=3, align="centre", name="toast")
        toast = boxed(words, "#3a3b40", pad=(18, 11), radius=20)
        placed.append(((WIDTH - toast.w) / 2, height - 130 - toast.h, toast))
    if current["heads_up"] and not current["overlay"]:
        notes = state["os"]["notifications"]
        placed += [(16, STATUS_HEIGHT, heads_up(note)) for note in notes if note["id"] == current["heads_up"]["id"]]
    return placed


def _base(app: App, stack: list[Record]) -> Record:
    return next(frame for frame in reversed(stack) if not app.views[frame["screen"]].floats)


def _bar_colours(app: App, stack: list[Record]) -> tuple[str, str]:
    return app.views[_base(app, stack)["screen"]].bar or app.bar


def _window(state: State, app: App, stack: list[Record], height: float, *, in_front: bool = True) -> Node:
    """An app's top screen, with whatever floats over it."""
    current, frame, full = state["os"]["session"], stack[-1], height - STATUS_HEIGHT - NAVIGATION_HEIGHT
    view, broken = app.views[frame["screen"]], current["interruption"] if in_front else None
    ink: tuple[Ink, ...] = (Box(0, 0, WIDTH, height, "surface"),)
    if (bar := _bar_colours(app, stack)[0]) != "surface":
        ink += (Box(0, 0, WIDTH, STATUS_HEIGHT, bar),)
    with looking(look_of(state, app.name)):
        keys = None
        if in_front and current["keyboard"] and not broken:
            keys = keyboard("digits" if frame["focus"] in view.numeric else current["keyboard"])
            keys = with_clipboard(keys, state["os"]["clipboard"])
        room = full - (keys.h if keys else 0)
        if broken:
            top, floats = interruption(broken, app, state["world"], full), broken["kind"] in FLOATING
        elif in_front and current["overlay"] == "share":
            top, floats = share_sheet(Context(state, app, frame | {"scroll": current["scroll"]}, height=full)), True
        else:
            top, floats = view.draw(Context(state, app, frame, height=room)), view.floats
        children: Placed = [(0, STATUS_HEIGHT, top)]
        if floats:
            base = _base(app, stack)
            beneath = app.views[base["screen"]].draw(Context(state, app, base, height=full))
            is_sheet = top.w == WIDTH
            behind = ((0, STATUS_HEIGHT, beneath),)
            children = [
                (0, 0, Node(WIDTH, height, ink, behind, mute=True, skin=app.skin._replace(dimmed=True))),
                (0, 0, Node(WIDTH, height, tap=None if broken else Event("os:cancel"), solid=True)),
                ((WIDTH - top.w) / 2, STATUS_HEIGHT + (room - top.h) / (1 if is_sheet else 2), top),
            ]
            ink = ()
    if keys:
        children.append((0, STATUS_HEIGHT + room, keys))
    return Node(WIDTH, height, ink, tuple(children), skin=app.skin)
