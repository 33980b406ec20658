"""A place's page, with its hours, photos and reviews."""

from random import Random

from farmdesk.sim.apps.maps import parts
from farmdesk.sim.apps.maps.routing import distance
from farmdesk.sim.apps.maps.seeding import weekday
from farmdesk.sim.formats import DAYS, date_of, full_name
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, art, boxed, down, grid, group, icon, space, text, touch
from farmdesk.sim.material.choices import stars, tabs
from farmdesk.sim.material.controls import button, field, gap, icon_button
from farmdesk.sim.material.pages import confirmation, page, sheet, top_bar
from farmdesk.sim.material.rows import fact
from farmdesk.sim.navigation import Context, Record

PHOTOS = 6
_PARTS = {"overview": "Overview", "reviews": "Reviews", "photos": "Photos"}


def own_review(context: Context) -> Record | None:
    name = context.record["name"]
    return next((each for each in context.data["reviews"] if each["place"] == name), None)


def place(context: Context) -> Node:
    record, part = context.record, context.form["part"]
    kind, units = parts.kind_of(context, record), context.data["settings"]["units"]
    lists = ", ".join(each["name"] for each in context.data["lists"] if record["name"] in each["places"])
    head = _head(record, kind, parts.is_open(record, context.now), units, lists)
    if part == "overview":
        rows = [_strip(record, kind), head, tabs("part", _PARTS, part), _overview(record, weekday(context.now))]
    elif part == "photos":
        rows = [head, tabs("part", _PARTS, part), gap(8), _album(record, kind)]
    else:
        mine = own_review(context)
        yours = (
            _yours(mine) if mine else boxed(button("review", "Write a review", outlined=True, width=328), pad=(0, 8))
        )
        rows = [
            head,
            tabs("part", _PARTS, part),
            yours,
            _others(record, context.world["first_names"], context.world["last_names"], context.content),
        ]
    return page(context, top_bar("", icon_button("share", "share-variant-outline", "Share")), rows)


@cached(128)
def _strip(place: Record, kind: Record) -> Node:
    tiles = [_tile(place, kind, number, width, 112) for number, width in ((0, 204), (1, 118))]
    return boxed(across(*tiles, gap=6), pad=(0, 2))


def _tile(place: Record, kind: Record, number: int, w: float, h: float) -> Node:
    return touch(parts.photo(place, kind, number, w, h, 14), "photo", str(number), detail=tr("Photo {n}", n=number + 1))


@cached(64)
def _album(place: Record, kind: Record) -> Node:
    return down(*grid([_tile(place, kind, number, 160, 120) for number in range(PHOTOS)], 2))


@cached(128)
def _head(place: Record, kind: Record, is_open: bool, units: str, lists: str) -> Node:
    facts = f"{kind['one']} · {parts.price_of(place['price'])} · {distance(place['metres'], units)}"
    words = down(
        text(place["name"], 24, width=328, name="title"),
        group(parts.score(place), "rating"),
        text(facts, 13, "muted"),
        parts.status(place, is_open),
        text(tr("Saved in {lists}", lists=lists), 13, "primary", name="saved_in") if lists else None,
        gap=2,
    )
    actions = [
        ("directions", "directions", "Directions"),
        ("call", "phone", "Call"),
        ("save", "bookmark" if lists else "bookmark-outline", "Save"),
        *[("book", "calendar-check", "Reserve")] * (place["category"] == "restaurant"),
    ]
    discs: list[Node] = []
    for name, mark, label in actions:
        disc = icon(mark, 42, "on_primary", on="primary") if not discs else icon(mark, 42, "on_tonal", on="tonal")
        face = down(disc, text(tr(label), 12, "primary", medium=True), gap=4, align="centre", width=328 / len(actions))
        discs.append(touch(face, name, role="button"))
    return boxed(down(words, across(*discs), gap=12), pad=(0, 8))


@cached(128)
def _overview(place: Record, today: int) -> Node:
    return down(
        parts.line("copy", place["address"], "map-marker-outline", place["address"], tr("Tap to copy the address")),
        parts.line("hours", "", "clock-outline", parts.hours_on(place, today), tr("Today. Tap for the whole week")),
        parts.line("copy", place["phone"], "phone-outline", place["phone"], tr("Tap to copy the number")),
    )


def _opinion(face: Node, name: str, rating: int, words: str, date: str) -> Node:
    head = across(
        face,
        down(text(name, 14, medium=True), across(parts.star_marks(rating), text(date, 12, "muted"), gap=6)),
        gap=10,
    )
    body = down(head, text(words, 14, width=328, lines=0) if words else None, gap=6, width=328)
    detail = ", ".join(filter(None, (plural(rating, "{n} star", "{n} stars"), date, words)))
    return group(boxed(body, pad=(0, 10)), "opinion", detail=detail)


@cached(64)
def _yours(review: Record) -> Node:
    face = icon("account", 36, "on_primary", on="primary")
    buttons = across(button("review", "Edit review"), button("delete_review", "Delete review", value=review["id"]))
    return down(_opinion(face, tr("Your review"), review["stars"], review["text"], date_of(review["time"])), buttons)


@cached(64)
def _others(place: Record, first_names: list[str], last_names: list[str], content: Record) -> Node:
    rng, rows = Random(place["id"]), []
    remarks = {True: rng.sample(content["praise"], 5), False: rng.sample(content["gripes"], 5)}
    for weeks in sorted(rng.sample(range(2, 40), 5)):
        name = full_name(rng.choice(first_names), rng.choice(last_names))
        rating = min(5, round(place["rating"] + rng.uniform(-1.2, 1)))
        face, ago = art("portrait", name, 36, 36, 18), tr("{n} weeks ago", n=weeks)
        rows += [parts.RULE, _opinion(face, name, rating, remarks[rating > 3].pop(), ago)]
    return down(*rows, align="centre")


def hours(context: Context) -> Node:
    today = weekday(context.now)
    rows = [
        fact(name, parts.hours_on(context.record, day), colour="primary" if day == today else "ink")
        for day, name in enumerate(DAYS)
    ]
    return sheet(context, tr("Opening hours"), rows)


def photo(context: Context) -> Node:
    record, number = context.find("places", context.form["place"]), int(context.form["number"])
    count = text(f"{number + 1} / {PHOTOS}", 15, "#ffffff", name="count")
    before = icon_button("turn", "chevron-left", "Previous photo", colour="#ffffff", value=str((number - 1) % PHOTOS))
    after = icon_button("turn", "chevron-right", "Next photo", colour="#ffffff", value=str((number + 1) % PHOTOS))
    picture = parts.photo(record, parts.kind_of(context, record), number, WIDTH, 270)
    rows = [space(0, max(0, context.height / 2 - 220)), picture, across(before, count, after, gap=24)]
    return page(context, top_bar(record["name"], colour="#ffffff"), rows, fill="#000000")


def review(context: Context) -> Node:
    rows = [
        text(tr("Reviews are public and show your name"), 13, "muted"),
        stars("stars", int(context.form["stars"]), 38),
        field(context, "text", "Share your experience", 328, lines=3),
    ]
    return page(context, top_bar(context.record["name"]), rows, bottom=parts.action("post", "Post"))


def delete_review(context: Context) -> Node:
    words = tr("Your review of {place} will be gone for good.", place=context.record["place"])
    return confirmation(context, "Delete this review?", words, "Delete")
