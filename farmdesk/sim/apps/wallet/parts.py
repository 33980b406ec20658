"""What the wallet's screens share."""

from farmdesk.sim.apps.wallet.ledger import INCOMING
from farmdesk.sim.formats import date_of, money
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, group, icon, over, space, text, touch
from farmdesk.sim.material.controls import avatar, button
from farmdesk.sim.material.pages import Rows, page, tab_bar
from farmdesk.sim.navigation import Context, Record

TABS = (
    ("home", "wallet-outline", "Home"),
    ("activity", "swap-vertical", "Activity"),
    ("cards", "credit-card-outline", "Cards"),
    ("insights", "chart-bar", "Insights"),
    ("settings", "cog-outline", "Settings"),
)


def tab_page(context: Context, top: Node, rows: Rows) -> Node:
    return page(context, top, rows, bottom=tab_bar(TABS, context.frame["screen"], pills=False))


@cached(64)
def wide(name: str, label: str, enabled: bool = True) -> Node:
    return boxed(button(name, label, filled=True, enabled=enabled, width=328, radius=12), pad=(16, 4))


@cached(256)
def panel(*nodes: Node | None, gap: float = 0) -> Node:
    return boxed(down(*nodes, gap=gap, width=296), "card", pad=(16, 12), margin=(0, 5), radius=16)


@cached(64)
def section(title: str) -> Node:
    return boxed(text(tr(title), 15, width=328, medium=True, name="heading"), pad=(0, 10))


@cached(256)
def face(name: str, size: float = 40) -> Node:
    return Node(size, size, avatar(name, size / 2, size / 2, size))


def progress(share: float, width: float, colour: str = "primary") -> Node:
    track = block(width, 8, "raised", 4)
    return over(track, block(max(8, width * min(share, 1)), 8, colour, 4), x=0) if share > 0 else track


def hero(mark: Node, title: str, figure: str, colour: str = "ink") -> Node:
    words = text(title, 17, medium=True, name="name"), text(figure, 34, colour, medium=True, name="amount")
    return boxed(down(mark, *words, gap=6, align="centre"), pad=(0, 10))


def entry(name: str, value: str, mark: Node, title: str, detail: str, figure: str, colour: str = "ink") -> Node:
    def words(room: float) -> Node:
        return down(text(title, 15, width=room, medium=True), text(detail, 13, "muted", width=room))

    line = across(mark, words, text(figure, 15, colour, medium=True), gap=12, width=328)
    return touch(boxed(line, w=WIDTH, h=64), name, value)


def total_line(label: str, figure: str) -> Node:
    line = across(text(label, 14, medium=True), space, text(figure, 13, "muted"), width=328)
    return group(boxed(line, "raised", w=WIDTH, h=34), "total")


def signed(item: Record) -> str:
    return ("+" if item["kind"] in INCOMING else "-") + money(item["amount"])


def category_mark(category: Record, size: float = 40) -> Node:
    return icon(category["icon"], size, "#ffffff", on=category["colour"], radius=size * 0.3)


def mark_of(item: Record, category: Record, size: float = 40) -> Node:
    return face(item["name"], size) if item["kind"] in ("sent", "received") else category_mark(category, size)


def category_of(context: Context, item: Record) -> Record:
    return context.get("categories", item["category"]) or context.find("categories", "account")


def transaction_row(context: Context, item: Record) -> Node:
    return _transaction_row(item, category_of(context, item))


@cached(2048)
def _transaction_row(item: Record, category: Record) -> Node:
    detail = f"{date_of(item['time'])} · {item['note'] or category['name']}"
    colour = "good" if item["kind"] in INCOMING else "ink"
    return entry("transaction", item["id"], mark_of(item, category), item["name"], detail, signed(item), colour)


@cached(64)
def newest_first(records: list[Record]) -> list[Record]:
    return sorted(records, key=lambda each: each["time"])[::-1]


def card_label(card: Record) -> str:
    return f"{card['name']} ({card['last4']})"
