"""Playing written moves through the screen."""

from collections.abc import Mapping, Sequence
from typing import Any

from farmdesk.actions import Action, parse_action
from farmdesk.errors import FarmDeskError
from farmdesk.screen import Element
from farmdesk.tasks.aiming import scroll, touch_point
from farmdesk.tasks.parts import Move, Selector
from farmdesk.tasks.placeholders import fill_text

# A real app may still be loading.
_WAITS = 2


class ElementMissing(FarmDeskError):
    pass


def matching(selector: Selector, values: Mapping[str, Any], elements: Sequence[Element]) -> list[int]:
    """The places of the elements that a selector fits, those that take a touch first."""
    wanted = {
        key: fill_text(value, values) if isinstance(value, str) else value
        for key, value in selector
        if value is not None and key != "nth"
    }
    found = [index for index, item in enumerate(elements) if all(getattr(item, key) == wanted[key] for key in wanted)]
    found.sort(key=lambda index: not elements[index].clickable)
    return found[selector.nth - 1 : selector.nth] if selector.nth else found


class Playback:
    def __init__(self, moves: Sequence[Move], values: Mapping[str, Any]) -> None:
        self._moves = list(reversed(moves))
        self._values = values
        self._down = True
        self._waits = 0
        self._scrolled_from: Sequence[Element] | None = None

    def next_action(self, elements: Sequence[Element]) -> Action | None:
        """None once every move is made. Raises `ElementMissing` after looking through the whole list."""
        if not self._moves:
            return None
        move = self._moves[-1]
        if selector := move.tap or move.long_press:
            found = matching(selector, self._values, elements)
            if move.turn and found and elements[found[0]].checked == (move.turn == "on"):
                self._advance()
                return self.next_action(elements)
            points = (touch_point(elements, index) for index in found)
            if not (point := next(filter(None, points), None)):
                return self._search(selector, elements)
            action = Action(move.kind, *point)
        elif move.action:
            action = parse_action(
                {
                    key: fill_text(value, self._values) if isinstance(value, str) else value
                    for key, value in move.action.items()
                }
            )
        elif move.open_app:
            action = Action("open_app", app=fill_text(move.open_app, self._values))
        else:
            action = Action(move.press) if move.press else Action("type", text=fill_text(move.type or "", self._values))
        self._advance()
        return action

    def _advance(self) -> None:
        self._moves.pop()
        self._down, self._scrolled_from, self._waits = True, None, 0

    def _search(self, selector: Selector, elements: Sequence[Element]) -> Action:
        """Scroll down to the list's end, then up to its start, then wait a little."""
        at_end = elements == self._scrolled_from
        action = scroll(elements, down=self._down and not at_end)
        if action is None or (at_end and not self._down):
            if self._waits < _WAITS:
                self._waits += 1
                return Action("wait", seconds=1)
            raise ElementMissing(f"no element with {fill_text(str(selector), self._values)} is on the screen")
        self._down, self._scrolled_from = self._down and not at_end, elements
        return action
