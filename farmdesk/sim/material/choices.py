"""Controls that choose: chips, tabs, boxes to tick, steppers, stars, a keypad and a month."""

from calendar import monthrange, timegm
from collections.abc import Collection, Iterable, Mapping
from time import gmtime

from farmdesk.sim.formats import DAY_S, date_of, month_of
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, flow, grid, icon, over, text, touch
from farmdesk.sim.material.controls import icon_button
from farmdesk.sim.typeset import width_of

_WEEK = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")


@cached(2048)
def chip(name: str, value: str, label: str, chosen: bool | None = None, leading: str = "", radius: float = 8) -> Node:
    colour = "on_tonal" if chosen else "ink"
    face = across(icon(leading, 16, colour) if leading else None, text(label, 13, colour, medium=True, most=280), gap=6)
    fill, outline = ("tonal", "") if chosen else ("surface", "faint")
    body = boxed(face, fill, pad=(12, 0), margin=(0, 4), h=32, radius=radius, outline=outline)
    return touch(body, name, value, role="button" if chosen is None else "checkbox", checked=chosen)


def chips(name: str, options: Mapping[str, str], chosen: str | Collection[str], width: float = WIDTH - 32) -> Node:
    """`options` lead from a value to its label, which is translated."""
    values = (chosen,) if isinstance(chosen, str) else tuple(chosen)
    return _chips(name, tuple(options.items()), values, width)


@cached()
def _chips(name: str, options: tuple[tuple[str, str], ...], chosen: tuple[str, ...], width: float) -> Node:
    return flow([chip(name, value, tr(label), value in chosen) for value, label in options], width)


def tabs(name: str, options: Mapping[str, str], chosen: str, fill: str = "surface", colour: str = "primary") -> Node:
    """A row of tabs, as for `chips`."""
    return _tabs(name, tuple(options.items()), chosen, fill, colour)


@cached()
def _tabs(name: str, options: tuple[tuple[str, str], ...], chosen: str, fill: str, colour: str) -> Node:
    share, nodes = WIDTH / len(options), []
    widest = max(width_of(tr(label), 14, medium=True) for _, label in options)
    size = 14 * min(1, (share - 8) / widest)
    for value, label in options:
        ink = colour if value == chosen or fill != "surface" else "muted"
        face = boxed(title := text(tr(label), size, ink, medium=value == chosen, most=share - 4), w=share, h=46)
        face = over(face, block(max(24, title.w), 3, colour, 1.5), y=1) if value == chosen else face
        nodes.append(touch(face, name, value, role="tab", checked=value == chosen))
    return down(boxed(across(*nodes), fill), block(WIDTH, 0.7))


@cached(2048)
def check_row(name: str, value: str, title: str, checked: bool, detail: str = "", width: float = WIDTH) -> Node:
    mark = icon("checkbox-marked" if checked else "checkbox-blank-outline", 24, "primary" if checked else "muted")
    room = width - 92
    lines = down(text(title, width=room, lines=2), text(detail, 14, "muted", width=room) if detail else None)
    return touch(boxed(across(mark, lines, gap=20), pad=(24, 8), h=52), name, value, role="checkbox", checked=checked)


@cached()
def stepper(count: int, what: str, value: str = "") -> Node:
    """Sends `less` and `more` with `value`. `what` is the title of both, by which a row's own are told."""
    less, more = (
        touch(
            boxed(icon(sign, 28, "ink", on="raised"), pad=6), name, value, role="button", title=what, detail=tr(label)
        )
        for name, sign, label in (("less", "minus", "Decrease"), ("more", "plus", "Increase"))
    )
    return across(less, text(str(count), 16, width=30, medium=True, align="centre", name="count"), more)


@cached(64)
def stars(name: str, rating: int, size: float = 32) -> Node:
    """Five, each of which sends its number and has it as its title."""
    marks = [boxed(icon("star" if n <= rating else "star-outline", size, "#f2a200"), pad=6) for n in range(1, 6)]
    return across(*(
        touch(mark, name, str(n), role="radio", title=str(n), detail=tr("Stars"), checked=n == rating)
        for n, mark in enumerate(marks, 1)
    ))  # fmt: skip


@cached(16)
def keypad(keys: str = "123456789.0\b", width: float = WIDTH - 24, height: float = 52) -> Node:
    """Each key sends `key` with its character. A space is a blank, and a backspace erases."""
    nodes = []
    for key in keys:
        face = icon("backspace-outline", 22, "ink") if key == "\b" else text(key.strip(), 24)
        face = boxed(face, "" if key == " " else "card", w=(width - 12) / 3, h=height, radius=12)
        detail = tr("Erase") if key == "\b" else ""
        nodes.append(face if key == " " else touch(face, "key", key, role="button", detail=detail))
    return down(*grid(nodes, 3, width, 6))


def month(first: int, chosen: int, *, marked: Iterable[int] = (), earliest: int = 0, width: float = 308) -> Node:
    """The month that holds the time `first`. A day sends `day` with its midnight, and has its date as its detail.

    The arrows send `month` with a time in the month before or after.
    """
    year, number = gmtime(first)[:2]
    return _month(year, number, chosen // DAY_S, frozenset(day // DAY_S for day in marked), earliest // DAY_S, width)


@cached(256)
def _month(year: int, number: int, chosen: int, marked: frozenset[int], earliest: int, width: float) -> Node:
    (blank, length), start, size = monthrange(year, number), timegm((year, number, 1, 0, 0, 0)), width / 7
    head = across(
        icon_button("month", "chevron-left", "Previous month", value=str(start - DAY_S)),
        lambda room: text(month_of(start), 16, width=room, medium=True, align="centre", name="month_name"),
        icon_button("month", "chevron-right", "Next month", value=str(start + length * DAY_S)),
        width=width,
    )
    week = across(*(boxed(text(tr(day), 12, "muted"), w=size, h=26) for day in _WEEK))._replace(mute=True)
    days = range(start // DAY_S, start // DAY_S + length)
    cells = [_day(day, day == chosen, day in marked, day >= earliest, size) for day in days]
    return down(head, week, *grid([Node(size, 0)] * blank + cells, 7, width, 0))


@cached(4096)
def _day(day: int, chosen: bool, marked: bool, is_open: bool, size: float) -> Node:
    colour = "on_primary" if chosen else "ink" if is_open else "outline"
    number = text(str(gmtime(day * DAY_S).tm_mday), 14, colour)
    face = boxed(number, "primary" if chosen else "", w=38, h=38, radius=19, margin=((size - 38) / 2, 1))
    if marked:
        face = over(face, block(4, 4, "on_primary" if chosen else "primary", 2), y=1, inset=4)
    role, checked = ("radio", chosen) if is_open else ("text", None)
    return touch(face, "day", str(day * DAY_S), role=role, detail=date_of(day * DAY_S), checked=checked)
