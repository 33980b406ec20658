"""Turning "that element" and "scroll" into actions, from the element list alone."""

from collections.abc import Sequence

from farmdesk.actions import Action
from farmdesk.screen import Element


def touch_point(elements: Sequence[Element], index: int) -> tuple[int, int] | None:
    """A point of an element that no later one, such as a floating button, would take. None if it is covered."""
    left, top, right, bottom = elements[index].bounds
    y = (top + bottom) // 2
    covers = [
        other.bounds for other in elements[index + 1 :] if other.clickable and other.bounds[1] <= y <= other.bounds[3]
    ]
    for x in ((left + right) // 2, left + (right - left) // 6):
        if not any(bounds[0] <= x <= bounds[2] for bounds in covers):
            return x, y
    return None


def scroll(elements: Sequence[Element], *, down: bool) -> Action | None:
    """A swipe that moves the screen's list by most of its height. None if nothing scrolls."""
    area = next((element.bounds for element in elements if element.role == "list"), None)
    if area is None:
        return None
    left, top, right, bottom = area
    x, upper, lower = (left + right) // 2, top + (bottom - top) // 10, bottom - (bottom - top) // 10
    return Action("swipe", x, lower, x, upper) if down else Action("swipe", x, upper, x, lower)
