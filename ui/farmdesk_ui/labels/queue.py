"""Where an operator is in a set, and what they have said. It moves at the key press, and waits for nothing."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from farmdesk.service.labelling.api import Answer, LabelItem
from farmdesk_ui.labels.outbox import Given, Outbox, Seat

_REMEMBERED = 1000
_NOTHING = Answer()


class Queue:
    def __init__(self, seat: Seat, outbox: Outbox) -> None:
        self.seat, self._outbox = seat, outbox
        self.items: list[LabelItem] = []
        self.positions: dict[str, int] = {}
        self.current: str | None = None
        self.saved: dict[str, Answer] = {}
        """What is on disk."""
        self.trail: deque[str] = deque(maxlen=_REMEMBERED)
        self.undoable: deque[tuple[str, Answer]] = deque(maxlen=_REMEMBERED)
        self._given: dict[str, Answer] = {}
        """Since the items were asked for, which makes it newer than they are."""

    def expect_items(self) -> None:
        self._given = {each.item: each.answer for each in self._outbox.waiting if each.seat == self.seat}

    def take(self, items: Sequence[LabelItem], wanted: str | None) -> None:
        self.items = list(items)
        self.positions = {each.item: position for position, each in enumerate(items)}
        newer = {item: self.saved[item] for item in self._given if item in self.saved}
        self.saved = {each.item: each.answer for each in items if each.answer} | newer
        self.trail = deque(filter(self.positions.__contains__, self.trail), _REMEMBERED)
        self.undoable = deque((each for each in self.undoable if each[0] in self.positions), _REMEMBERED)
        if self.current not in self.positions:
            self.current = None
            first = next(chain(self.upcoming(1), self.positions), None)
            self.current = wanted if wanted in self.positions else first

    def answer(self, item: str) -> Answer:
        return self._given.get(item) or self.saved.get(item, _NOTHING)

    def is_saved(self, item: str) -> bool:
        return not any(each.item == item and each.seat == self.seat for each in self._outbox.waiting)

    @property
    def labelled(self) -> int:
        return sum(answer.label is not None for item, answer in self.saved.items() if item in self.positions)

    def upcoming(self, most: int) -> Iterator[str]:
        """The items without a label, from the one after this, and round again."""
        here = self.positions[self.current] if self.current else -1
        later = (self.items[at].item for at in chain(range(here + 1, len(self.items)), range(here)))
        return islice((item for item in later if self.answer(item).label is None), most)

    def beside(self, by: int) -> str | None:
        at = self.positions[self.current] + by if self.current else -1
        return self.items[at].item if 0 <= at < len(self.items) else None

    def go(self, item: str | None) -> None:
        if item and self.current and item != self.current:
            self.trail.append(self.current)
            self.current = item

    def back(self) -> None:
        self.current = self.trail.pop() if self.trail else self.beside(-1) or self.current

    def change(self, item: str, **fields: object) -> None:
        before = self.answer(item)
        if (after := before.model_copy(update=fields)) != before:
            self.undoable.append((item, before))
            self._give(item, after)

    def undo(self) -> None:
        if self.undoable:
            item, before = self.undoable.pop()
            self._give(item, before)
            if self.trail and self.trail[-1] == item:
                self.trail.pop()
            self.current = item

    def withdraw(self, item: str) -> None:
        """The service would not take it."""
        self._given.pop(item, None)

    def _give(self, item: str, answer: Answer) -> None:
        self._given[item] = answer
        self._outbox.put(Given(self.seat, item, answer))
