"""Credit for nearing the goal's screen, from the simulator's navigation graph."""

from farmdesk.sim.graph import distances_to
from farmdesk.sim.paths import State
from farmdesk.sim.session import screen_name


class Shaping:
    """Pays only for a new best distance, so a circuit earns nothing and the whole way earns `total`."""

    def __init__(self, goal_screen: str, start: State, total: float) -> None:
        self._distances = distances_to(goal_screen)
        self._best = self._distances.get(screen_name(start), 0)
        self._rate = total / self._best if self._best else 0.0

    def credit(self, state: State) -> float:
        gained = max(0, self._best - self._distances.get(screen_name(state), self._best))
        self._best -= gained
        return gained * self._rate
