"""What interrupts a real phone's user: prompts, adverts, notifications, slow screens and failed requests.

None of it changes an app's data, so a task is as solvable with it as without.
"""

from collections.abc import Callable

from farmdesk.sim import session
from farmdesk.sim.apps import installed
from farmdesk.sim.layout import Event
from farmdesk.sim.look import looking, tr
from farmdesk.sim.luck import is_offline, roll, strikes
from farmdesk.sim.navigation import App, Context, Record
from farmdesk.sim.paths import State, with_value
from farmdesk.sim.phrases import look_of

_SPLASH, _ADVERT, _UNREACHABLE, _SLOW, _ALERT = 0.5, 0.06, 0.06, 0.25, 0.05
_SPLASH_S, _HEADS_UP_S, _SLOWEST_S = 5, 5, 4
_PASSING = ("toast", "heads_up", "interruption")


def aftermath(before: State, state: State) -> State:
    """Once an action is done and the clock has moved: what has run out goes, and something new may come."""
    now, current = state["os"]["time"], state["os"]["session"]
    if over := [name for name in _PASSING if current[name] and 0 < current[name]["until"] < now]:
        state = session.with_session(state, **dict.fromkeys(over))
    if not state["os"]["mess"]:
        return state
    current, shown = state["os"]["session"], session.front(state)
    if shown and not current["overlay"] and not current["interruption"]:
        state = session.with_session(state, interruption=_interruption(before, state, *shown))
    return _alerted(state) if strikes(state, "notifications", _ALERT) else state


def _interruption(before: State, state: State, app: App, stack: list[Record]) -> Record | None:
    view, now = app.views[stack[-1]["screen"]], state["os"]["time"]
    earlier = before["os"]["session"]["stacks"].get(app.name)
    is_new = not any((frame["screen"], frame["subject"]) == _place(stack) for frame in earlier or ())
    if app.online and is_new and not view.floats:
        if strikes(state, "adverts", _ADVERT if earlier else _SPLASH):
            advert = int(roll(state, "advert") * len(state["world"]["adverts"]))
            return {
                "kind": "advert" if earlier else "splash",
                "until": 0 if earlier else now + _SPLASH_S,
                "advert": advert,
            }
        if strikes(state, "failures", _UNREACHABLE):
            return {"kind": "unreachable", "until": 0}
        if strikes(state, "delays", _SLOW):
            return {"kind": "loading", "until": now + 1 + int(roll(state, "delay") * _SLOWEST_S)}
    if "permissions" not in state["os"]["mess"]:
        return None
    for permission in filter(None, (view.permission, "notifications" if app.alerts else None)):
        allowed = state["os"]["permissions"].get(f"{app.name}/{permission}")
        if allowed is None or (not allowed and is_new and permission == view.permission):
            return {"kind": "permission", "until": 0, "permission": permission}
    return None


def _place(stack: list[Record]) -> tuple[str, str]:
    return stack[-1]["screen"], stack[-1]["subject"]


def _alerted(state: State) -> State:
    system = state["os"]
    senders = [
        app
        for app in installed().values()
        if app.alerts and system["permissions"].get(f"{app.name}/notifications", True)
    ]
    if not senders:
        return state
    app = senders[int(roll(state, "sender") * len(senders))]
    context = Context(state, app, {"form": {}, "subject": ""})
    with looking(look_of(state, app.name)):
        title, text = app.alerts[int(roll(state, "alert") * len(app.alerts))]
        context.notify(tr(title), tr(text), app.home)
    if system["settings"]["do_not_disturb"]:
        return context.state
    heads_up = {"id": context.state["os"]["notifications"][0]["id"], "until": system["time"] + _HEADS_UP_S}
    return session.with_session(context.state, heads_up=heads_up)


def go_back(state: State) -> State:
    """Back, while an interruption shows."""
    kind = state["os"]["session"]["interruption"]["kind"]
    if kind == "permission":
        return _answer(state, "deny")
    return session.close_screen(state) if kind in ("loading", "unreachable") else _dismiss(state)


def _dismiss(state: State, _: str = "") -> State:
    return session.with_session(state, interruption=None)


def _answer(state: State, answer: str) -> State:
    """A screen that is denied what it needs closes, and asks again when it is next opened."""
    current = state["os"]["session"]
    permission, stack = current["interruption"]["permission"], current["stacks"][current["front"]]
    state = _dismiss(with_value(state, ("os", "permissions", f"{current['front']}/{permission}"), answer == "allow"))
    must_close = answer == "deny" and permission != "notifications" and len(stack) > 1
    return session.close_screen(state) if must_close else state


def _retry(state: State, _: str) -> State:
    if event := state["os"]["session"]["interruption"].get("event"):
        return session.follow(_dismiss(state), Event(*event))
    return state if is_offline(state) else _dismiss(state)


def _open_advert(state: State, _: str) -> State:
    advert = state["os"]["session"]["interruption"]
    return session.with_session(state, interruption=advert | {"kind": "landing", "until": 0})


CONTROLS: dict[str, Callable[[State, str], State]] = {
    "os:permission": _answer,
    "os:retry": _retry,
    "os:skip": _dismiss,
    "os:advert": _open_advert,
    "os:hide": lambda state, _: session.with_session(state, heads_up=None),
}
