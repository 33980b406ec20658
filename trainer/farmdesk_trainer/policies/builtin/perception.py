"""Between the phone and the network: screens and history become arrays, and sampled ids become actions.

The first id is one of `KINDS`, or else a touch of an element. To type, a second id picks the text: one that was seen
earlier in the episode, or else a span of the instruction.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from farmdesk.actions import SCALE, Action
from farmdesk.screen import Element, Screen
from farmdesk.tasks.aiming import scroll, touch_point
from farmdesk_trainer.policies.builtin.words import Instruction, shape_of, word_id, words_of

KINDS = ("complete", "type", "enter", "back", "home", "scroll down", "scroll up")
TYPE = KINDS.index("type")
TOUCHES = ("tap", "long_press")
MOST_ELEMENTS = 96
MOST_SEEN = 12
LONGEST_SPAN = 12
HISTORY = 12
ELEMENT_FACTS = 11
_WORDS_READ = 3


class Observation(NamedTuple):
    instruction: Instruction
    element_ids: NDArray[np.int64]
    """By element: hashes of its id, role and words, and last the instruction's tokens that it shows, as bits."""
    element_facts: NDArray[np.float32]
    """By element. The first says whether it takes a touch, and the second whether it has the focus."""
    context: list[int]
    """Hashes of the app, of the last action and what came of it, and of the actions before."""
    marks: tuple[int, int]
    """The instruction's tokens that have been typed, and those that a touched element showed, as bits."""
    allowed: list[bool]
    """By kind."""
    seen: list[tuple[int, int, int]]
    """By text that could be typed: hashes of where it stood, of its shape and of whether it is the latest there."""


class BuiltInPerception:
    def __init__(self, instruction: str) -> None:
        self._instruction = Instruction(instruction)
        self._elements: tuple[Element, ...] = ()
        self._rows: dict[Element, tuple[tuple[int, ...], tuple[float, ...]]] = {}
        self._history: list[str] = []
        self._touched: set[tuple[str, str, str]] = set()
        self._seen: dict[str, str] = {}
        self._typed = self._matched = 0
        self._futile: set[int] = set()
        """First ids that were tried on this very screen and changed nothing. They are not offered again."""

    def observe(self, screen: Screen) -> Observation:
        elements = screen.elements[:MOST_ELEMENTS]
        changed, self._elements = elements != self._elements, elements
        if changed:
            self._futile.clear()
        for element in elements:
            if element.role == "text" and element.text:
                self._seen.pop(element.id, None)
                self._seen[element.id] = element.text
        while len(self._seen) > MOST_SEEN:
            del self._seen[next(iter(self._seen))]
        rows = [self._row(element) for element in elements or (Element("", "text", (0, 0, 0, 0)),)]
        typing = any(element.focused and element.role == "field" for element in elements)
        scrolls = any(element.role == "list" for element in elements)
        last = self._history[-1] if self._history else "start"
        context = [
            screen.package,
            f"last {last}",
            f"changed {changed} {last[:4]}",
            *dict.fromkeys(self._history[-HISTORY:]),
        ]
        shown = {element.id for element in elements} if typing else ()
        facts = np.array([facts for _, facts in rows], np.float32)
        allowed = [True, typing, typing, True, True, scrolls, scrolls]
        for choice in self._futile:
            if choice < len(KINDS):
                allowed[choice] = False
            else:
                facts[(choice - len(KINDS)) // len(TOUCHES), 0] = 0
        return Observation(
            self._instruction,
            np.array([ids for ids, _ in rows], np.int64),
            facts,
            [word_id(name) for name in context] + [0] * (3 + HISTORY - len(context)),
            (self._typed, self._matched),
            allowed,
            [
                (word_id(f"id {name}"), word_id(f"shape {shape_of(text)}"), word_id(f"shown {name in shown}"))
                for name, text in (self._seen.items() if typing else ())
            ],
        )

    def commit(self, ids: tuple[int, ...]) -> Action:
        action = self._action(ids)
        self._futile.add(ids[0])
        if ids[0] >= len(KINDS):
            element = self._elements[(ids[0] - len(KINDS)) // len(TOUCHES)]
            self._history.append(f"{action.type} {element.id} {element.text if element.id == 'app_icon' else ''}")
            self._matched |= self._row(element)[0][-1]
            self._touched.add((element.id, element.text, element.detail))
            del self._rows[element]
        elif ids[0] == TYPE:
            self._history.append(f"type {next(element.id for element in self._elements if element.focused)}")
            self._typed |= self._instruction.occurrence(action.text)
        else:
            self._history.append(KINDS[ids[0]])
        return action

    def ids_of(self, action: Action) -> tuple[int, ...] | None:
        candidates: list[tuple[int, ...]]
        if action.type == "type":
            count = len(self._instruction.words)
            spans = (
                MOST_SEEN + first * LONGEST_SPAN + more
                for first in range(count)
                for more in range(min(LONGEST_SPAN, count - first))
            )
            typing = any(element.focused and element.role == "field" for element in self._elements)
            candidates = [(TYPE, text) for text in (*spans, *range(len(self._seen))) if typing]
        else:
            candidates = [(kind,) for kind in range(len(KINDS)) if kind != TYPE]
            candidates += [
                (len(KINDS) + index * len(TOUCHES) + touch,)
                for index, element in enumerate(self._elements)
                for touch in range(len(TOUCHES))
                if element.clickable
            ]
        return next((ids for ids in candidates if self._action(ids) == action), None)

    def _action(self, ids: tuple[int, ...]) -> Action:
        if ids[0] >= len(KINDS):
            index, touch = divmod(ids[0] - len(KINDS), len(TOUCHES))
            return Action(TOUCHES[touch], *(touch_point(self._elements, index) or self._elements[index].centre))
        if ids[0] == TYPE:
            if ids[1] < MOST_SEEN:
                return Action("type", text=list(self._seen.values())[ids[1]])
            first, more = divmod(ids[1] - MOST_SEEN, LONGEST_SPAN)
            return Action("type", text=self._instruction.span(first, first + more))
        kind = KINDS[ids[0]]
        if kind.startswith("scroll"):
            return scroll(self._elements, down=kind == "scroll down") or Action("noop")
        return Action(kind)

    def _row(self, element: Element) -> tuple[tuple[int, ...], tuple[float, ...]]:
        if row := self._rows.get(element):
            return row
        instruction = self._instruction
        in_text, in_detail = instruction.occurrence(element.text), instruction.occurrence(element.detail)
        facts = (
            element.clickable,
            element.focused,
            element.checked is True,
            element.checked is False,
            bool(element.text),
            bool(in_text),
            bool(in_detail),
            instruction.overlap(element.text),
            instruction.overlap(element.detail),
            (element.id, element.text, element.detail) in self._touched,
            element.bounds[3] / SCALE,
        )
        ids = _element_ids(element.id, element.role, element.text, element.detail, bool(in_text or in_detail))
        self._rows[element] = (*ids, in_text or in_detail), facts
        return self._rows[element]


@lru_cache(16384)
def _element_ids(name: str, role: str, text: str, detail: str, named: bool) -> tuple[int, ...]:
    words = [] if role == "field" else [word_id(word) for word in words_of(text or detail)[:_WORDS_READ]]
    kind = f"id {name}", f"role {role}", f"state {name} {named} {bool(text)}"
    return (*map(word_id, kind), *words, *[0] * (_WORDS_READ - len(words)))
