"""The map, searching, and lists of what is nearby."""

from farmdesk.sim.apps.maps import canvas, parts
from farmdesk.sim.layout import WIDTH, Many, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, flow, grid, icon, space, text, touch
from farmdesk.sim.material.choices import chip, chips
from farmdesk.sim.material.controls import button, gap, icon_button
from farmdesk.sim.material.pages import page, query_bar, sheet, top_bar
from farmdesk.sim.material.rows import nothing_here, row
from farmdesk.sim.navigation import Context, Record

ZOOMS = (0.5, 0.75, 1.3)
NO_FILTERS = {"open": "", "rating": "", "prices": "", "sort": "name"}
_SORTS = {"name": "Name", "metres": "Distance", "rating": "Rating"}
_RATINGS = {"": "Any", "3.5": "3.5+", "4.0": "4.0+", "4.5": "4.5+"}


def explore(context: Context) -> Node:
    data, foot = context.data, parts.foot(context)
    window = canvas.Window(
        data["here"]["x"], data["here"]["y"], ZOOMS[int(context.form["zoom"])], context.height - foot.h
    )
    goal = data["navigation"]["destination"]
    return down(_map(window, data["places"], context.content, data["settings"]["traffic"], goal), foot)


@cached(64)
def _map(window: canvas.Window, places: list[Record], content: Record, traffic: bool, goal: str) -> Node:
    hint = text(tr("Search here"), 17, "muted", width=256)
    bar = boxed(
        across(icon("map-marker-radius", 26, "#d93c3c"), hint, gap=12),
        "surface",
        w=336,
        h=50,
        radius=25,
        outline="faint",
    )
    quick = [parts.pill("category", each["icon"], each["name"], each["id"]) for each in content["categories"][:2]]
    top = down(
        touch(bar, "search", role="button"),
        flow([*quick, parts.pill("more", "dots-horizontal", "More")], 336, 6),
        gap=2,
    )
    tools = [
        boxed(icon_button(name, mark, label, checked), "surface", radius=24, outline="faint")
        for name, mark, label, checked in (
            ("traffic", "traffic-light-outline", "Traffic", traffic),
            ("zoom_in", "plus", "Zoom in", None),
            ("zoom_out", "minus", "Zoom out", None),
        )
    ]
    go = touch(
        icon("directions", 56, "on_primary", on="primary", radius=16),
        "directions",
        role="button",
        detail=tr("Directions"),
    )
    side = down(*tools, go, gap=8, align="centre")
    controls = [(12.0, 8.0, top), (WIDTH - 68, window.h - side.h - 12, side)]
    if goal:
        controls.append(
            (12, window.h - 56, parts.pill("resume", "navigation", "Back to navigation", "", "guide", "#ffffff"))
        )
    covered = [(x, y, x + node.w, y + node.h) for x, y, node in controls]
    best = sorted(places, key=lambda place: -place["rating"])
    drawn = canvas.with_pins(
        canvas.ground(window, traffic), window, best, content, (int(window.x), int(window.y)), covered
    )
    return drawn._replace(children=(*drawn.children, *controls))


def _fits(query: str, *texts: str) -> bool:
    """A whole message that names a place finds it too."""
    query = query.strip().casefold()
    return any(query in each.casefold() for each in texts) or any(
        each.casefold() in query and not query.partition(each.casefold())[0][-1:].isdigit() for each in texts[:2]
    )


def matching(context: Context, query: str) -> list[Record]:
    kinds = {each["id"]: (each["name"], each["one"]) for each in context.content["categories"]}
    return [
        each for each in context.data["places"] if _fits(query, each["name"], each["address"], *kinds[each["category"]])
    ]


def _suggestion(context: Context, place: Record, name: str, value: str) -> Node:
    kind = parts.kind_of(context, place)
    return parts.line(name, value, kind["icon"], place["name"], place["address"], kind["colour"])


def _addresses(context: Context, name: str) -> Many:
    found = [each["name"] for each in context.content["addresses"] if _fits(context.form["query"], each["name"])]
    return Many(found, lambda each: parts.line(name, each, "map-marker-outline", each, tr("Address")))


def own_places(context: Context, name: str) -> list[Node]:
    ends = (("home", "Home", "home"), ("work", "Work", "briefcase"))
    return [
        parts.line(name, context.data[key], mark, tr(label), context.data[key])
        for key, label, mark in ends
        if context.data[key]
    ]


