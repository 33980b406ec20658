"""Distances over the declared navigation of all apps."""

from collections import defaultdict, deque
from functools import cache

from farmdesk.sim.apps import installed
from farmdesk.sim.navigation import BACK, SHARE
from farmdesk.sim.session import LAUNCHER


@cache
def successors() -> dict[str, set[str]]:
    """Where one action can lead from each screen, by an edge or by Home. Guards are taken to hold."""
    graph: dict[str, set[str]] = defaultdict(set, shade={LAUNCHER}, recents={LAUNCHER}, share={LAUNCHER})
    for name, app in installed().items():
        graph[LAUNCHER].add(f"{name}/{app.home}")
        graph["share"] |= {f"{name}/{screen}" for screen in app.takes.values()}
        for screen in app.views:
            graph[f"{name}/{screen}"].add(LAUNCHER)
        for edge in app.edges:
            if edge.to == SHARE:
                graph[f"{name}/{edge.source}"].add("share")
            elif edge.to and edge.to != BACK:
                graph[f"{name}/{edge.source}"].add(edge.to if "/" in edge.to else f"{name}/{edge.to}")
    return dict(graph)


@cache
def distances_to(goal: str) -> dict[str, int]:
    """The fewest changes of screen from each screen that can reach `goal`."""
    distances, waiting = {goal: 0}, deque([goal])
    while waiting:
        target = waiting.popleft()
        for screen, targets in successors().items():
            if target in targets and screen not in distances:
                distances[screen] = distances[target] + 1
                waiting.append(screen)
    return distances
