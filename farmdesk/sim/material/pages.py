"""Whole screens and dialogs, and the bars that frame them."""

from collections.abc import Iterable
from functools import lru_cache

from farmdesk.sim.layout import WIDTH, Box, Event, Glyph, Meaning, Node, Text, column, scrolled, spread
from farmdesk.sim.material.controls import bare_field, button, gap, icon_button, label
from farmdesk.sim.navigation import Context

DIALOG_WIDTH = 312
UP = icon_button("os:up", "arrow-left", "Navigate up", colour="ink")


def page(
    context: Context,
    top: Node,
    rows: Iterable[Node],
    *,
    bottom: Node | None = None,
    floating: Node | None = None,
    from_end: bool = False,
) -> Node:
    """Fixed bars around rows that scroll."""
    end = context.height - (bottom.h if bottom else 0)
    content = column([*rows, gap(80 if floating else 8)])
    children = [(0.0, 0.0, top), (0, top.h, scrolled(content, end - top.h, context.frame["scroll"], from_end=from_end))]
    if floating:
        children.append((WIDTH - floating.w - 16, end - floating.h - 16, floating))
    if bottom:
        children.append((0, end, bottom))
    return Node(WIDTH, context.height, children=tuple(children))


@lru_cache(1024)
def top_bar(title: str, *actions: Node, up: bool = True) -> Node:
    right: float = WIDTH - 8 - sum(action.w for action in actions)
    left = 60 if up else 20
    children: list[tuple[float, float, Node]] = [(4, 8, UP)] if up else []
    if title:
        ink = (Text(0, 24, title, 22, room=right - left),)
        children.append((left, 8, Node(right - left, 48, ink, meaning=Meaning("text", "title", title))))
    for action in actions:
        children.append((right, 8, action))
        right += action.w
    return Node(WIDTH, 64, children=tuple(children))


@lru_cache(16)
def search_bar(hint: str) -> Node:
    """Sends the event `search`."""
    ink = (Box(0, 0, 328, 52, "raised", 26), Glyph(28, 26, "magnify"), Text(56, 26, hint, 16, "muted"))
    bar = Node(328, 52, ink, meaning=Meaning("button", "search", hint), tap=Event("search"))
    return Node(WIDTH, 68, children=((16, 8, bar),))


def query_bar(context: Context, hint: str) -> Node:
    """The top of a search screen, bound to the form's `query`."""
    children = ((4, 8, UP), (48, 8, bare_field(context, "query", hint, 304)))
    return Node(WIDTH, 65, (Box(0, 64, WIDTH, 1, "faint"),), children)


def matches_query(context: Context, *texts: str) -> bool:
    query = context.form["query"].strip().casefold()
    return any(query in text.casefold() for text in texts)


@lru_cache(32)
def tab_bar(tabs: tuple[tuple[str, str, str], ...], current: str) -> Node:
    """Each tab is an event's name, an icon and a label."""
    nodes = []
    for name, icon, text in tabs:
        chosen = name == current
        pill = (Box(13, 10, 64, 32, "tonal", 16),) if chosen else ()
        colour = "on_tonal" if chosen else "muted"
        ink = (*pill, Glyph(45, 26, icon, 22, colour), Text(45, 55, text, 12, colour, True, "centre"))
        nodes.append(Node(90, 72, ink, meaning=Meaning("tab", name, text, "", chosen), tap=Event(name)))
    return spread(nodes)._replace(ink=(Box(0, 0, WIDTH, 72, "card"),))


def dialog(context: Context, title: str, body: Iterable[Node], confirm: str = "") -> Node:
    """A card with Cancel and, if `confirm` labels it, a button that sends the event `enter`."""
    buttons = [button("os:cancel", "Cancel")]
    if confirm:
        buttons.append(button("enter", confirm, enabled=context.can("enter")))
    x: float = DIALOG_WIDTH - 12 - sum(node.w for node in buttons)
    placed = []
    for node in buttons:
        placed.append((x, 8.0, node))
        x += node.w
    head = column([gap(22), label("dialog_title", title, 22, "ink", 264), gap(12)], DIALOG_WIDTH)
    content = column(body, DIALOG_WIDTH)
    middle = scrolled(content, min(content.h, context.height - head.h - 100), context.frame["scroll"])
    card = column([head, middle, Node(DIALOG_WIDTH, 68, children=tuple(placed))], DIALOG_WIDTH)
    return card._replace(ink=(Box(0, 0, DIALOG_WIDTH, card.h, "card", 28),), solid=True)


def confirmation(context: Context, title: str, text: str, confirm: str) -> Node:
    return dialog(context, title, [label("message", text, width=264)], confirm)
