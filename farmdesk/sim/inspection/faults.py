"""What is wrong with an app: in its navigation, and on its screens."""

from collections.abc import Iterable, Iterator

from farmdesk.conditions import Conditions
from farmdesk.sim.apps import installed
from farmdesk.sim.graph import distances_to
from farmdesk.sim.inspection.proofread import misprints
from farmdesk.sim.inspection.walk import Walk, example_of, walk
from farmdesk.sim.navigation import App
from farmdesk.sim.session import LAUNCHER
from farmdesk.sim.state import new_state

# The roomiest and the most cramped, in both languages and themes.
_TRIED = (
    (Conditions(theme="light"), 2400),
    (Conditions(theme="dark", font="largest"), 576),
    (Conditions(theme="light", font="largest", language="zh"), 2400),
    (Conditions(theme="dark", language="zh"), 800),
)
_VISITS_READ = 3


def faults_of(app: App, seeds: Iterable[int] = range(4)) -> list[str]:
    """Each seed is walked under the next of the conditions."""
    walks: list[Walk] = []
    faults: dict[str, str] = {}
    for seed in seeds:
        conditions, height = _TRIED[seed % len(_TRIED)]
        walks.append(walk(app, example_of(app, new_state(seed, conditions))))
        for screen, visits in walks[-1].visits.items():
            for visit in visits[:_VISITS_READ] + visits[_VISITS_READ:][-1:]:
                for misprint in misprints(visit.state, height):
                    faults.setdefault(f"{app.name}/{screen}: {misprint}", f" ({conditions}, seed {seed})")
    return [*navigation_faults(app, walks), *map("".join, faults.items())]


def navigation_faults(app: App, walks: list[Walk]) -> Iterator[str]:
    entrances = {edge.to for other in installed().values() for edge in other.edges}
    for edge in app.edges:
        other, _, screen = (edge.to or "").partition("/")
        if screen and (other not in installed() or screen not in installed()[other].views):
            yield f"{app.name}/{edge.source}: the edge {edge.name} leads to {edge.to}, which does not exist"
    for screen, edges in app.edges_from.items():
        name, offered = f"{app.name}/{screen}", {event for each in walks for event in each.offered.get(screen, ())}
        if LAUNCHER not in distances_to(name):
            yield f"{name} is unreachable: no edge leads to it"
        elif not any(each.visits.get(screen) for each in walks):
            if name not in entrances:
                yield f"{name} was never reached; do its guards need an example?"
        else:
            exits = {"os:up", "os:cancel", *(event for event, alike in edges.items() if any(edge.to for edge in alike))}
            if screen != app.home and not offered & exits:
                yield f"{name} is a dead end: nothing on it leads anywhere"
            for event in sorted(offered - edges.keys()):
                if not event.startswith("os:"):
                    yield f"{name}: a control sends {event}, for which there is no edge"
