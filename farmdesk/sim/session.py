"""Which apps are open and on what: the app in front, each app's back stack, and moving along edges."""

from typing import Any

from farmdesk.sim.apps import installed
from farmdesk.sim.layout import Event
from farmdesk.sim.look import looking
from farmdesk.sim.luck import request_fails
from farmdesk.sim.navigation import BACK, SHARE, App, Context, Edge, Record
from farmdesk.sim.paths import State
from farmdesk.sim.phrases import look_of

LAUNCHER = "launcher"
_DEEPEST = 16


def with_session(state: State, **values: Any) -> State:
    system = state["os"]
    return {**state, "os": {**system, "session": system["session"] | values}}


def front(state: State) -> tuple[App, list[Record]] | None:
    """The app in front and its back stack, or None on the launcher."""
    session = state["os"]["session"]
    name = session["front"]
    return None if name is None else (installed()[name], session["stacks"][name])


def screen_name(state: State) -> str:
    """`app/screen`, or the launcher, the shade, the share sheet or the recent apps."""
    shown = front(state)
    name = f"{shown[0].name}/{shown[1][-1]['screen']}" if shown else LAUNCHER
    return state["os"]["session"]["overlay"] or name


def go_home(state: State) -> State:
    return with_session(state, front=None, overlay=None, keyboard=None, interruption=None, scroll=0)


def with_overlay(state: State, overlay: str | None) -> State:
    return with_session(state, overlay=overlay, keyboard=None, scroll=0)


def open_app(state: State, app: App) -> State:
    """Bring an app to the front as it was left."""
    stack = state["os"]["session"]["stacks"].get(app.name)
    return _show(state, app, stack) if stack else open_screen(state, app, app.home, "")


def open_screen(state: State, app: App, screen: str, subject: str, caller: str | None = None) -> State:
    """Open a screen from outside its app. Back returns to the calling app, if there is one."""
    state = close_app(state, app.name)
    stack = [_frame(state, app, app.home, "")]
    if _is_stale(state, app, screen, subject):
        return _show(state, app, stack)
    stack = [] if screen == app.home else stack
    return _push(state, app, stack, screen, subject, caller)


def close_app(state: State, name: str) -> State:
    session = state["os"]["session"]
    state = with_session(state, stacks={other: stack for other, stack in session["stacks"].items() if other != name})
    if session["front"] != name:
        return state
    overlay = None if session["overlay"] == "share" else session["overlay"]
    return with_session(state, front=None, keyboard=None, interruption=None, overlay=overlay)


def go_back(state: State) -> State:
    session = state["os"]["session"]
    if session["overlay"]:
        return with_overlay(state, None)
    return with_session(state, keyboard=None) if session["keyboard"] else close_screen(state)


def with_frame(state: State, **values: Any) -> State:
    """Change the screen in front: its form, its focus or how far it is scrolled."""
    session = state["os"]["session"]
    stack = session["stacks"][session["front"]]
    return with_session(state, stacks=session["stacks"] | {session["front"]: [*stack[:-1], stack[-1] | values]})


def edge_for(context: Context, name: str) -> Edge | None:
    edges = context.app.edges_from[context.frame["screen"]].get(name, ())
    return next((edge for edge in edges if edge.guard(context)), None)


def follow(state: State, event: Event) -> State:
    """Take an edge of the screen in front, if it has that edge and the guard allows."""
    if not (shown := front(state)):
        return state
    (app, stack), apps = shown, state["apps"]
    context = Context(state, app, stack[-1], value=event.value)
    with looking(look_of(state, app.name)):
        if not (edge := edge_for(context, event.name)):
            refused = app.edges_from[stack[-1]["screen"]].get(event.name)
            if refused and refused[-1].refusal:
                context.toast(refused[-1].refusal(context))
            return context.state
        if edge.request and request_fails(state):
            return with_session(state, interruption={"kind": "refused", "until": 0, "event": [event.name, event.value]})
        edge.update(context)
    subject = event.value or context.subject if context.next_subject is None else context.subject
    state = with_frame(
        context.state, form=context.form, **({} if context.scroll is None else {"scroll": context.scroll})
    )
    if context.focus is not None:
        keyboard = "letters" if context.focus else None
        state = with_session(with_frame(state, focus=context.focus or None), keyboard=keyboard)
    state = _lead(state, app, edge, subject)
    if context.given and (reached := front(state)):
        state = with_frame(state, form=reached[1][-1]["form"] | context.given)
    return state if state["apps"] is apps else without_stale_screens(state)


