"""Using a simulator as a person would."""

from farmdesk.sim.session import screen_name


def find(sim, name):
    return next(item for item in sim.elements() if item.clickable and name in (item.id, item.text, item.detail))


def tap(sim, *names, kind="tap"):
    for name in names:
        x, y = find(sim, name).centre
        sim.step({"type": kind, "x": x, "y": y})


def write(sim, text):
    sim.step({"type": "type", "text": text})


def press(sim, *keys):
    for key in keys:
        sim.step({"type": key})


def swipe(sim, x, y, x2, y2, kind="swipe"):
    sim.step({"type": kind, "x": x, "y": y, "x2": x2, "y2": y2})


def texts(sim, element_id=None):
    return [item.text for item in sim.elements() if element_id in (None, item.id)]


def where(sim):
    return screen_name(sim.snapshot())
