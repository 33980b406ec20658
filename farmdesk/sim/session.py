"""Which apps are open and on what: the app in front, each app's back stack, and moving along edges."""

from typing import Any

from farmdesk.sim.apps import installed
from farmdesk.sim.layout import Event
from farmdesk.sim.navigation import BACK, App, Context, Record
from farmdesk.sim.paths import State

LAUNCHER = "launcher"


def with_session(state: State, **values: Any) -> State:
    system = state["os"]
    return {**state, "os": {**system, "session": system["session"] | values}}


def front(state: State) -> tuple[App, list[Record]] | None:
    """The app in front and its back stack, or None on the launcher."""
    session = state["os"]["session"]
    name = session["front"]
    return None if name is None else (installed()[name], session["stacks"][name])


def screen_name(state: State) -> str:
    """`app/screen`, or the launcher, the shade or the recent apps."""
    shown = front(state)
    name = f"{shown[0].name}/{shown[1][-1]['screen']}" if shown else LAUNCHER
    return state["os"]["session"]["overlay"] or name


def go_home(state: State) -> State:
    return with_session(state, front=None, overlay=None, keyboard=None)


def open_app(state: State, app: App) -> State:
    """Bring an app to the front as it was left."""
    stack = state["os"]["session"]["stacks"].get(app.name)
    return _show(state, app, stack) if stack else open_screen(state, app, app.home, "")


def open_screen(state: State, app: App, screen: str, subject: str, caller: str | None = None) -> State:
    """Open a screen from outside its app. Back returns to the calling app, if there is one."""
    stack = [] if screen == app.home else [_frame(state, app, app.home, "")]
    frame = _frame(state, app, screen, subject) | {"caller": caller}
    return without_stale_screens(_show(state, app, [*stack, frame], typing=frame["focus"] is not None))


def close_app(state: State, name: str) -> State:
    session = state["os"]["session"]
    state = with_session(state, stacks={other: stack for other, stack in session["stacks"].items() if other != name})
    return with_session(state, front=None, keyboard=None) if session["front"] == name else state


def go_back(state: State) -> State:
    session = state["os"]["session"]
    if session["overlay"]:
        return with_session(state, overlay=None)
    return with_session(state, keyboard=None) if session["keyboard"] else _close_screen(state)


def with_frame(state: State, **values: Any) -> State:
    """Change the screen in front: its form, its focus or how far it is scrolled."""
    session = state["os"]["session"]
    stack = session["stacks"][session["front"]]
    return with_session(state, stacks=session["stacks"] | {session["front"]: [*stack[:-1], stack[-1] | values]})


def follow(state: State, event: Event) -> State:
    """Take an edge of the screen in front, if it has that edge and the guard allows."""
    if not (shown := front(state)):
        return state
    app, stack = shown
    edge = app.edges_from[stack[-1]["screen"]].get(event.name)
    context = Context(state, app, stack[-1], value=event.value)
    if edge is None or not edge.guard(context):
        return state
    edge.update(context)
    state = with_frame(context.state, form=context.form)
    if edge.to is None:
        return state
    if edge.to == BACK:
        return without_stale_screens(_close_screen(state))
    subject = context.subject if context.subject != stack[-1]["subject"] else event.value or context.subject
    if "/" in edge.to:
        other, screen = edge.to.split("/")
        return open_screen(state, installed()[other], screen, subject, caller=app.name)
    stack = state["os"]["session"]["stacks"][app.name]
    screens = [frame["screen"] for frame in stack]
    if edge.to in screens:
        return without_stale_screens(_show(state, app, stack[: screens.index(edge.to) + 1]))
    frame = _frame(state, app, edge.to, subject)
    return _show(state, app, [*(stack[:-1] if edge.replace else stack), frame], typing=frame["focus"] is not None)


def without_stale_screens(state: State) -> State:
    """Close every screen whose record is gone, and those above it."""
    for name, stack in state["os"]["session"]["stacks"].items():
        for depth, frame in enumerate(stack):
            about = installed()[name].views[frame["screen"]].about
            if about and all(record["id"] != frame["subject"] for record in state["apps"][name][about]):
                stacks = state["os"]["session"]["stacks"] | {name: stack[:depth]}
                state = with_session(state, stacks=stacks, keyboard=None)
                break
    return state


def _close_screen(state: State) -> State:
    if not (shown := front(state)):
        return state
    app, stack = shown
    if len(stack) == 1:
        return go_home(state)
    state = _show(state, app, stack[:-1])
    return open_app(state, installed()[caller]) if (caller := stack[-1]["caller"]) else state


def _frame(state: State, app: App, screen: str, subject: str) -> Record:
    view = app.views[screen]
    frame: Record = {"screen": screen, "subject": subject, "form": {}, "focus": view.focus, "scroll": 0, "caller": None}
    return frame | {"form": view.form(Context(state, app, frame))}


def _show(state: State, app: App, stack: list[Record], *, typing: bool = False) -> State:
    # The order of the stacks is the order of the recent apps.
    stacks = {name: other for name, other in state["os"]["session"]["stacks"].items() if name != app.name}
    keyboard = "letters" if typing else None
    return with_session(state, front=app.name, stacks=stacks | {app.name: stack}, overlay=None, keyboard=keyboard)
