"""Credit for nearing the goal's screen, from the simulator's navigation graph."""

from collections.abc import Sequence

from farmdesk.sim.graph import distances_to
from farmdesk.sim.paths import State
from farmdesk.sim.session import screen_name


class Shaping:
    """Pays only for a new best distance, so a circuit earns nothing. Each leg of a route earns a share of `total`."""

    def __init__(self, route: Sequence[str], start: State, total: float) -> None:
        self._ahead = list(route)
        self._share = total / len(route)
        self._begin_leg(screen_name(start))

    def _begin_leg(self, screen: str) -> None:
        self._distances = distances_to(self._ahead.pop(0))
        self._best = self._distances.get(screen, 0)
        self._rate = self._share / self._best if self._best else 0.0

    def credit(self, state: State) -> float:
        screen = screen_name(state)
        gained = max(0, self._best - self._distances.get(screen, self._best))
        credit, self._best = gained * self._rate, self._best - gained
        if not self._best and self._ahead:
            self._begin_leg(screen)
        return credit
