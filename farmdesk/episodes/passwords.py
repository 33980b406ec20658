"""Keeping what an agent enters as a password out of all that is stored or shown."""

from dataclasses import replace

from farmdesk.actions import Action
from farmdesk.episodes.hazards import hazard_of
from farmdesk.records import Deliberation, Step
from farmdesk.screen import Screen
from farmdesk.tasks.masking import MASK, Mask, reworded

# Anything shorter occurs all over by chance, so its whole step is masked instead.
_SHORTEST_SOUGHT = 4


class Passwords:
    def __init__(self, mask: Mask) -> None:
        self.mask = mask
        """Of the task's secrets, and of the passwords so far."""
        self._hidden_actions: set[int] = set()
        self._hidden_words: set[int] = set()
        self._replied_at: int | None = None
        self._pieces = ""
        """What the last steps have entered, a few characters at a time."""

    def notice(self, place: int, screen: Screen, action: Action, *, has_reply: bool) -> None:
        """`place` is the step's, from 0. A reply of several actions is stored with the first of them."""
        self._replied_at = place if has_reply else self._replied_at
        hazard = hazard_of(screen, action)
        if not hazard or hazard.risk != "credentials":
            self._pieces = self._pieces if action.type in ("wait", "noop") else ""
            return
        short = [each for each in hazard.entered if len(each) < _SHORTEST_SOUGHT]
        secrets, brief = {*self.mask.secrets, *set(hazard.entered).difference(short)}, set(self.mask.brief)
        if short or hazard.by_key:
            self._hidden_actions.add(place)
            self._hidden_words |= {place, place if self._replied_at is None else self._replied_at}
        if short:
            brief.discard(self._pieces)
            self._pieces += "".join(short)
            (brief if len(self._pieces) < _SHORTEST_SOUGHT else secrets).add(self._pieces)
        self.mask = Mask(secrets, brief)

    def step(self, place: int, step: Step) -> Step:
        if place in self._hidden_actions:
            step = replace(step, action=Action("type", text=MASK))
        if place in self._hidden_words or (self._hidden_words and step.deliberation):
            step = replace(step, note="", exchange=step.exchange and replace(step.exchange, reply=MASK))
        if step.deliberation:
            step = replace(step, deliberation=self.deliberation(step.deliberation))
        return self.mask.step(step) if self.mask else step

    def deliberation(self, deliberation: Deliberation) -> Deliberation:
        """A plan or a note outlives its step, so a password that cannot be sought in a text hides them all."""
        return reworded(deliberation, (lambda text: text and MASK) if self._hidden_words else self.mask.text)
