"""What the system's own controls do: typing, the navigation keys, the shade and the recent apps."""

from collections.abc import Callable
from typing import Any

from farmdesk.sim import mess, session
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
            state = _with_text(state, frame, "".join(typed))
    return state


def _typing_frame(state: State) -> Record | None:
    shown = session.front(state)
    is_covered = state["os"]["session"]["overlay"] or state["os"]["session"]["interruption"]
    return shown[1][-1] if shown and shown[1][-1]["focus"] and not is_covered else None


def _with_text(state: State, frame: Record, text: str) -> State:
    return session.with_frame(state, form=frame["form"] | {frame["focus"]: text[:_LONGEST_FIELD]})


def _clear(state: State, _: str) -> State:
    frame = _typing_frame(state)
    return _with_text(state, frame, "") if frame else state


def _focus(state: State, name: str) -> State:
    return session.with_session(session.with_frame(state, focus=name), keyboard="letters")


def _enter(state: State, _: str = "") -> State:
    """Begin a new line in a field that has lines; else move to the next field or, from the last, submit."""
    if not (frame := _typing_frame(state)):
        return state
    view = installed()[state["os"]["session"]["front"]].views[frame["screen"]]
    if frame["focus"] in view.multiline:
        return _with_text(state, frame, frame["form"][frame["focus"]] + "\n")
    fields = list(frame["form"] if view.fields is None else view.fields)
    later = fields[fields.index(frame["focus"]) + 1 :] if frame["focus"] in fields else []
    return _focus(state, later[0]) if later else session.follow(state, Event("enter"))


def _press_key(state: State, character: str) -> State:
    if state["os"]["session"]["keyboard"] == "capitals":
        state = session.with_session(state, keyboard="letters")
    return type_text(state, character)


def _leave(state: State, _: str) -> State:
    """Up and Cancel close the screen at once, where Back would first close the keyboard."""
    return _back(session.with_session(state, keyboard=None))


def _back(state: State, _: str = "") -> State:
    current = state["os"]["session"]
    return mess.go_back(state) if current["interruption"] and not current["overlay"] else session.go_back(state)


def _paste(state: State, name: str) -> State:
    state = _focus(state, name) if name else state
    if not (frame := _typing_frame(state)):
        return state
    return _with_text(state, frame, frame["form"][frame["focus"]] + state["os"]["clipboard"])


def _copy(state: State, _: str) -> State:
    return _set(session.with_overlay(state, None), "clipboard", value=state["os"]["session"]["shared"]["text"])


def _share(state: State, name: str) -> State:
    app, current = installed()[name], state["os"]["session"]
    return session.open_screen(state, app, app.takes[current["shared"]["kind"]], "", caller=current["front"])


def _recent(state: State, _: str) -> State:
    showing = state["os"]["session"]["overlay"] == "recents"
    return session.with_overlay(state, None if showing else "recents")


def _set(state: State, *keys: str, value: Any) -> State:
    changed: State = with_value(state, ("os", *keys), value)
    return changed


def _open_notification(state: State, note_id: str) -> State:
    note = value_at(state["os"]["notifications"], note_id)
    state = _set(state, "notifications", note_id, value=None)
    return session.open_screen(state, installed()[note["app"]], note["screen"], note["subject"])


CONTROLS: dict[str, Callable[[State, str], State]] = {
    **mess.CONTROLS,
    "os:back": _back,
    "os:paste": _paste,
    "os:copy": _copy,
    "os:share": _share,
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
