"""What the screens share: pills, ratings, opening hours and a place's rows."""

from farmdesk.sim.apps.maps.routing import distance
from farmdesk.sim.apps.maps.seeding import weekday
from farmdesk.sim.formats import DAY_S, money, time_of_day
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, art, block, boxed, down, icon, text, touch
from farmdesk.sim.material.controls import button
from farmdesk.sim.material.pages import tab_bar
from farmdesk.sim.navigation import Context, Record

TABS = (("explore", "map-marker", "Explore"), ("saved", "bookmark", "Saved"), ("you", "account-circle", "You"))
RULE = block(WIDTH, 0.7)


def foot(context: Context) -> Node:
    return tab_bar(TABS, context.frame["screen"])


def kind_of(context: Context, place: Record) -> Record:
    return context.find("categories", place["category"])


def is_open(place: Record, now: int) -> bool:
    return bool(place["opens"] <= now % DAY_S < place["closes"] and weekday(now) != place["closed_on"])


def hours_on(place: Record, day: int) -> str:
    if day == place["closed_on"]:
        return tr("Closed")
    if place["closes"] == DAY_S:
        return tr("Open 24 hours")
    return f"{time_of_day(place['opens'])} – {time_of_day(place['closes'])}"


def price_of(level: int) -> str:
    return money(0)[0] * level or tr("Free entry")


@cached(128)
def star_marks(rating: float, size: float = 14) -> Node:
    shapes = [
        "star" if rating >= n - 0.25 else "star-half-full" if rating >= n - 0.75 else "star-outline"
        for n in range(1, 6)
    ]
    return across(*(icon(shape, size, "#f2a200") for shape in shapes))


@cached()
def score(place: Record) -> Node:
    votes = text(tr("{n} reviews", n=place["votes"]), 13, "muted")
    return across(text(str(place["rating"]), 13, medium=True), star_marks(place["rating"]), votes, gap=5)


def status(place: Record, is_open: bool) -> Node:
    if not is_open:
        return text(tr("Closed now"), 13, "danger")
    is_always = place["closes"] == DAY_S
    return text(
        tr("Open 24 hours" if is_always else "Open until {time}", time=time_of_day(place["closes"])), 13, "good"
    )


def photo(place: Record, kind: Record, number: int, w: float, h: float, radius: float = 0) -> Node:
    return art(kind["art"], f"{place['id']}/{number}", w, h, radius, kind["icon"])


def place_card(context: Context, place: Record) -> Node:
    return _card(place, kind_of(context, place), is_open(place, context.now), context.data["settings"]["units"])


@cached()
def _card(place: Record, kind: Record, is_open: bool, units: str) -> Node:
    facts = text(
        f"{kind['one']} · {price_of(place['price'])} · {distance(place['metres'], units)}", 13, "muted", most=236
    )
    words = down(text(place["name"], 17, width=236, medium=True), score(place), facts, status(place, is_open), gap=1)
    face = boxed(across(words, photo(place, kind, 0, 80, 80, 12), gap=12), pad=(16, 10))
    return touch(down(face, RULE), "place", place["id"])


@cached(1024)
def line(
    name: str, value: str, mark: str, title: str, detail: str = "", colour: str = "", *, action: Node | None = None
) -> Node:
    """A row with a round icon, and perhaps a button of its own at the right."""
    room = 232 if action else 276
    disc = icon(mark, 38, "#ffffff", on=colour) if colour else icon(mark, 38, "primary", on="raised")
    words = down(text(title, 16, width=room), text(detail, 13, "muted", width=room) if detail else None)
    face = touch(boxed(across(disc, words, gap=14), pad=(16 if not action else 6, 8), h=58), name, value)
    return across(Node(10, 0), face, action, width=WIDTH) if action else face


@cached(128)
def pill(name: str, mark: str, label: str, value: str = "", fill: str = "surface", colour: str = "ink") -> Node:
    face = across(icon(mark, 16, colour), text(tr(label), 13, colour, medium=True), gap=4)
    body = boxed(face, fill, pad=(10, 0), margin=(0, 4), h=36, radius=18, outline="faint" * (fill == "surface"))
    return touch(body, name, value, role="button")


@cached(64)
def section(title: str) -> Node:
    return boxed(text(tr(title), 15, width=328, medium=True, name="heading"), pad=(0, 10))


@cached(64)
def action(name: str, label: str) -> Node:
    return boxed(button(name, label, filled=True, width=328), pad=(0, 6), w=WIDTH)
