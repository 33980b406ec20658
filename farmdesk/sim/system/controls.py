"""What the system's own controls do: typing, the navigation keys, the shade and the recent apps."""

from collections.abc import Callable
from typing import Any

from farmdesk.sim import session
from farmdesk.sim.apps import installed
from farmdesk.sim.layout import Event
from farmdesk.sim.navigation import Record
from farmdesk.sim.paths import State, value_at, with_value

_LONGEST_FIELD = 5000


def type_text(state: State, text: str) -> State:
    """Type into the focused field, if there is one. A newline is Enter, and a backspace character erases."""
    for index, line in enumerate(text.split("\n")):
        if index:
            state = _enter(state)
        if line and (frame := _typing_frame(state)):
            typed = list(frame["form"][frame["focus"]])
            for character in line:
                if character == "\b":
                    del typed[-1:]
                else:
                    typed.append(character)
            state = _with_text(state, frame, "".join(typed[:_LONGEST_FIELD]))
    return state


def _typing_frame(state: State) -> Record | None:
    shown = session.front(state)
    return shown[1][-1] if shown and shown[1][-1]["focus"] and not state["os"]["session"]["overlay"] else None


def _with_text(state: State, frame: Record, text: str) -> State:
    return session.with_frame(state, form=frame["form"] | {frame["focus"]: text})


def _clear(state: State, _: str) -> State:
    frame = _typing_frame(state)
    return _with_text(state, frame, "") if frame else state


def _focus(state: State, name: str) -> State:
    return session.with_session(session.with_frame(state, focus=name), keyboard="letters")


def _enter(state: State, _: str = "") -> State:
    """Move to the next field or, from the last, submit."""
    if not (frame := _typing_frame(state)):
        return state
    fields = list(frame["form"])
    later = fields[fields.index(frame["focus"]) + 1 :]
    return _focus(state, later[0]) if later else session.follow(state, Event("enter"))


def _press_key(state: State, character: str) -> State:
    if state["os"]["session"]["keyboard"] == "capitals":
        state = session.with_session(state, keyboard="letters")
    return type_text(state, character)


def _leave(state: State, _: str) -> State:
    """Up and Cancel close the screen at once, where Back would first close the keyboard."""
    return session.go_back(session.with_session(state, keyboard=None))


def _recent(state: State, _: str) -> State:
    showing = state["os"]["session"]["overlay"] == "recents"
    return session.with_session(state, overlay=None if showing else "recents", keyboard=None)


def _set(state: State, *keys: str, value: Any) -> State:
    changed: State = with_value(state, ("os", *keys), value)
    return changed


def _open_notification(state: State, note_id: str) -> State:
    note = value_at(state["os"]["notifications"], note_id)
    state = _set(state, "notifications", note_id, value=None)
    return session.open_screen(state, installed()[note["app"]], note["screen"], note["subject"])


CONTROLS: dict[str, Callable[[State, str], State]] = {
    "os:back": lambda state, _: session.go_back(state),
    "os:home": lambda state, _: session.go_home(state),
    "os:recent": _recent,
    "os:up": _leave,
    "os:cancel": _leave,
    "os:enter": _enter,
    "os:focus": _focus,
    "os:clear": _clear,
    "os:key": _press_key,
    "os:keyboard": lambda state, mode: session.with_session(state, keyboard=mode),
    "os:open": lambda state, name: session.open_app(state, installed()[name]),
    "os:close": session.close_app,
    "os:close_all": lambda state, _: session.with_session(session.go_home(state), stacks={}),
    "os:toggle": lambda state, name: _set(state, "settings", name, value=not state["os"]["settings"][name]),
    "os:brightness": lambda state, percent: _set(state, "settings", "brightness", value=int(percent)),
    "os:notification": _open_notification,
    "os:dismiss": lambda state, note_id: _set(state, "notifications", note_id, value=None),
    "os:clear_all": lambda state, _: _set(state, "notifications", value=[]),
}
