"""When the mess of a real phone strikes. It follows from the seed and the clock, so a fork meets the same."""

from farmdesk.conditions import Mess, fraction
from farmdesk.sim.paths import State

_REQUEST_FAILS = 0.2


def roll(state: State, purpose: str) -> float:
    return fraction(state["os"]["seed"], state["os"]["time"], purpose)


def strikes(state: State, mess: Mess, chance: float) -> bool:
    return mess in state["os"]["mess"] and roll(state, mess) < chance


def is_offline(state: State) -> bool:
    settings = state["os"]["settings"]
    return not settings["wifi"] and (settings["airplane_mode"] or not settings["mobile_data"])


def request_fails(state: State) -> bool:
    return is_offline(state) or strikes(state, "failures", _REQUEST_FAILS)
