"""What the shop's screens share."""

from collections.abc import Sequence

from farmdesk.sim.formats import money
from farmdesk.sim.layout import WIDTH, Many, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, art, boxed, down, group, icon, over, space, text, touch
from farmdesk.sim.material.controls import button
from farmdesk.sim.material.pages import Rows, page, tab_bar
from farmdesk.sim.navigation import Context, Record
from farmdesk.sim.paths import record_in

TABS = (
    ("home", "home-variant", "Home"),
    ("categories", "view-grid", "Categories"),
    ("cart", "cart", "Cart"),
    ("account", "account-circle", "Account"),
)
INNER = 316
"""The width within a panel."""


def foot(context: Context) -> Node:
    return tab_bar(TABS, context.frame["screen"], pills=False)


def tab_page(context: Context, top: Node, rows: Rows, above: Node | None = None) -> Node:
    return page(context, top, rows, bottom=down(above, foot(context)))


@cached(256)
def panel(*nodes: Node | None, gap: float = 0) -> Node:
    return boxed(down(*nodes, gap=gap, width=INNER), "card", pad=(12, 10), margin=(0, 4), radius=10)


@cached(64)
def wide(name: str, label: str, enabled: bool = True) -> Node:
    return boxed(button(name, label, filled=True, enabled=enabled, width=336), pad=(12, 4))


@cached(64)
def title(words: str, width: float = 336) -> Node:
    return boxed(text(tr(words), 16, width=width, medium=True, name="heading"), pad=(0, 6))


@cached(256)
def tag(words: str, colour: str = "on_tonal", fill: str = "tonal") -> Node:
    return boxed(text(words, 11, colour, medium=True), fill, pad=(5, 1), radius=4)


@cached(256)
def link(name: str, label: str, value: str, width: float = INNER) -> Node:
    """A label and its value, which lead to where it is changed."""

    def right(room: float) -> Node:
        return text(value, 14, "muted", width=room, align="right")

    return touch(boxed(across(text(tr(label), 14), right, icon("chevron-right", 20), gap=6, width=width), h=44), name)


def picture(content: Record, product: str, kind: str, w: float, h: float, radius: float = 8) -> Node:
    return art("product", product, w, h, radius, record_in(content["kinds"], kind)["icon"])


def price(product: Record, size: float) -> Node:
    was = text(money(product["was"]), 11, "muted", struck=True) if product["was"] else None
    return across(text(money(product["price"]), size, "primary", medium=True), was, gap=5)


def score(product: Record) -> Node:
    sold = text(tr("{n} sold", n=f"{product['sold']:,}"), 11, "muted")
    return across(icon("star", 13, "#f2a200"), text(rating(product), 11, medium=True), space(2), sold, gap=2)


def rating(product: Record) -> str:
    return f"{product['rating'] / 10:.1f}"


def summary(product: Record) -> str:
    """A card's figures, each with what it is, as an element cannot show a strike or a star."""
    words = (
        money(product["price"]),
        product["was"] and tr("was {price}", price=money(product["was"])),
        tr("rated {n}", n=rating(product)),
        tr("{n} sold", n=f"{product['sold']:,}"),
        product["fast"] and tr("Next day"),
    )
    return ", ".join(filter(None, words))


@cached(1024)
def tile(product: Record, content: Record) -> Node:
    image = picture(content, product["id"], product["kind"], 156, 112)
    image = over(image, tag(tr("Next day"), "#ffffff", "#1a8a55"), 0, 1, 5) if product["fast"] else image
    words = down(text(product["name"], 13.5, width=148), price(product, 17), score(product), width=148)
    body = boxed(down(image, words, space(0, 2), gap=4, align="centre"), "card", pad=4, margin=(0, 4), radius=10)
    return touch(body, "product", product["id"], title=product["name"], detail=summary(product))


def tiles(products: Sequence[Record], content: Record) -> Many:
    def pair(start: int) -> Node:
        return across(*(tile(each, content) for each in products[start : start + 2]), gap=8, width=336)

    return Many(range(0, len(products), 2), pair)


@cached(1024)
def listing(product: Record, content: Record, width: float = WIDTH - 24, size: float = 92) -> Node:
    room = width - size - 26
    badges = tag(product["brand"]), tag(tr("Next day"), "#ffffff", "#1a8a55") if product["fast"] else None
    words = down(
        text(product["name"], 15, width=room), across(*badges, gap=4), score(product), price(product, 17), gap=2
    )
    line = across(picture(content, product["id"], product["kind"], size, size), words, gap=10)
    body = boxed(line, "card", pad=8, margin=(0, 3), radius=10)
    detail = f"{product['brand']}, {summary(product)}"
    return touch(body, "product", product["id"], title=product["name"], detail=detail)


def variant(line: Record) -> str:
    return " / ".join(filter(None, (line["colour"], line["size"])))


def bought(line: Record, content: Record) -> Node:
    """A line of an order."""

    def words(room: float) -> Node:
        return down(text(line["name"], 14, width=room), text(variant(line), 12, "muted", width=room))

    figures = down(text(money(line["price"]), 14), text(f"×{line['quantity']}", 12, "muted"), align="right")
    return across(picture(content, line["product"], line["kind"], 52, 52), words, figures, gap=10, width=INNER)


@cached(128)
def total_bar(label: str, cents: int, action: Node, leading: Node | None = None) -> Node:
    figure = down(text(tr(label), 11, "muted"), text(money(cents), 17, "primary", medium=True), align="right")
    return boxed(across(leading, space, group(figure, "total"), action, gap=8, width=340), "card", w=WIDTH, h=60)
