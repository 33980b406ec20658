"""An app as a map of its screens."""

import io
from collections import defaultdict

from farmdesk.errors import BadInput
from farmdesk.service.simulator.api import AppMap, AppView, ScreenNode
from farmdesk.sim import Simulator
from farmdesk.sim.apps import app_named, installed
from farmdesk.sim.graph import distances_to
from farmdesk.sim.inspection.faults import navigation_faults
from farmdesk.sim.inspection.walk import example_of, walk
from farmdesk.sim.navigation import BACK, SHARE, App
from farmdesk.sim.paths import State
from farmdesk.sim.session import with_session
from farmdesk.tasks.files import built_in_sets, built_in_tasks
from farmdesk.tasks.routes import in_words, moves_along

_THUMBNAIL_WIDTH = 270


def app_views() -> list[AppView]:
    used = [name for task_set in built_in_sets() for task in built_in_tasks(task_set) for name in task.apps]
    return [
        AppView(name=name, label=app.label, icon=app.icon, screens=len(app.views), templates=used.count(name))
        for name, app in sorted(installed().items(), key=lambda pair: pair[1].label)
    ]


def map_of(app: App, start: State) -> AppMap:
    start = example_of(app, start)
    found, nodes = walk(app, start), []
    for screen, view in app.views.items():
        visit, picture, leads = next(iter(found.visits.get(screen, ())), None), io.BytesIO(), defaultdict(list)
        if visit:
            Simulator.of(_calm(visit.state)).picture().image(_THUMBNAIL_WIDTH).save(picture, "JPEG", quality=85)
        for edge in app.edges:
            if edge.source == screen and edge.to not in (None, BACK, screen):
                leads["share" if edge.to == SHARE else edge.to or ""].append(edge.name)
        moves = moves_along(app, start, visit.path) if visit and not visit.shared else None
        node = ScreenNode(
            name=screen,
            kind="dialog" if view.dialog else "sheet" if view.sheet else "page",
            jpeg=picture.getvalue(),
            depth=distances_to(f"{app.name}/{screen}").get(f"{app.name}/{app.home}", 1),
            way=[*map(in_words, moves or ())],
            leads_to=leads,
        )
        nodes.append(node)
    # One phone's data may hide a screen that others show.
    others = [walk(app, example_of(app, Simulator(seed).snapshot())) for seed in (1, 2)] * (
        not all(n.jpeg for n in nodes)
    )
    return AppMap(screens=nodes, faults=list(navigation_faults(app, [found, *others])))


def state_on(screen: str, start: State) -> State:
    name, _, view = screen.partition("/")
    app = app_named(name)
    if not (visits := walk(app, example_of(app, start)).visits.get(view or app.home)):
        raise BadInput(f"No way was found to {screen}; the screens of {app.name} are {', '.join(app.views)}")
    return _calm(visits[0].state)


def _calm(state: State) -> State:
    return with_session(state, toast=None)
