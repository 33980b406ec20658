"""The home page, the categories, the deals and the wishlist."""

from farmdesk.sim.apps.shop import parts
from farmdesk.sim.layout import WIDTH, Many, Node, scrolled
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, grid, icon, over, text, touch
from farmdesk.sim.material.controls import gap, icon_button
from farmdesk.sim.material.pages import Rows, page, top_bar
from farmdesk.sim.material.rows import nothing_here
from farmdesk.sim.navigation import Context, Edge, Record, View

_RAIL = 96


@cached(16)
def _search_bar(fill: str, colour: str) -> Node:
    words = across(icon("magnify", 20), text(tr("Search Cartnest"), 14, "muted"), gap=8, width=260)
    bar = touch(boxed(words, "card", w=292, h=40, radius=20), "search", role="button")
    heart = icon_button("wishlist", "heart-outline", "Wishlist", colour=colour)
    return boxed(across(bar, heart, gap=2), fill, w=WIDTH, h=56, pad=(8, 0))


@cached(16)
def _front(content: Record) -> list[Node]:
    words = down(
        text(tr("Flash deals"), 22, "#ffffff", width=210, medium=True),
        text(tr("Lower prices, while they last"), 12, "#ffffff", width=210),
    )
    banner = boxed(
        across(words, icon("sale", 64, "#ffd24a"), width=296), "#e8321e", fade="#f26a1b", w=336, h=88, radius=12
    )
    doors = [
        _door("category", each["id"], each["icon"], each["colour"], each["name"]) for each in content["categories"]
    ]
    doors.append(_door("coupons", "", "ticket-percent", "#e8321e", tr("Coupons")))
    return [gap(8), touch(banner, "deals"), gap(10), *grid(doors, 4, 344, 4), parts.title("Best sellers")]


def _door(name: str, value: str, glyph: str, colour: str, label: str) -> Node:
    face = down(icon(glyph, 44, "#ffffff", on=colour, radius=16), text(label, 11.5, most=82), gap=3, align="centre")
    return touch(boxed(face, w=80, pad=(0, 2)), name, value)


@cached(64)
def best_sellers(products: list[Record]) -> list[Record]:
    return sorted(products, key=lambda each: -each["sold"])


def home(context: Context) -> Node:
    rows: Rows = [*_front(context.content), parts.tiles(best_sellers(context.data["products"])[:16], context.content)]
    return parts.tab_page(context, _search_bar("brand", "#ffffff"), rows)


def categories(context: Context) -> Node:
    top, foot, chosen = _search_bar("", "ink"), parts.foot(context), context.form["category"]
    room, rows = context.height - top.h - foot.h, list[Node | Many]()
    for kind in context.all("kinds"):
        if kind["category"] == chosen:
            found = [each for each in context.data["products"] if each["kind"] == kind["id"]]
            heading = boxed(text(kind["name"], 14, width=244, medium=True, name="heading"), pad=(0, 6))
            rows += [heading, Many(found, lambda each: parts.listing(each, context.content, 252, 64))]
    shelf = scrolled(rows, room, context.frame["scroll"], width=WIDTH - _RAIL)
    return down(top, across(_rail(context.content, chosen, room), shelf, align="top"), foot)


@cached(64)
def _rail(content: Record, chosen: str, height: float) -> Node:
    entries = []
    for each in content["categories"]:
        is_on = each["id"] == chosen
        words = text(each["name"], 13, "primary" if is_on else "ink", most=_RAIL - 8, medium=is_on)
        face = boxed(words, "surface" if is_on else "", w=_RAIL, h=min(56, height / len(content["categories"])))
        face = over(face, block(3, 20, "primary", 1.5), x=0) if is_on else face
        entries.append(touch(face, "shelf", each["id"], role="tab", checked=is_on))
    return over(block(_RAIL, height, "raised"), down(*entries), y=0)


def _turn_to(context: Context) -> None:
    context.fill(category=context.value)
    context.scroll = 0


def deals(context: Context) -> Node:
    found = [each for each in context.data["products"] if each["was"]]
    bar = top_bar(tr("Flash deals"), fill="brand", colour="#ffffff", centred=True)
    return page(context, bar, [gap(4), parts.tiles(found, context.content)])


def wishlist(context: Context) -> Node:
    found = [each for name in context.data["wishlist"][::-1] if (each := context.get("products", name))]
    empty = None if found else nothing_here("heart-outline", "Nothing saved yet")
    rows = Many(found, lambda each: _wish(each, context.content))
    return page(context, top_bar(tr("Wishlist"), centred=True), [rows, empty])


@cached(256)
def _wish(product: Record, content: Record) -> Node:
    heart = boxed(icon("heart", 22, "primary"), w=44, h=44)
    remove = touch(heart, "unwish", product["id"], role="button", title=product["name"], detail=tr("Remove"))
    return over(parts.listing(product, content), remove, 1, 1, 3)


_ON_BRAND = ("brand", "#ffffff")
VIEWS = {
    "home": View(home, bar=_ON_BRAND),
    "categories": View(categories, form=lambda c: {"category": c.all("categories")[0]["id"]}),
    "deals": View(deals, bar=_ON_BRAND),
    "wishlist": View(wishlist),
}
EDGES = (
    *(Edge(source, "product", "product", push=True) for source in VIEWS),
    *(Edge(source, name, name) for source in ("home", "categories") for name in ("search", "wishlist")),
    *(Edge("home", name, name) for name in ("deals", "coupons")),
    Edge("home", "category", "results", update=lambda c: c.give(category=c.value)),
    Edge("categories", "shelf", update=_turn_to),
    Edge("wishlist", "unwish", update=lambda c: c.toggle("wishlist", c.value)),
)
