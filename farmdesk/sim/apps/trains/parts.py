"""What the screens share: navy bars, white cards and a train's times."""

from farmdesk.sim.apps.trains.timetable import KINDS
from farmdesk.sim.formats import money, span, time_of_day
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, group, icon, space, text, touch
from farmdesk.sim.material.controls import button
from farmdesk.sim.material.pages import Rows, page, tab_bar, top_bar
from farmdesk.sim.navigation import Context, Record

WHITE, PALE = "#ffffff", "#c3cbf2"
INNER = 304
TABS = (
    ("home", "magnify", "Book"),
    ("board", "sign-direction", "Departures"),
    ("trips", "ticket-confirmation-outline", "Trips"),
    ("account", "account-circle-outline", "Account"),
)


def bar(title: str, *actions: Node, up: bool = True) -> Node:
    return top_bar(title, *actions, up=up, fill="navy", colour=WHITE, centred=True)


def tab_page(context: Context, top: Node, rows: Rows) -> Node:
    return page(context, top, rows, bottom=tab_bar(TABS, context.frame["screen"], pills=False))


def card(*nodes: Node | None, gap: float = 8) -> Node:
    return boxed(down(*nodes, gap=gap, width=INNER), "card", pad=(16, 12), margin=(12, 4), radius=12)


@cached(64)
def section(title: str) -> Node:
    return down(space(0, 12), text(tr(title), 15, width=324, medium=True, name="heading"), space(0, 4))


@cached(64)
def note(words: str) -> Node:
    return boxed(text(tr(words), 13, "muted", width=324, lines=0, name="note"), pad=(0, 8))


@cached(64)
def action(name: str, label: str) -> Node:
    return boxed(button(name, label, filled=True, width=328, radius=8), pad=(0, 6), w=WIDTH)


@cached(64)
def badge(label: str, colour: str = "on_tonal", fill: str = "tonal") -> Node:
    return boxed(text(tr(label), 11, colour, medium=True), fill, pad=(7, 2), radius=4)


@cached(1024)
def times(leg: Record) -> Node:
    def end(seconds: int, station: str, is_last: bool) -> Node:
        clock, name = text(time_of_day(seconds), 22, medium=True), text(station, 13, "muted", most=102)
        return down(clock, name, align="right" if is_last else "left", width=102)

    line = across(block(6, 6, "primary", 3), block(72, 1.5, "faint"), block(6, 6, "primary", 3))
    way = down(text(span(leg["minutes"]), 11, "muted"), line, space(0, 12), gap=2, align="centre", width=100)
    return across(end(leg["departs"], leg["origin"], False), way, end(leg["arrives"], leg["destination"], True))


@cached(512)
def train_card(leg: Record, cabin: str = "standard") -> Node:
    price = text(money(leg[cabin]), 18, "primary", medium=True)
    number = text(leg["train"], 14, medium=True)
    foot = across(number, badge(KINDS[leg["kind"]]), space, price, gap=8, width=INNER)
    return touch(card(times(leg), foot, gap=6), "train", leg["id"], title=leg["train"])


@cached(256)
def journey_card(leg: Record, day: str, extra: str) -> Node:
    head = across(text(day, 14, medium=True), space, text(f"{leg['train']} · {extra}", 13, "muted"), width=INNER)
    return group(card(head, times(leg)), "journey")


@cached(512)
def option(name: str, value: str, title: str, detail: str, mark: str, chosen: bool, role: str = "checkbox") -> Node:
    shape = "radiobox" if role == "radio" else "checkbox"
    blank = "radiobox-blank" if role == "radio" else "checkbox-blank-outline"
    tick = icon(f"{shape}-marked" if chosen else blank, 24, "primary" if chosen else "muted")
    words = down(text(title, 16, width=228), text(detail, 13, "muted", width=228))
    face = boxed(across(icon(mark), words, tick, gap=14), "card", pad=(16, 8), margin=(12, 2), radius=10)
    return touch(face, name, value, role=role, checked=chosen)


@cached(512)
def link(name: str, title: str, detail: str, mark: str, value: str = "") -> Node:
    words = down(text(title, 16, width=232), text(detail, 13, "muted", width=232) if detail else None)
    line = across(icon(mark, 24, "primary"), words, icon("chevron-right", 20), gap=14)
    return touch(boxed(line, "card", pad=(16, 8), margin=(12, 2), radius=10, h=52), name, value)


def route_name(route: Record) -> str:
    return f"{route['origin']} → {route['destination']}"
