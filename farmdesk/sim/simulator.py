"""The simulator's public face."""

import copy
import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from PIL import Image

from farmdesk.actions import Action, parse_action
from farmdesk.conditions import TIDY, Conditions
from farmdesk.errors import BadInput
from farmdesk.screen import Element, Screen
from farmdesk.sim import gestures, session
from farmdesk.sim.layout import WIDTH, Node, elements_of
from farmdesk.sim.paint import Drawing
from farmdesk.sim.patching import is_a_screen, patched
from farmdesk.sim.paths import State, with_value
from farmdesk.sim.state import adopted, app_data, new_state
from farmdesk.sim.system.display import compose

LAUNCHER_PACKAGE = "com.android.launcher3"
_OVERLAY_PACKAGES = {"shade": "com.android.systemui", "recents": LAUNCHER_PACKAGE, "share": "android"}


class Simulator:
    """One simulated phone. The same seed and actions always give the same state and pixels."""

    def __init__(self, seed: int = 0, size: tuple[int, int] = (1080, 2400), **conditions: Any) -> None:
        """`conditions` are the fields of `Conditions`, such as `language="zh"` or `mess=["adverts"]`."""
        if not is_a_screen(*size):
            raise BadInput(f"A simulator cannot be {size[0]}x{size[1]}; its height is 1.6 to 2.6 times its width")
        self._size = size
        self._state = new_state(seed, Conditions.of(conditions) if conditions else TIDY)
        self._drawn: tuple[State, Node] | None = None

    @classmethod
    def of(cls, snapshot: State) -> "Simulator":
        """A new phone in a given state."""
        simulator = copy.copy(_blank())
        simulator.restore(snapshot)
        return simulator

    @property
    def size(self) -> tuple[int, int]:
        """In pixels. A state may name a screen of its own."""
        return tuple(self._state["os"]["screen"]) or self._size

    def step(self, action: Action | Mapping[str, Any]) -> None:
        self._state = gestures.after(self._state, parse_action(action), self._tree)

    def elements(self) -> list[Element]:
        return list(elements_of(self._tree(self._state)))

    def screen(self) -> Screen:
        """The elements, with a picture that is painted only if it is asked for."""
        shown = session.front(self._state)
        package = shown[0].package if shown else LAUNCHER_PACKAGE
        if overlay := self._state["os"]["session"]["overlay"]:
            package = _OVERLAY_PACKAGES[overlay]
        return Screen(elements_of(self._tree(self._state)), package, self.picture())

    def screenshot(self) -> Image.Image:
        return self.picture().image()

    @property
    def keyboard_shown(self) -> bool:
        return self._state["os"]["session"]["keyboard"] is not None

    def state(self) -> State:
        """Plain JSON data, and the caller's to change."""
        state: State = json.loads(json.dumps(self._state))
        return state

    def snapshot(self) -> State:
        """The state without a copy. It is shared, so it must not be changed."""
        return self._state

    def restore(self, snapshot: State) -> None:
        self._state = adopted(snapshot)

    def fork(self) -> "Simulator":
        return copy.copy(self)

    def patch(self, values: Mapping[str, Any]) -> None:
        """Set values by path, such as `{"os.settings.wifi": False}`. All or nothing."""
        self._state = session.without_stale_screens(patched(self._state, copy.deepcopy(values)))

    def force_stop(self, app: str) -> None:
        self._state = session.close_app(self._state, app)

    def clear_data(self, app: str) -> None:
        """Stop an app and give it back the data that it came with."""
        system = self._state["os"]
        data = app_data(app, system["seed"], system["time"], system["data_language"], self._state["apps"])
        self._state = with_value(session.close_app(self._state, app), ("apps", app), data)

    def picture(self) -> Drawing:
        settings = self._state["os"]["settings"]
        return Drawing(self._tree(self._state), settings["dark_theme"], self.size, settings["font_scale"])

    def _tree(self, state: State) -> Node:
        if self._drawn is None or self._drawn[0] is not state:
            self._drawn = state, compose(state, WIDTH * self.size[1] / self.size[0])
        return self._drawn[1]


@cache
def _blank() -> Simulator:
    return Simulator()