def _lead(state: State, app: App, edge: Edge, subject: str) -> State:
    stack = state["os"]["session"]["stacks"][app.name]
    if edge.to is None:
        return state
    if edge.to == BACK:
        return close_screen(state)
    if edge.to == SHARE or "/" in edge.to:
        state = _show(state, app, stack[:-1]) if edge.replace and len(stack) > 1 else state
        if edge.to == SHARE:
            return with_overlay(state, "share")
        other, screen = edge.to.split("/")
        return open_screen(state, installed()[other], screen, subject, caller=app.name)
    screens = [frame["screen"] for frame in stack]
    if edge.to in screens and not edge.push:
        depth = len(screens) - 1 - screens[::-1].index(edge.to)
        if not app.views[edge.to].about or stack[depth]["subject"] == subject:
            return _show(state, app, stack[: depth + 1])
        return _push(state, app, stack[:depth], edge.to, subject, stack[depth]["caller"])
    kept = [] if edge.root else stack[:-1] if edge.replace else stack
    if len(kept) >= _DEEPEST:
        kept = [kept[0], *kept[-_DEEPEST // 2 :]]
    return _push(state, app, kept, edge.to, subject, stack[-1]["caller"] if edge.replace else None)


def without_stale_screens(state: State) -> State:
    """Close every screen whose record is gone, and those above it."""
    for name, stack in state["os"]["session"]["stacks"].items():
        for depth, frame in enumerate(stack):
            if _is_stale(state, installed()[name], frame["screen"], frame["subject"]):
                stacks = state["os"]["session"]["stacks"] | {name: stack[:depth]}
                state = with_session(state, stacks=stacks, keyboard=None) if depth else close_app(state, name)
                break
    return state


def close_screen(state: State) -> State:
    if not (shown := front(state)):
        return state
    app, stack = shown
    state = _show(state, app, stack[:-1]) if len(stack) > 1 else go_home(state)
    if not (caller := stack[-1]["caller"]):
        return state
    return open_app(close_app(state, app.name) if len(stack) == 1 else state, installed()[caller])


def _is_stale(state: State, app: App, screen: str, subject: str) -> bool:
    about = app.views[screen].about
    return bool(about) and Context(state, app, {"form": {}, "subject": subject}).get(about, subject) is None


def _push(state: State, app: App, stack: list[Record], screen: str, subject: str, caller: str | None) -> State:
    # The new screen's form may be made from the form beneath it.
    beneath = _show(state, app, stack) if stack else close_app(state, app.name)
    frame = _frame(beneath, app, screen, subject) | {"caller": caller}
    return _show(state, app, [*stack, frame], typing=frame["focus"] is not None)


def _frame(state: State, app: App, screen: str, subject: str) -> Record:
    view = app.views[screen]
    frame: Record = {"screen": screen, "subject": subject, "form": {}, "focus": view.focus, "scroll": 0, "caller": None}
    with looking(look_of(state, app.name)):
        return frame | {"form": view.form(Context(state, app, frame))}


def _show(state: State, app: App, stack: list[Record], *, typing: bool = False) -> State:
    # The order of the stacks is the order of the recent apps.
    stacks = {name: other for name, other in state["os"]["session"]["stacks"].items() if name != app.name}
    keyboard = "letters" if typing else None
    stacks[app.name] = stack
    return with_session(state, front=app.name, stacks=stacks, overlay=None, keyboard=keyboard, interruption=None)
