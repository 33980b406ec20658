"""The element tree. One tree drives hit-testing, the accessibility list and painting.

Lengths are in dp. A screen is `WIDTH` dp wide whatever its pixels. Nodes are immutable, so widgets can be cached.
A colour is `#rrggbb`, or a role in the palette of the nearest node that has a skin.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import Any, Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import astuple, replace

from farmdesk.actions import SCALE
from farmdesk.screen import Element
from farmdesk.sim.palette import Skin

WIDTH = 360
_LEAST_VISIBLE = 14


class _Piece(Struct, frozen=True, gc=False):
    """It is hidden from the garbage collector, whose visits to cached rows would slow a step."""

    def _replace(self, **fields: Any) -> Self:
        return replace(self, **fields)


class Box(_Piece, frozen=True):
    x: float
    y: float
    w: float
    h: float
    colour: str
    radius: float = 0
    outline: str = ""
    fade: str = ""
    """The colour at its foot, for a gradient."""


class Text(_Piece, frozen=True):
    """One line, centred on `y`. It ends in an ellipsis if it is wider than `room`."""

    x: float
    y: float
    text: str
    size: float = 16
    colour: str = "ink"
    medium: bool = False
    align: Literal["left", "centre", "right"] = "left"
    room: float = WIDTH
    struck: bool = False


class Glyph(_Piece, frozen=True):
    """A Material icon, centred on its point."""

    x: float
    y: float
    name: str
    size: float = 24
    colour: str = "muted"


class Art(_Piece, frozen=True):
    """A made-up picture. The same kind and seed give the same motif at any size."""

    x: float
    y: float
    w: float
    h: float
    kind: str
    """One of `art.KINDS`."""
    seed: str
    radius: float = 0
    icon: str = ""
    """What a `product` shows."""


class Stroke(_Piece, frozen=True):
    """A line through points or, with no width, the area within them."""

    points: tuple[tuple[float, float], ...]
    colour: str
    width: float = 0


class Wallpaper(_Piece, frozen=True):
    """Covers its node."""


Ink = Box | Text | Glyph | Art | Stroke | Wallpaper


class Event(_Piece, frozen=True):
    """What a touch means: an edge of the app in front or, starting with `os:`, a control of the system."""

    name: str
    value: str = ""


class Meaning(_Piece, frozen=True):
    """A node's entry in the accessibility list."""

    role: str
    id: str
    text: str = ""
    detail: str = ""
    checked: bool | None = None
    focused: bool = False
    password: bool = False


class Scroll(_Piece, frozen=True):
    offset: float
    most: float
    from_end: bool = False


class Node(_Piece, frozen=True):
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
    skin: Skin | None = None
    zoom: float = 1
    """Paints its children smaller. Only for what takes no touch."""


def with_id(node: Node, element_id: str) -> Node:
    """For an element whose id is not the name of its event."""
    return node._replace(meaning=node.meaning and node.meaning._replace(id=element_id))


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


class Many(NamedTuple):
    """Rows of one height, of which only those that show are built."""

    items: Sequence[Any]
    build: Callable[[Any], Node]

    @property
    def h(self) -> float:
        return self.build(self.items[0]).h * len(self.items) if self.items else 0


def scrolled(
    rows: Iterable[Node | Many], height: float, offset: float, *, width: float = WIDTH, from_end: bool = False
) -> Node:
    """A window onto rows, each centred. With `from_end`, as in a chat, the offset counts from their end."""
    parts = [(row, row.h) for row in rows]
    total = sum(each for _, each in parts)
    most = max(0, total - height)
    offset = min(offset, most)
    y = height - total + offset if from_end else -offset
    shown = []
    for row, tall in parts:
        if tall and -tall < y < height:
            if isinstance(row, Many):
                pitch = tall / len(row.items)
                for index in range(max(0, int(-y / pitch)), min(len(row.items), ceil((height - y) / pitch))):
                    node = row.build(row.items[index])
                    shown.append(((width - node.w) / 2, y + index * pitch, node))
            else:
                shown.append(((width - row.w) / 2, y, row))
        y += tall
    if not most:
        return Node(width, height, children=tuple(shown), solid=True)
    scroll = Scroll(offset, most, from_end)
    return Node(width, height, children=tuple(shown), meaning=Meaning("list", "list"), scroll=scroll, solid=True)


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
    _gather(found, (SCALE / root.w, SCALE / root.h), root, 0, 0, 0, root.h)
    return tuple(found)


def _gather(
    found: list[Element], scales: tuple[float, float], node: Node, x: float, y: float, top: float, bottom: float
) -> None:
    meaning, height = node.meaning, node.h
    if meaning or node.solid:
        shown_top, shown_bottom = y if y > top else top, y + height if y + height < bottom else bottom
        if meaning and (shown_bottom - shown_top >= _LEAST_VISIBLE or 4 < height <= shown_bottom - shown_top + 0.01):
            role, name, text, detail, checked, focused, password = astuple(meaning)
            across, down = scales
            bounds = (
                round(x * across),
                round(shown_top * down),
                round((x + node.w) * across),
                round(shown_bottom * down),
            )
            found.append(
                Element(text, role, bounds, name, detail, bool(node.tap or node.slide), checked, focused, password)
            )
        if node.solid:
            top, bottom = shown_top, shown_bottom
    for child_x, child_y, child in node.children:
        if (child.meaning or child.children) and not child.mute:
            _gather(found, scales, child, x + child_x, y + child_y, top, bottom)
