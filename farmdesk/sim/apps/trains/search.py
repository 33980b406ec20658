"""The screens for finding a train."""

from time import gmtime

from farmdesk.sim.apps.trains import parts, timetable
from farmdesk.sim.apps.trains.parts import INNER, PALE, WHITE
from farmdesk.sim.formats import DAY_S, DAYS, date_of, day_of, midnight, time_of_day, weekday_of
from farmdesk.sim.layout import WIDTH, Many, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, art, block, boxed, down, grid, icon, over, space, text, touch
from farmdesk.sim.material.choices import chip, chips
from farmdesk.sim.material.controls import button, gap, icon_button
from farmdesk.sim.material.pages import matches_query, page, query_bar, sheet
from farmdesk.sim.material.rows import nothing_here, row
from farmdesk.sim.navigation import Context, Record


def home(context: Context) -> Node:
    form, routes = context.form, context.data["routes"]
    rows = [
        _planner(form["origin"], form["destination"], int(form["day"])),
        parts.section("Saved routes") if routes else None,
        *(parts.link("route", parts.route_name(each), "", "star", each["id"]) for each in routes),
        parts.section("Days out by train"),
        _ideas(context.content["timetable"], form["origin"]),
    ]
    return parts.tab_page(context, _masthead(), rows)


@cached(16)
def _masthead() -> Node:
    name = text(tr("Railbird"), 22, WHITE, medium=True, name="title")
    return boxed(across(icon("bird", 28, "#4be3bd"), name, gap=8, width=324), "navy", w=WIDTH, h=52)


@cached()
def _planner(origin: str, destination: str, day: int) -> Node:
    def line(name: str, label: str, value: str, mark: str) -> Node:
        words = down(text(tr(label), 12, "muted"), text(value, 18, width=216, medium=True))
        return touch(boxed(across(icon(mark, 20, "primary"), words, gap=14), h=52), name, name)

    ends = down(
        line("origin", "From", origin, "circle-outline"),
        block(250, 1),
        line("destination", "To", destination, "map-marker"),
    )
    swap = icon_button("swap", "swap-vertical", "Swap stations", colour="primary")
    find = button("search", "Find trains", filled=True, width=INNER, radius=8)
    date = line("date", "Date", day_of(day), "calendar-month")
    form = parts.card(across(ends, space, swap, width=INNER), block(INNER, 1), date, find, gap=1)
    return Node(WIDTH, form.h, children=((0, 0, block(WIDTH, 84, "navy")), (0, 0, form)))


@cached(64)
def _ideas(legs: list[Record], origin: str) -> Node:
    ends = list(dict.fromkeys(leg["destination"] for leg in legs if leg["origin"] == origin))
    tiles = [
        touch(down(art(kind, end, 106, 72, 10), text(end, 13, width=106, medium=True), gap=4), "idea", end)
        for end, kind in zip(ends, ("city", "sea", "landscape"), strict=False)
    ]
    return boxed(across(*tiles, gap=9), pad=(0, 4))


def stations(context: Context) -> Node:
    rows = [
        row("station", each["name"], each["id"], value=each["name"], icon="train")
        for each in context.content["stations"]
        if matches_query(context, each["name"], each["id"])
    ]
    return page(context, query_bar(context, "Station name or code"), rows or [nothing_here("train", "No such station")])


def dates(context: Context) -> Node:
    rows = [_weeks(midnight(context.now), int(context.form["day"])), parts.note("Tickets go on sale 30 days ahead.")]
    return sheet(context, tr("Travel date"), rows)


@cached(64)
def _weeks(today: int, chosen: int) -> Node:
    names = across(*(boxed(text(tr(day[:2]), 12, "muted"), w=48, h=28) for day in DAYS))._replace(mute=True)
    days = [
        _day(day, day == today, day == chosen) for day in range(today, today + timetable.DAYS_ON_SALE * DAY_S, DAY_S)
    ]
    return down(names, *grid([space(48)] * gmtime(today).tm_wday + days, 7, 336, 0))


@cached(1024)
def _day(day: int, is_today: bool, chosen: bool) -> Node:
    number = gmtime(day).tm_mday
    caption = date_of(day) if number == 1 or is_today else ""
    face = down(
        text(str(number), 16, "on_primary" if chosen else "ink", medium=True),
        text(caption, 8, "on_primary" if chosen else "primary") if caption else None,
        align="centre",
    )
    cell = boxed(face, "primary" if chosen else "", w=46, h=46, margin=1, radius=8)
    return touch(cell, "day", str(day), role="radio", detail=date_of(day), checked=chosen)


def day_strip(context: Context) -> Node:
    return _strip(midnight(context.now), int(context.form["day"]))


