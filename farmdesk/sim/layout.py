"""The element tree. One tree drives hit-testing, the accessibility list and painting.

Lengths are in dp. A screen is `WIDTH` dp wide whatever its pixels. Nodes are immutable, so widgets can be cached.
A colour is `#rrggbb`, or a role in the palette of the nearest node that has a hue.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from farmdesk.actions import SCALE
from farmdesk.screen import Element

WIDTH = 360
_LEAST_VISIBLE = 14


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float
    colour: str
    radius: float = 0
    outline: str = ""


class Text(NamedTuple):
    """One line, centred on `y`. It ends in an ellipsis if it is wider than `room`."""

    x: float
    y: float
    text: str
    size: float = 16
    colour: str = "ink"
    medium: bool = False
    align: Literal["left", "centre", "right"] = "left"
    room: float = WIDTH


class Glyph(NamedTuple):
    """A Material icon, centred on its point."""

    x: float
    y: float
    name: str
    size: float = 24
    colour: str = "muted"


class Backdrop(NamedTuple):
    """Covers its node: with the wallpaper, or with the veil behind a dialog."""

    kind: Literal["wallpaper", "scrim"]


Ink = Box | Text | Glyph | Backdrop


class Event(NamedTuple):
    """What a touch means: an edge of the app in front or, starting with `os:`, a control of the system."""

    name: str
    value: str = ""


class Meaning(NamedTuple):
    """A node's entry in the accessibility list."""

    role: str
    id: str
    text: str = ""
    detail: str = ""
    checked: bool | None = None
    focused: bool = False
    password: bool = False


class Scroll(NamedTuple):
    offset: float
    most: float
    from_end: bool = False


class Node(NamedTuple):
    w: float
    h: float
    ink: tuple[Ink, ...] = ()
    children: tuple[tuple[float, float, "Node"], ...] = ()
    meaning: Meaning | None = None
    tap: Event | None = None
    hold: Event | None = None
    fling: Event | None = None
    """Sent when it is swiped away."""
    slide: Event | None = None
    """Sent with the percentage of the node's width at which the finger lifts."""
    scroll: Scroll | None = None
    solid: bool = False
    """Touches go no further, and its children are clipped to it."""
    mute: bool = False
    """Left out of the accessibility list, with all within it."""
    hue: int | None = None
    zoom: float = 1
    """Paints its children smaller. Only for what takes no touch."""


def column(nodes: Iterable[Node], width: float = WIDTH) -> Node:
    """Nodes one below another, centred."""
    y: float = 0
    placed = []
    for node in nodes:
        placed.append(((width - node.w) / 2, y, node))
        y += node.h
    return Node(width, y, children=tuple(placed))


def spread(nodes: Iterable[Node], width: float = WIDTH) -> Node:
    """Nodes side by side, each centred in an equal share of the width."""
    items = list(nodes)
    share, height = width / len(items), max(node.h for node in items)
    placed = [(share * (index + 0.5) - node.w / 2, (height - node.h) / 2, node) for index, node in enumerate(items)]
    return Node(width, height, children=tuple(placed))


def scrolled(content: Node, height: float, offset: float, *, from_end: bool = False) -> Node:
    """A window onto a column. With `from_end`, as in a chat, the offset counts from the column's end."""
    most = max(0, content.h - height)
    offset = min(offset, most)
    top = height - content.h + offset if from_end else -offset
    shown = tuple((x, y + top, node) for x, y, node in content.children if -node.h < y + top < height)
    if not most:
        return Node(content.w, height, children=shown, solid=True)
    scroll = Scroll(offset, most, from_end)
    return Node(content.w, height, children=shown, meaning=Meaning("list", "list"), scroll=scroll, solid=True)


def nodes_at(node: Node, x: float, y: float, left: float = 0) -> Iterator[tuple[Node, float]]:
    """The nodes under a point, frontmost first, each with its left edge, up to the first solid one."""
    for child_x, child_y, child in reversed(node.children):
        if 0 <= x - child_x <= child.w and 0 <= y - child_y <= child.h:
            for found in nodes_at(child, x - child_x, y - child_y, left + child_x):
                yield found
                if found[0].solid:
                    return
    yield node, left


def elements_of(root: Node) -> tuple[Element, ...]:
    found: list[Element] = []
    across, down = SCALE / root.w, SCALE / root.h

    def visit(node: Node, x: float, y: float, top: float, bottom: float) -> None:
        shown_top, shown_bottom = max(y, top), min(y + node.h, bottom)
        if (meaning := node.meaning) and shown_bottom - shown_top >= _LEAST_VISIBLE:
            role, name, text, detail = meaning[:4]
            bounds = (
                round(x * across),
                round(shown_top * down),
                round((x + node.w) * across),
                round(shown_bottom * down),
            )
            found.append(Element(text, role, bounds, name, detail, bool(node.tap or node.slide), *meaning[4:]))
        if node.solid:
            top, bottom = shown_top, shown_bottom
        for child_x, child_y, child in node.children:
            if not child.mute:
                visit(child, x + child_x, y + child_y, top, bottom)

    visit(root, 0, 0, 0, root.h)
    return tuple(found)
