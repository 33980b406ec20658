"""Playing written moves through the screen."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from farmdesk.actions import Action, parse_action
from farmdesk.errors import FarmDeskError
from farmdesk.screen import Element
from farmdesk.sim.phrases import readings
from farmdesk.tasks.aiming import scroll, touch_point
from farmdesk.tasks.parts import Move, Selector
from farmdesk.tasks.placeholders import each_of, fill_text

# A real app may still be loading.
_WAITS = 2
WAYS_PAST = ("os_allow", "os_skip", "os_retry")
"""The ids of the controls that get past a simulator's mess."""
_PULL_DOWN = Action("swipe", 500, 5, 500, 600)


class ElementMissing(FarmDeskError):
    pass


def matching(selector: Selector, values: Mapping[str, Any], elements: Sequence[Element]) -> list[int]:
    """The places of the elements that a selector fits, those that take a touch first."""
    wanted = [
        (key, fill_text(value, values) if isinstance(value, str) else value)
        for key, value in selector
        if value is not None and key != "nth"
    ]
    found = [index for index, item in enumerate(elements) if all(_fits(item, *each) for each in wanted)]
    found.sort(key=lambda index: not elements[index].clickable)
    return found[selector.nth - 1 : selector.nth] if selector.nth else found


def _fits(element: Element, key: str, wanted: Any) -> bool:
    """A phrase of the simulator's English also fits its Chinese."""
    if key == "has":
        words = f"{element.text}\n{element.detail}"
        return any(each in words for each in readings(wanted, "en" if words.isascii() else "zh"))
    found = getattr(element, key)
    return bool(found == wanted or (isinstance(found, str) and not found.isascii() and found in readings(wanted, "zh")))


def unrolled(moves: Sequence[Move], values: Mapping[str, Any]) -> Iterator[tuple[Move, Mapping[str, Any]]]:
    for move in moves:
        for each in each_of(move.for_each, values):
            yield from unrolled(move.do, each) if move.do else [(move, each)]


def _way_past(elements: Sequence[Element]) -> Action | None:
    """Past a simulator's prompt, advert, or slow or failed screen."""
    for element in elements:
        if element.id == "os_loading":
            return Action("wait", seconds=4)
        if element.id in WAYS_PAST:
            return _banner(elements) or Action("tap", *element.centre)
    return None


def _banner(elements: Sequence[Element]) -> Action | None:
    """Swipes away a simulator's notification."""
    y = next((element.centre[1] for element in elements if element.id == "os_heads_up"), None)
    return None if y is None else Action("swipe", 300, y, 900, y)


class Playback:
    def __init__(self, moves: Sequence[Move], values: Mapping[str, Any]) -> None:
        self._moves = list(unrolled(moves, values))[::-1]
        self._down = True
        self._waits = 0
        self._scrolled_from: object = None

    def next_action(self, elements: Sequence[Element]) -> Action | None:
        """None once every move is made. Raises `ElementMissing` after looking through the whole list."""
        if not self._moves:
            return _way_past(elements)
        move, values = self._moves[-1]
        if way := _way_past(elements):
            return way
        if selector := move.tap or move.long_press or move.see:
            found = [index for index in matching(selector, values, elements) if elements[index].id != "os_heads_up"]
            if found and (move.see or (move.turn and elements[found[0]].checked == (move.turn == "on"))):
                self._advance()
                return self.next_action(elements)
            points = (touch_point(elements, index) for index in found)
            if not (point := next(filter(None, points), None)):
                return _banner(elements) or self._search(selector, values, elements)
            action = Action(move.kind, *point)
        elif move.action:
            action = parse_action(
                {
                    key: fill_text(value, values) if isinstance(value, str) else value
                    for key, value in move.action.items()
                }
            )
        elif move.press == "shade":
            action = _PULL_DOWN
        elif move.open_app:
            action = Action("open_app", app=fill_text(move.open_app, values))
        else:
            action = Action(move.press) if move.press else Action("type", text=fill_text(move.type or "", values))
        self._advance()
        return action

    def _advance(self) -> None:
        self._moves.pop()
        self._down, self._scrolled_from, self._waits = True, None, 0

    def _search(self, selector: Selector, values: Mapping[str, Any], elements: Sequence[Element]) -> Action:
        """Scroll down to the list's end, then up to its start, then wait a little."""
        # A clock or a progress bar changes by itself, and a toast goes.
        places = [(each.bounds, re.sub(r"\d+:\d\d|\d+%", "", each.text)) for each in elements if each.id != "toast"]
        at_end = places == self._scrolled_from
        action = scroll(elements, down=self._down and not at_end)
        if action is None or (at_end and not self._down):
            if self._waits < _WAITS:
                self._waits += 1
                return Action("wait", seconds=1)
            raise ElementMissing(f"no element with {fill_text(str(selector), values)} is on the screen")
        self._down, self._scrolled_from = self._down and not at_end, places
        return action
