"""A phone made of data and pure functions: `(state, action) -> state`, and `state -> element tree -> pixels`."""

from farmdesk.sim.simulator import Simulator

__all__ = ["Simulator"]
