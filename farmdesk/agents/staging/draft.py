"""Working out an episode's actions beforehand, on forks of its simulator."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

from farmdesk.actions import Action
from farmdesk.screen import Element
from farmdesk.sim import Simulator
from farmdesk.sim.state import lasting_changes
from farmdesk.tasks.aiming import touch_point
from farmdesk.tasks.parts import Move
from farmdesk.tasks.playback import Playback


class Unfit(Exception):
    """This try cannot give the wanted kind of episode."""


class Draft:
    """Some actions, and the phone that they lead to. Never changed: each further action gives a new draft."""

    def __init__(self, simulator: Simulator, budget: int) -> None:
        self.actions: tuple[Action, ...] = ()
        self.elements = simulator.screen().elements
        self._simulator = simulator.fork()
        self._budget = budget

    @property
    def focused(self) -> Element | None:
        return next((element for element in self.elements if element.focused), None)

    def then(self, *actions: Action) -> Self:
        # The last step is kept for `complete`.
        if len(self.actions) + len(actions) >= self._budget:
            raise Unfit
        after = copy.copy(self)
        after.actions, after._simulator = self.actions + actions, self._simulator.fork()
        try:
            for action in actions:
                after._simulator.step(action)
            after.elements = after._simulator.screen().elements
        # An app may raise anything on data that a task gave it, on a screen that the solution never opens.
        except Exception as error:
            raise Unfit from error
        return after

    def following(self, moves: Iterable[Move], values: Mapping[str, Any]) -> Self:
        playback, draft = Playback(tuple(moves), values), self
        while action := playback.next_action(draft.elements):
            draft = draft.then(action)
        return draft

    def taps(self) -> Iterator[tuple[Element, Action]]:
        """Each control that can be touched."""
        for index, element in enumerate(self.elements):
            if element.clickable and (point := touch_point(self.elements, index)):
                yield element, Action("tap", *point)

    def keeps(self, earlier: "Draft") -> bool:
        """Whether a user would find nothing changed since then."""
        return not lasting_changes(earlier._simulator.snapshot(), self._simulator.snapshot())

    def is_back_at(self, earlier: "Draft") -> bool:
        return self.elements == earlier.elements and self.keeps(earlier)
