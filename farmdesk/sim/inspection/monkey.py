"""Random use of a phone."""

from random import Random
from typing import Any

from farmdesk.actions import FIELDS, SCALE
from farmdesk.sim import Simulator
from farmdesk.sim.apps import installed

_KINDS = (*FIELDS, *["tap"] * 60, *["type"] * 8, *["swipe"] * 4)
_TEXTS = (
    "7", "12", "0", "-3", "1.5", "1e9", "9" * 30, "a", "password1", "555 0100", "a@example.com", "名前 ✓", "x\n", "\n",
    "\b\b", "w" * 300, "٣", "²", " ", "{x}", "{0", "a.b/c", "a,b=c|d", "12:30", "25:61", "\0",
)  # fmt: skip


def random_action(simulator: Simulator, rng: Random) -> dict[str, Any]:
    """Any of the actions, with touches mostly aimed at a control."""
    kind, controls = rng.choice(_KINDS), [item.centre for item in simulator.elements() if item.clickable]
    x, y, x2, y2 = (rng.randint(0, SCALE) for _ in range(4))
    if controls and rng.random() < 0.9:
        x, y = rng.choice(controls)
    values = {"x": x, "y": y, "x2": x2, "y2": y2, "text": rng.choice(_TEXTS), "seconds": rng.choice((3, 60))}
    values["app"] = rng.choice(list(installed()))
    return {"type": kind} | {name: values[name] for name in FIELDS[kind]}
