"""Layout from the inside out: each piece takes the room that its text needs, in any language and at any font scale."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, cast

from msgspec.structs import replace

from farmdesk.sim.layout import WIDTH, Art, Box, Event, Glyph, Ink, Meaning, Node, Text
from farmdesk.sim.look import cached
from farmdesk.sim.typeset import scaled, width_of, wrapped

Align = Literal["left", "centre", "right"]
Stretchy = Callable[[float], Node]
"""Is given the width that its neighbours leave."""
Placed = list[tuple[float, float, Node]]
_AT_A_POINT = frozenset((Box, Text, Glyph, Art))
_SHARE = {"left": 0, "top": 0, "centre": 0.5, "right": 1, "bottom": 1}
_LEADING = 1.36


@cached(8192)
def text(
    value: str,
    size: float = 16,
    colour: str = "ink",
    *,
    width: float = 0,
    most: float = WIDTH - 32,
    lines: int = 1,
    medium: bool = False,
    align: Align = "left",
    struck: bool = False,
    name: str = "",
) -> Node:
    """As wide as `width`, or else as it needs, up to `most`. It wraps up to `lines` lines; 0 is any number.

    With a `name` it is an element of its own. Without, it is one unless it lies within a `touch` or a `group`.
    """
    room, leading = width or most, scaled(size) * _LEADING
    parts = [value] if lines == 1 else list(wrapped(value, size, room, medium))
    if lines and len(parts) > lines:
        parts[lines - 1 :] = [" ".join(parts[lines - 1 :])]
    room = width or min(most, max(width_of(part, size, medium) for part in parts) + 0.5)
    x = room * _SHARE[align]
    ink = [
        Text(x, leading * (i + 0.5), part, size, colour, medium, align, room, struck) for i, part in enumerate(parts)
    ]
    return Node(room, leading * len(parts), tuple(ink), meaning=Meaning("text", name, value) if value else None)


@cached(2048)
def icon(name: str, size: float = 24, colour: str = "muted", *, on: str = "", radius: float = 99) -> Node:
    """With `on`, it lies on a disc or a tile of that colour, which is `size` across."""
    if not on:
        return Node(size, size, (Glyph(size / 2, size / 2, name, size, colour),))
    return Node(size, size, (Box(0, 0, size, size, on, radius), Glyph(size / 2, size / 2, name, size * 0.56, colour)))


def art(kind: str, seed: str, w: float, h: float, radius: float = 0, icon: str = "") -> Node:
    return Node(w, h, (Art(0, 0, w, h, kind, seed, radius, icon),))


def block(w: float, h: float, colour: str = "faint", radius: float = 0) -> Node:
    """A rule, a dot or a bar."""
    return Node(w, h, (Box(0, 0, w, h, colour, radius),))


def space(w: float = 0, h: float = 0) -> Node:
    """Within `across`, the function itself takes up what is left."""
    return Node(w, h)


def down(*nodes: Node | None, gap: float = 0, align: Align = "left", width: float = 0) -> Node:
    shown = [node for node in nodes if node]
    width, share, y, placed = width or max([node.w for node in shown], default=0), _SHARE[align], 0.0, []
    for node in shown:
        placed.append(((width - node.w) * share, y, node))
        y += node.h + gap
    return Node(width, max(0, y - gap), (), tuple(placed))


def across(
    *nodes: Node | Stretchy | None,
    gap: float = 0,
    width: float = 0,
    align: Literal["top", "centre", "bottom"] = "centre",
) -> Node:
    """Functions among the nodes share what the others leave of `width`."""
    given = [node for node in nodes if node]
    fixed = [node.w for node in given if isinstance(node, Node)]
    left = max(1, (width - sum(fixed) - gap * (len(given) - 1)) / (len(given) - len(fixed) or 1))
    shown = [node if isinstance(node, Node) else node(left) for node in given]
    height, share, x, placed = max([node.h for node in shown], default=0), _SHARE[align], 0.0, []
    for node in shown:
        placed.append((x, (height - node.h) * share, node))
        x += node.w + gap
    return Node(width or max(0, x - gap), height, (), tuple(placed))


def flow(nodes: Iterable[Node], width: float = WIDTH - 32, gap: float = 8, line_gap: float = 0) -> Node:
    """Side by side, on as many lines as they need."""
    lines: list[list[Node]] = [[]]
    for node in nodes:
        if lines[-1] and sum(other.w + gap for other in lines[-1]) + node.w > width:
            lines.append([])
        lines[-1].append(node)
    return down(*(across(*line, gap=gap) for line in lines), gap=line_gap, width=width)


def grid(nodes: Sequence[Node], columns: int, width: float = WIDTH - 32, gap: float = 8) -> list[Node]:
    """Its rows, so that a page leaves out those that do not show. Each node is centred in its column."""
    pitch, rows = (width + gap) / columns, []
    for start in range(0, len(nodes), columns):
        line = nodes[start : start + columns]
        placed = [(pitch * index + (pitch - gap - node.w) / 2, 0.0, node) for index, node in enumerate(line)]
        rows.append(Node(width, max(node.h for node in line) + gap, (), tuple(placed)))
    return rows


def boxed(
    node: Node,
    colour: str = "",
    *,
    pad: float | tuple[float, float] = 0,
    margin: float | tuple[float, float] = 0,
    radius: float = 0,
    outline: str = "",
    fade: str = "",
    w: float = 0,
    h: float = 0,
) -> Node:
    """Centred on a card. `pad` and `margin` are across and down. `w` and `h` are the card's least size."""
    pad_x, pad_y = pad if isinstance(pad, tuple) else (pad, pad)
    x, y = margin if isinstance(margin, tuple) else (margin, margin)
    w, h = max(w, node.w + 2 * pad_x), max(h, node.h + 2 * pad_y)
    ink = (Box(x, y, w, h, colour, radius, outline, fade),) if colour else ()
    return Node(w + 2 * x, h + 2 * y, ink, ((x + (w - node.w) / 2, y + (h - node.h) / 2, node),))


