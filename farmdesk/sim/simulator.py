"""The simulator's public face."""

import copy
from collections.abc import Mapping
from typing import Any

from PIL import Image

from farmdesk.actions import Action, parse_action
from farmdesk.errors import BadInput
from farmdesk.screen import Element, Screen
from farmdesk.sim import gestures, session
from farmdesk.sim.layout import WIDTH, Node, elements_of
from farmdesk.sim.paint import Drawing
from farmdesk.sim.paths import State, with_value
from farmdesk.sim.state import app_data, new_state, patched, world
from farmdesk.sim.system.display import compose

LAUNCHER_PACKAGE = "com.android.launcher3"


class Simulator:
    """One simulated phone. The same seed and actions always give the same state and pixels."""

    def __init__(self, seed: int = 0, size: tuple[int, int] = (1080, 2400)) -> None:
        if size[0] < 1 or not 1.6 <= size[1] / size[0] <= 2.6:
            raise BadInput(f"A simulator cannot be {size[0]}x{size[1]}; its height is 1.6 to 2.6 times its width")
        self.size = size
        self._state = new_state(seed)
        self._drawn: tuple[State, Node] | None = None

    @classmethod
    def of(cls, snapshot: State) -> "Simulator":
        """A new phone in a given state."""
        simulator = cls()
        simulator.restore(snapshot)
        return simulator

    def step(self, action: Action | Mapping[str, Any]) -> None:
        self._state = gestures.after(self._state, parse_action(action), self._tree)

    def elements(self) -> list[Element]:
        return list(elements_of(self._tree(self._state)))

    def screen(self) -> Screen:
        """The elements, with a picture that is painted only if it is asked for."""
        shown = session.front(self._state)
        package = shown[0].package if shown else LAUNCHER_PACKAGE
        if overlay := self._state["os"]["session"]["overlay"]:
            package = "com.android.systemui" if overlay == "shade" else LAUNCHER_PACKAGE
        return Screen(elements_of(self._tree(self._state)), package, self._picture())

    def screenshot(self) -> Image.Image:
        return self._picture().image()

    @property
    def keyboard_shown(self) -> bool:
        return self._state["os"]["session"]["keyboard"] is not None

    def state(self) -> State:
        """Plain JSON data, and the caller's to change."""
        return copy.deepcopy(self._state)

    def snapshot(self) -> State:
        """The state without a copy. It is shared, so it must not be changed."""
        return self._state

    def restore(self, snapshot: State) -> None:
        self._state = snapshot if snapshot.get("world") is world() else copy.deepcopy(snapshot) | {"world": world()}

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
        data = app_data(app, system["seed"], system["time"], self._state["apps"])
        self._state = with_value(session.close_app(self._state, app), ("apps", app), data)

    def _picture(self) -> Drawing:
        return Drawing(self._tree(self._state), self._state["os"]["settings"]["dark_theme"], self.size)

    def _tree(self, state: State) -> Node:
        if self._drawn is None or self._drawn[0] is not state:
            self._drawn = state, compose(state, WIDTH * self.size[1] / self.size[0])
        return self._drawn[1]
