"""`(state, action) -> state`."""

from collections.abc import Callable

from farmdesk.actions import SCALE, Action
from farmdesk.errors import ActionRefused
from farmdesk.sim import mess, session
from farmdesk.sim.apps import find_app, installed
from farmdesk.sim.layout import Event, Node, elements_of, nodes_at
from farmdesk.sim.paths import State, with_value
from farmdesk.sim.system.bars import STATUS_HEIGHT
from farmdesk.sim.system.controls import CONTROLS, type_text

_ACTION_S = 2
_LEAST_SWIPE = 24
_FIELD_ROOM = 56


def after(state: State, action: Action, tree_of: Callable[[State], Node]) -> State:
    before, state = state, _apply(state, action, tree_of)
    elapsed = round(action.seconds) if action.type == "wait" else _ACTION_S
    return mess.aftermath(before, with_value(state, ("os", "time"), state["os"]["time"] + elapsed))


def _apply(state: State, action: Action, tree_of: Callable[[State], Node]) -> State:
    match action.type:
        case "tap" | "long_press":
            return _with_focus_in_view(state, _touch(state, action, tree_of(state)), action, tree_of)
        case "double_tap":
            state = _touch(state, action, tree_of(state))
            return _touch(state, action, tree_of(state))
        case "swipe" | "drag":
            return _move(state, action, tree_of(state))
        case "type":
            return type_text(state, action.text)
        case "open_app":
            if not (app := find_app(action.app)):
                raise ActionRefused(f"This phone has no app {action.app!r}; it has {', '.join(installed())}")
            return session.open_app(state, app)
        case "back" | "home" | "recent" | "enter":
            return send(state, Event(f"os:{action.type}"))
        case "answer":
            return session.with_session(state, answer=action.text)
        case "ask":
            return session.with_session(state, question=action.text)
    return state


def send(state: State, event: Event) -> State:
    control = CONTROLS.get(event.name)
    return control(state, event.value) if control else session.follow(state, event)


def _touch(state: State, action: Action, tree: Node) -> State:
    x, y = action.x * tree.w / SCALE, action.y * tree.h / SCALE
    for node, left in nodes_at(tree, x, y):
        if node.slide:
            return _slide(state, node.slide, (x - left) / node.w)
        if event := (node.hold if action.type == "long_press" else None) or node.tap:
            return send(state, event)
    return state


def _with_focus_in_view(before: State, state: State, action: Action, tree_of: Callable[[State], Node]) -> State:
    """Scroll to a touched field that the keyboard has come up over."""
    if before["os"]["session"]["keyboard"] or not state["os"]["session"]["keyboard"]:
        return state
    if session.screen_name(before) != session.screen_name(state):
        return state
    tree, elements = tree_of(state), elements_of(tree_of(state))
    window = next((item.bounds for item in elements if item.role == "list"), None)
    if not window or not (shown := session.front(state)) or any(item.focused for item in elements):
        return state
    hidden = (action.y - window[3]) * tree.h / SCALE
    return session.with_frame(state, scroll=max(0, round(shown[1][-1]["scroll"] + hidden + _FIELD_ROOM)))


def _move(state: State, action: Action, tree: Node) -> State:
    x, y = action.x * tree.w / SCALE, action.y * tree.h / SCALE
    right, down = (action.x2 - action.x) * tree.w / SCALE, (action.y2 - action.y) * tree.h / SCALE
    vertical = abs(down) >= abs(right)
    overlay = state["os"]["session"]["overlay"]
    for node, left in nodes_at(tree, x, y):
        if node.slide and not vertical:
            return _slide(state, node.slide, (x + right - left) / node.w)
        is_system = node.fling and node.fling.name in ("os:close", "os:hide")
        if node.fling and (abs(right) if not vertical else -down if is_system else 0) > _LEAST_SWIPE:
            return send(state, node.fling)
        if node.scroll and vertical:
            offset = node.scroll.offset + (down if node.scroll.from_end else -down)
            is_in_app = not overlay and session.front(state)
            moved = round(min(max(offset, 0), node.scroll.most))
            return (session.with_frame if is_in_app else session.with_session)(state, scroll=moved)
    if vertical and down > _LEAST_SWIPE and (y <= STATUS_HEIGHT or session.screen_name(state) == session.LAUNCHER):
        return session.with_overlay(state, "shade")
    if vertical and down < -_LEAST_SWIPE and overlay == "shade":
        return session.go_back(state)
    return state


def _slide(state: State, event: Event, fraction: float) -> State:
    return send(state, event._replace(value=str(round(100 * min(max(fraction, 0), 1)))))
