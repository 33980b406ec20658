"""Whole screens, dialogs and sheets, and the bars that frame them. Hints and the labels of buttons are translated."""

from collections.abc import Iterable

from farmdesk.sim.layout import WIDTH, Box, Event, Glyph, Many, Meaning, Node, Text, column, scrolled, spread
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, space, text
from farmdesk.sim.material.controls import bare_field, button, gap, icon_button, label
from farmdesk.sim.navigation import Context

DIALOG_WIDTH = 312
Rows = Iterable[Node | Many | None]


def up_button(colour: str = "ink") -> Node:
    return icon_button("os:up", "arrow-left", "Navigate up", colour=colour)


def page(
    context: Context,
    top: Node,
    rows: Rows,
    *,
    bottom: Node | None = None,
    floating: Node | None = None,
    from_end: bool = False,
    fill: str = "",
) -> Node:
    """Fixed bars around rows that scroll, and are centred."""
    end = context.height - (bottom.h if bottom else 0)
    content = [*filter(None, rows), gap(80 if floating else 8)]
    children = [(0.0, 0.0, top), (0, top.h, scrolled(content, end - top.h, context.frame["scroll"], from_end=from_end))]
    if floating:
        children.append((WIDTH - floating.w - 16, end - floating.h - 16, floating))
    if bottom:
        children.append((0, end, bottom))
    return Node(WIDTH, context.height, (Box(0, 0, WIDTH, context.height, fill),) if fill else (), tuple(children))


@cached(1024)
def top_bar(
    title: str, *actions: Node, up: bool = True, fill: str = "", colour: str = "ink", centred: bool = False
) -> Node:
    right: float = WIDTH - 8 - sum(action.w for action in actions)
    left = 60 if up else 20
    children: list[tuple[float, float, Node]] = [(4, 8, up_button(colour))] if up else []
    if title:
        ink = Text(0, 24, title, 22, colour, room=right - left)
        if centred:
            ink = Text(WIDTH / 2 - left, 24, title, 18, colour, True, "centre", 2 * min(right, 300) - WIDTH)
        children.append((left, 8, Node(right - left, 48, (ink,), meaning=Meaning("text", "title", title))))
    for action in actions:
        children.append((right, 32 - action.h / 2, action))
        right += action.w
    return Node(WIDTH, 64, (Box(0, 0, WIDTH, 64, fill),) if fill else (), tuple(children))


@cached(64)
def search_bar(hint: str) -> Node:
    """Sends the event `search`."""
    ink = (Box(0, 0, 328, 52, "raised", 26), Glyph(28, 26, "magnify"), Text(56, 26, tr(hint), 16, "muted", room=260))
    bar = Node(328, 52, ink, meaning=Meaning("button", "search", tr(hint)), tap=Event("search"))
    return Node(WIDTH, 68, children=((16, 8, bar),))


def query_bar(context: Context, hint: str) -> Node:
    """The top of a search screen, bound to the form's `query`."""
    children = ((4, 8, up_button()), (48, 8, bare_field(context, "query", hint, 304)))
    return Node(WIDTH, 65, (Box(0, 64, WIDTH, 1, "faint"),), children)


def matches_query(context: Context, *texts: str) -> bool:
    query = context.form["query"].strip().casefold()
    return any(query in text.casefold() for text in texts)


@cached(256)
def tab_bar(tabs: tuple[tuple[str, str, str], ...], current: str, *, pills: bool = True, fill: str = "card") -> Node:
    """At the foot of a page. Each tab is an event's name, an icon and a label."""
    nodes, width, height = [], min(90, WIDTH / len(tabs)), 72 if pills else 58
    for name, icon, title in tabs:
        chosen, middle, y = name == current, width / 2, 26 if pills else 20
        pill = (Box(middle - 30, 10, 60, 32, "tonal", 16),) if chosen and pills else ()
        colour = "muted" if not chosen else "on_tonal" if pills else "primary"
        words = Text(
            middle, height - (17 if pills else 14), tr(title), 12 if pills else 11, colour, True, "centre", width
        )
        ink = (*pill, Glyph(middle, y, icon, 22 if pills else 24, colour), words)
        nodes.append(Node(width, height, ink, meaning=Meaning("tab", name, tr(title), "", chosen), tap=Event(name)))
    rule = () if pills else (Box(0, 0, WIDTH, 0.7, "faint"),)
    return spread(nodes)._replace(ink=(Box(0, 0, WIDTH, height, fill), *rule))


def dialog(context: Context, title: str, body: Rows, confirm: str = "") -> Node:
    """A card with Cancel and, if `confirm` labels it, a button that sends the event `enter`."""
    accept = button("enter", confirm, enabled=context.can("enter")) if confirm else None
    foot = boxed(across(space, button("os:cancel", "Cancel"), accept, width=DIALOG_WIDTH - 24), pad=(12, 10))
    head = column([gap(22), label("dialog_title", title, 22, "ink", 264), gap(12)], DIALOG_WIDTH)
    card = down(head, _window(context, body, DIALOG_WIDTH, head.h + 100), foot)
    return card._replace(ink=(Box(0, 0, DIALOG_WIDTH, card.h, "card", 28),), solid=True)


def confirmation(context: Context, title: str, text: str, confirm: str) -> Node:
    """`title` is translated."""
    return dialog(context, tr(title), [label("message", text, width=264)], confirm)


def sheet(context: Context, title: str, body: Rows, foot: Node | None = None) -> Node:
    """For a view that is a `sheet`. Its rows are as wide as the screen at most."""
    name = text(title, 18, width=284, medium=True, name="dialog_title")
    line = across(space(20), name, space, icon_button("os:cancel", "close", "Close"), space(4), width=WIDTH)
    head = down(gap(8), block(32, 4, "faint", 2), line, align="centre")
    foot = boxed(foot, pad=(0, 8), w=WIDTH) if foot else gap(12)
    card = down(head, _window(context, body, WIDTH, head.h + foot.h + 24), foot)
    return card._replace(ink=(Box(0, 0, WIDTH, card.h + 40, "surface", 24),), solid=True)


def _window(context: Context, body: Rows, width: float, taken: float) -> Node:
    rows = list(filter(None, body))
    return scrolled(rows, min(sum(row.h for row in rows), context.height - taken), context.frame["scroll"], width=width)