@cached(128)
def _strip(today: int, chosen: int) -> Node:
    first = max(today, min(chosen - DAY_S, today + (timetable.DAYS_ON_SALE - 4) * DAY_S))
    cells = []
    for day in range(first, first + 4 * DAY_S, DAY_S):
        colour = "#1a2565" if day == chosen else WHITE
        face = down(text(weekday_of(day), 11, colour), text(date_of(day), 12, colour, medium=True), align="centre")
        cell = boxed(face, WHITE if day == chosen else "", w=75, h=44, margin=(0, 6), radius=8)
        cells.append(touch(cell, "day", str(day), role="tab", title=date_of(day), checked=day == chosen))
    return boxed(across(*cells, icon_button("date", "calendar-month", "Travel date", colour=WHITE)), "navy", w=WIDTH)


def saved_route(context: Context) -> Record | None:
    ends = context.form["origin"], context.form["destination"]
    return next((each for each in context.data["routes"] if (each["origin"], each["destination"]) == ends), None)


def results(context: Context) -> Node:
    form, is_saved = context.form, bool(saved_route(context))
    star = icon_button("save_route", "star" if is_saved else "star-outline", "Save route", is_saved, WHITE)
    top = down(_route_bar(parts.route_name(form), star), day_strip(context))
    if changes := timetable.junctions(context, form["origin"], form["destination"]):
        ways = [parts.link("via", tr("Change at {name}", name=each), "", "transit-transfer", each) for each in changes]
        return page(context, top, [nothing_here("train", "No direct trains"), *ways])
    is_filtered = bool(form["kinds"] or form["periods"] or form["first"])
    funnel = icon_button("filters", "filter" if is_filtered else "filter-outline", "Filters", is_filtered)
    tools = across(chips("sort", timetable.SORTS, form["sort"], 292), funnel)
    legs = timetable.found(context)
    rows = Many(legs, parts.train_card) if legs else nothing_here("train", "No trains match")
    return page(context, down(top, tools, align="right"), [rows])


@cached(128)
def _route_bar(name: str, star: Node) -> Node:
    return over(parts.bar("", star), text(name, 16, WHITE, most=248, medium=True, name="title"))


def filters(context: Context) -> Node:
    form = context.form
    rows = [
        parts.section("Train type"),
        chips("kinds", timetable.KINDS, form["kinds"].split()),
        parts.section("Departure time"),
        chips("periods", timetable.PERIODS, form["periods"].split()),
        row("first", tr("Has first class"), value="yes", on=bool(form["first"])),
    ]
    count = plural(len(timetable.found(context)), "Show {n} train", "Show {n} trains")
    foot = across(button("reset", "Reset"), button("apply", count, filled=True, width=220, radius=8), gap=12)
    return sheet(context, tr("Filters"), rows, foot)


def board(context: Context) -> Node:
    day, station = int(context.form["day"]), context.form["station"]
    legs = timetable.departures(context.content["timetable"], station)
    legs = [leg for leg in legs if day + leg["departs"] > context.now]
    rows = (
        Many(legs, lambda leg: _departure(leg, day)) if legs else nothing_here("weather-night", "No more trains today")
    )
    return parts.tab_page(context, _board_head(station, midnight(context.now), day), [gap(4), rows])


@cached(64)
def _board_head(station: str, today: int, day: int) -> Node:
    name = across(text(station, 24, WHITE, medium=True), icon("chevron-down", 24, WHITE), gap=4)
    title = touch(down(text(tr("Departures from"), 13, PALE), name, width=328), "station", "station", title=station)
    days = ((today, "Today"), (today + DAY_S, "Tomorrow"))
    choice = across(*(chip("day", str(each), tr(label), each == day, radius=16) for each, label in days), gap=8)
    return boxed(down(title, choice, gap=6), "navy", pad=(16, 10))


@cached(512)
def _departure(leg: Record, day: int) -> Node:
    late = timetable.delay(leg["train"], day)
    status = text(tr("{n} min late", n=late), 12, "danger") if late else text(tr("On time"), 12, "good")
    words = down(
        text(leg["destination"], 16, medium=True, most=130), across(text(leg["train"], 12, "muted"), status, gap=8)
    )
    platform = boxed(text(tr("Plat. {n}", n=leg["platform"]), 12, "#ffd75e", medium=True), "navy", pad=(8, 5), radius=6)
    clock = text(time_of_day(leg["departs"]), 20, width=62, medium=True)
    face = boxed(across(clock, words, space, platform, gap=8, width=312), "card", pad=(12, 8), margin=(12, 2), radius=8)
    return touch(face, "train", leg["id"], title=leg["train"])
