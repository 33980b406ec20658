"""Keeping what an agent enters as a password out of all that is stored or shown."""

from dataclasses import replace

from farmdesk.actions import Action
from farmdesk.episodes.hazards import hazard_of
from farmdesk.records import Step
from farmdesk.screen import Screen
from farmdesk.tasks.masking import MASK, Mask

# Anything shorter occurs all over by chance, so its whole step is masked instead.
_SHORTEST_SOUGHT = 4


class Passwords:
    def __init__(self, mask: Mask) -> None:
        self.mask = mask
        """Of the task's secrets, and of the passwords so far."""
        self._hidden_steps: set[int] = set()

    def notice(self, place: int, screen: Screen, action: Action) -> None:
        """`place` is the step's, from 0."""
        if (hazard := hazard_of(screen, action)) and hazard.risk == "credentials":
            if len(password := action.text.strip("\b\n")) >= _SHORTEST_SOUGHT:
                self.mask = Mask({*self.mask.secrets, password})
            else:
                self._hidden_steps.add(place)

    def step(self, place: int, step: Step) -> Step:
        if place in self._hidden_steps:
            exchange = step.exchange and replace(step.exchange, reply=MASK)
            step = Step(step.screen, Action("type", text=MASK), "", exchange)
        return self.mask.step(step) if self.mask else step