def search(context: Context) -> Node:
    top, query = query_bar(context, "Search here"), context.form["query"].strip()
    if query:
        places = Many(matching(context, query), lambda each: _suggestion(context, each, "place", each["id"]))
        addresses = _addresses(context, "go")
        return page(
            context,
            top,
            [places, addresses] if places.items or addresses.items else [nothing_here("magnify", "Nothing found")],
        )
    by_name = {each["name"]: each for each in context.data["places"]}
    recent = [by_name[name] for name in context.data["recent"] if name in by_name]
    rows = [parts.line("place", each["id"], "history", each["name"], each["address"]) for each in recent]
    return page(
        context, top, [*own_places(context, "go"), parts.RULE, parts.section("Recent") if rows else None, *rows]
    )


def pick(context: Context) -> Node:
    """Its subject says what the choice is for."""
    query, purpose = context.form["query"].strip(), context.subject
    is_for_route = purpose in ("origin", "destination", "stop") and not query
    rows = [
        parts.line("spot", "", "crosshairs-gps", tr("Your location")) if is_for_route and purpose != "stop" else None,
        *(own_places(context, "spot") if is_for_route else ()),
    ]
    places = Many(matching(context, query), lambda each: _suggestion(context, each, "spot", each["name"]))
    lists = [places] if purpose == "list" else [_addresses(context, "spot"), places][:: -1 if is_for_route else 1]
    empty = None if any(each.items for each in lists) else nothing_here("magnify", "Nothing found")
    return page(context, query_bar(context, "Place or address"), [*rows, *lists, empty])


def categories(context: Context) -> Node:
    return page(context, top_bar(tr("Nearby")), [gap(8), _tiles(context.content["categories"])])


@cached(16)
def _tiles(kinds: list[Record]) -> Node:
    tiles = []
    for kind in kinds:
        face = down(
            icon(kind["icon"], 52, "#ffffff", on=kind["colour"]),
            text(kind["name"], 13, most=100),
            gap=8,
            align="centre",
        )
        tiles.append(touch(boxed(face, "card", w=104, h=112, radius=16), "category", kind["id"], role="button"))
    return down(*grid(tiles, 3))


def found(context: Context) -> list[Record]:
    form = context.form
    places = context.data["places"] if form["category"] else matching(context, form["query"])
    places = [
        each
        for each in places
        if form["category"] in ("", each["category"])
        and each["rating"] >= float(form["rating"] or 0)
        and (not form["prices"] or str(each["price"]) in form["prices"])
        and (not form["open"] or parts.is_open(each, context.now))
    ]
    return sorted(places, key=lambda each: each[form["sort"]], reverse=form["sort"] == "rating")


def results(context: Context) -> Node:
    form, places, here = context.form, found(context), context.data["here"]
    title = context.find("categories", form["category"])["name"] if form["category"] else form["query"]
    ids = tuple(each["id"] for each in places)
    overview = (
        _overview(context.data["places"], ids, context.content, (here["x"], here["y"]))
        if context.height > 640
        else None
    )
    top = down(
        top_bar(title), overview, _tools(bool(form["rating"] or form["prices"]), bool(form["open"]), form["sort"])
    )
    rows = (
        Many(places, lambda each: parts.place_card(context, each))
        if places
        else nothing_here("magnify", "Nothing found")
    )
    return page(context, top, [rows])


@cached(64)
def _overview(places: list[Record], ids: tuple[str, ...], content: Record, here: tuple[int, int]) -> Node:
    shown = [each for each in places if each["id"] in ids]
    nearest = sorted(shown, key=lambda each: each["metres"])[:5]
    window = canvas.around([here, *((each["x"], each["y"]) for each in nearest)], 170)
    return canvas.with_pins(canvas.ground(window), window, nearest, content, here)


@cached(64)
def _tools(is_filtered: bool, is_open: bool, sort: str) -> Node:
    tools = [
        icon_button("filters", "tune-variant", "Filters", is_filtered),
        chip("open", "yes", tr("Open now"), is_open, radius=16),
        chip("sort", "", tr("Sort: {order}", order=tr(_SORTS[sort])), None, "menu-down", 16),
    ]
    return down(across(space(4), *tools, gap=4, width=WIDTH), block(WIDTH, 0.7))


def sorting(context: Context) -> Node:
    rows = [
        row("order", tr(label), value=key, trailing="check" * (key == context.form["sort"]))
        for key, label in _SORTS.items()
    ]
    return sheet(context, tr("Sort by"), rows)


def filters(context: Context) -> Node:
    form = context.form
    rows = [
        parts.section("Rating"),
        chips("rating", _RATINGS, form["rating"]),
        parts.section("Price"),
        chips("price", {str(level): parts.price_of(level) for level in (1, 2, 3)}, tuple(form["prices"])),
        row("open", tr("Open now"), value="yes", on=bool(form["open"])),
    ]
    count = plural(len(found(context)), "Show {n} place", "Show {n} places")
    return sheet(
        context,
        tr("Filters"),
        rows,
        across(button("reset", "Reset"), button("apply", count, filled=True, width=220), gap=12),
    )