def over(base: Node, node: Node, x: float = 0.5, y: float = 0.5, inset: float = 0) -> Node:
    """One node upon another, from 0 at its left or top to 1 at its right or bottom."""
    left, top = inset + (base.w - node.w - 2 * inset) * x, inset + (base.h - node.h - 2 * inset) * y
    return Node(base.w, base.h, (), ((0, 0, base), (left, top, node)))


def touch(
    node: Node,
    name: str,
    value: str = "",
    *,
    role: str = "item",
    title: str | None = None,
    detail: str | None = None,
    checked: bool | None = None,
    hold: str = "",
    fling: str = "",
) -> Node:
    """One element that sends the event `name`. By default its first text is its title, and the others its detail."""
    texts: list[str] = []
    ink: list[Ink] = []
    kept: Placed = []
    _flatten(node, 0, 0, texts, ink, kept)
    rest = ", ".join([each for each in texts if each != title] if title is not None else texts[1:])
    title = next(iter(texts), "") if title is None else title
    meaning = Meaning(role, name.removeprefix("os:"), title, rest if detail is None else detail, checked)
    tap = None if role == "text" else Event(name, value)
    held, flung = Event(hold, value) if hold else None, Event(fling, value) if fling else None
    return Node(node.w, node.h, tuple(ink), tuple(kept), meaning, tap, held, flung)


def group(node: Node, name: str, *, title: str | None = None, detail: str | None = None) -> Node:
    """One element that takes no touch, such as a label with its value."""
    return touch(node, name, role="text", title=title, detail=detail)


def _flatten(node: Node, x: float, y: float, texts: list[str], ink: list[Ink], kept: Placed) -> None:
    """Gather what only arranges into one list of ink. It is then quicker to list, to touch and to paint."""
    meaning = node.meaning
    does_more = node.tap or node.hold or node.slide or node.fling or node.solid or node.mute or node.skin
    if (meaning and meaning.id) or does_more or not _AT_A_POINT.issuperset(map(type, node.ink)):
        kept.append((x, y, _hushed(node, texts)))
        return
    if meaning:
        texts.append(meaning.text)
    if kept and node.ink:
        kept.append((x, y, Node(node.w, node.h, node.ink)))
    else:
        ink += [replace(each, x=each.x + x, y=each.y + y) for each in cast("Any", node.ink)]
    for child_x, child_y, child in node.children:
        _flatten(child, x + child_x, y + child_y, texts, ink, kept)


def _hushed(node: Node, texts: list[str]) -> Node:
    """Without its nameless elements, whose texts are collected."""
    if node.meaning and node.meaning.id:
        return node
    if not _collect(node, texts):
        return Node(node.w, node.h, (), ((0, 0, node),), mute=True)
    return node._replace(children=tuple((x, y, _hushed(child, [])) for x, y, child in node.children))


def _collect(node: Node, texts: list[str]) -> bool:
    """Whether it holds a named element."""
    if meaning := node.meaning:
        if meaning.id:
            return True
        texts.append(meaning.text)
    has_named = False
    for _, _, child in node.children:
        has_named |= _collect(child, texts)
    return has_named
