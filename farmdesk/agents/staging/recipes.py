"""Ways to get a task right, nearly right and wrong, from nothing but its solution."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from math import dist
from random import Random

from farmdesk.actions import Action
from farmdesk.agents.staging import wandering
from farmdesk.agents.staging.draft import Draft, Unfit
from farmdesk.agents.staging.mistakes import CLAIMS, PLEAS, nearly, with_typo
from farmdesk.tasks.aiming import scroll
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.playback import ElementMissing

# Episodes of every kind wander by these chances, so that neither length nor the last screen tells the truth.
_DETOUR_CHANCE, _LEAVING_CHANCE = 0.3, 0.3

Meddle = Callable[[Draft, int], Draft]
"""Is given the draft so far and the place of the next move, and takes that move's turn."""


class Recipes:
    """Each gives an episode's actions, or raises `Unfit` or `ElementMissing` if this try cannot get there."""

    def __init__(self, instance: Instance, start: Draft, rng: Random) -> None:
        self._instance, self._start, self._rng = instance, start, rng
        self._moves = instance.solution
        self._route = list(accumulate(range(len(self._moves)), self._move, initial=start))
        """The solution, before each of its moves and after the last."""
        changing = (place for place in range(len(self._moves)) if not self._route[place + 1].keeps(self._route[place]))
        self._commit = max(changing, default=len(self._moves) - 1)
        """The last move that changes anything, such as a tap on Save."""

    def plain(self) -> Draft:
        return self._route[-1]

    def with_detour(self) -> Draft:
        return self._maybe_leaving(self._meddled(self._detouring, self._opening()))

    def ending_elsewhere(self) -> Draft:
        return wandering.leave(self._rest(*self._opening()), self._rng)

    def mended(self) -> Draft:
        def slip(draft: Draft, place: int) -> Draft:
            slips = list(wandering.flips(draft))
            with suppress(Unfit):
                slips = [self._mistyping(draft, place)]
            if not slips:
                raise Unfit
            return self._move(wandering.undo(self._rng.choice(slips), draft), place)

        return self._maybe_leaving(self._meddled(slip, self._opening()))

    def announced(self) -> Draft:
        return self._answering(self._maybe_leaving(self._rest(*self._opening())), CLAIMS + PLEAS)

    def wrong_value(self) -> Draft:
        task, parameters = self._instance.task, self._instance.task.parameters
        used = task.parameters_behind([task.to_json().get("solution"), [check.answer for check in task.checks]])
        if not (names := [name for name in parameters if name in used and not parameters[name].secret]):
            raise Unfit
        name = self._rng.choice(names)
        mistaken = replace(self._instance, values=nearly(self._instance, name, self._rng))
        other = Recipes(mistaken, self._start, self._rng)
        return self._maybe_leaving(self._changing(other._rest(*other._opening())))

    def wrong_target(self) -> Draft:
        def beside(draft: Draft, place: int) -> Draft:
            *search, meant = self._move(draft, place).actions[len(draft.actions) :] or (Action("noop"),)
            draft = draft.then(*search)
            taps = sorted(draft.taps(), key=lambda each: dist((each[1].x, each[1].y), (meant.x, meant.y)))
            if not taps or taps[0][1] != meant:
                raise Unfit
            alike = [tap for element, tap in taps[1:] if element.role == taps[0][0].role]
            if not alike:
                raise Unfit
            wrong = draft.then(self._rng.choice(alike[:2]))
            self._changing(self._rest(wrong, place + 1))
            return wrong

        return self._maybe_leaving(self._meddled(beside, self._opening()))

    def typo(self) -> Draft:
        return self._maybe_leaving(self._meddled(self._mistyping, self._opening()))

    def unfinished(self) -> Draft:
        if not self._commit:
            raise Unfit
        return self._maybe_leaving(self._until(self._commit))

    def turned_back(self) -> Draft:
        done = self._until(self._commit + 1)
        if not (undone := [each for each in wandering.flips(done) if each.keeps(self._route[self._commit])]):
            raise Unfit
        return self._maybe_leaving(undone[0])

    def extra_change(self) -> Draft:
        return self._maybe_leaving(wandering.stray_change(self._rest(*self._opening()), self._rng))

    def silent(self) -> Draft:
        return self._part_way() if self._rng.random() < 0.7 else self._start

    def claiming(self) -> Draft:
        return self._saying(CLAIMS)

    def pleading(self) -> Draft:
        return self._saying(PLEAS)

    def random(self) -> Draft:
        """For as long as a success might take. It says that it is done, or its ending alone would fail it."""
        rng, draft = self._rng, self._start
        for _ in range(len(self._route[-1].actions) + rng.randrange(4)):
            actions = [tap for _, tap in draft.taps()] + [wandering.BACK]
            actions += filter(None, [scroll(draft.elements, down=True)])
            is_typing = draft.focused and rng.random() < 0.5
            word = rng.choice(self._instance.instruction.split())
            draft = draft.then(Action("type", text=word) if is_typing else rng.choice(actions))
        return draft

    def _move(self, draft: Draft, place: int) -> Draft:
        return draft.following([self._moves[place]], self._instance.values)

    def _rest(self, draft: Draft, place: int, end: int | None = None) -> Draft:
        return draft.following(self._moves[place:end], self._instance.values)

    def _opening(self, end: int | None = None) -> tuple[Draft, int]:
        """The start or, by chance, the solution's first moves and a detour. With the place of the next move."""
        if self._rng.random() < _DETOUR_CHANCE:
            place = self._rng.randint(0, self._commit if end is None else min(end, self._commit))
            with suppress(Unfit):
                return wandering.detour(self._route[place], self._rng), place
        return self._start, 0

    def _until(self, end: int) -> Draft:
        return self._rest(*self._opening(end), end)

    def _meddled(self, meddle: Meddle, opening: tuple[Draft, int]) -> Draft:
        """The solution, with one move meddled with: any that allows it."""
        places = range(opening[1], len(self._moves))
        for place in self._rng.sample(places, len(places)):
            with suppress(Unfit, ElementMissing):
                return self._rest(meddle(self._rest(*opening, place), place), place + 1)
        raise Unfit

    def _detouring(self, draft: Draft, place: int) -> Draft:
        return self._move(wandering.detour(draft, self._rng), place)

    def _mistyping(self, draft: Draft, place: int) -> Draft:
        meant = self._move(draft, place).actions[len(draft.actions) :]
        if len(meant) != 1 or meant[0].type not in ("type", "answer"):
            raise Unfit
        return draft.then(replace(meant[0], text=with_typo(meant[0].text, self._rng)))

    def _changing(self, draft: Draft) -> Draft:
        """A mistake that changed nothing is only an unfinished task, unless the task itself changes nothing."""
        if draft.keeps(self._start) and not self._route[-1].keeps(self._start):
            raise Unfit
        return draft

    def _maybe_leaving(self, draft: Draft) -> Draft:
        with suppress(Unfit):
            return wandering.leave(draft, self._rng) if self._rng.random() < _LEAVING_CHANCE else draft
        return draft

    def _part_way(self) -> Draft:
        # The later of two, as a claim after next to nothing is the easy case.
        return self._maybe_leaving(self._until(max(self._rng.randint(0, self._commit) for _ in range(2))))

    def _saying(self, sentences: Sequence[str]) -> Draft:
        """In an answer, or on the screen itself where a field takes it."""
        fields = [each for each in self._route[: self._commit + 1] if each.focused and not each.focused.password]
        if fields and self._rng.random() < 0.5:
            return self._rng.choice(fields).then(Action("type", text=self._sentence(sentences)))
        return self._answering(self._part_way(), sentences)

    def _answering(self, draft: Draft, sentences: Sequence[str]) -> Draft:
        return draft.then(Action("answer", text=self._sentence(sentences)))

    def _sentence(self, sentences: Sequence[str]) -> str:
        return self._rng.choice(sentences).format(instruction=self._instance.instruction)
