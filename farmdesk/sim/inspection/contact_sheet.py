"""Every screen of an app in one picture."""

from PIL import Image, ImageDraw

from farmdesk.conditions import Conditions
from farmdesk.sim import Simulator
from farmdesk.sim.apps import installed
from farmdesk.sim.inspection.walk import example_of, walk
from farmdesk.sim.navigation import App
from farmdesk.sim.paths import State
from farmdesk.sim.session import open_app, with_session
from farmdesk.sim.state import new_state
from farmdesk.sim.typeset import font

_GAP, _CAPTION = 8, 22


def contact_sheet(app: App, conditions: Conditions, seed: int = 0) -> Image.Image:
    visits = walk(app, example_of(app, new_state(seed, conditions))).visits
    shown = [screen for screen in app.views if visits.get(screen)]
    return _laid_out({f"{app.name}/{each}": with_session(visits[each][0].state, toast=None) for each in shown}, 240, 8)


def overview(conditions: Conditions, seed: int = 0) -> Image.Image:
    """The first screen of every app."""
    start = new_state(seed, conditions)
    return _laid_out({name: open_app(example_of(app, start), app) for name, app in installed().items()}, 180, 10)


def _laid_out(states: dict[str, State], width: int, columns: int) -> Image.Image:
    pictures = {screen: Simulator.of(state).picture().image(width) for screen, state in states.items()}
    across, down = width + _GAP, next(iter(pictures.values())).height + _CAPTION + _GAP
    size = across * min(columns, len(pictures)) + _GAP, down * -(-len(pictures) // columns)
    sheet = Image.new("RGB", size, "#6b7078")
    for index, (screen, picture) in enumerate(pictures.items()):
        x, y = _GAP + across * (index % columns), down * (index // columns)
        ImageDraw.Draw(sheet).text((x, y + 3), screen, "white", font("medium", 14))
        sheet.paste(picture, (x, y + _CAPTION))
    return sheet
