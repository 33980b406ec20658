"""The screens that show events."""

from calendar import monthrange
from time import gmtime

from farmdesk.sim.apps.calendar.data import CALENDARS, REMINDERS, REPEATS, REPLIES, by_day, next_day
from farmdesk.sim.formats import DAY_S, date_of, day_of, midnight, month_of, time_of_day, weekday_of
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, grid, group, icon, space, text, touch
from farmdesk.sim.material.choices import check_row
from farmdesk.sim.material.controls import avatar, floating_button, gap, icon_button, label
from farmdesk.sim.material.pages import DIALOG_WIDTH, dialog, matches_query, page, query_bar, sheet, tab_bar, top_bar
from farmdesk.sim.material.rows import heading, nothing_here, radio_row
from farmdesk.sim.navigation import Context, Record

TABS = (
    ("month", "calendar-month-outline", "Month"),
    ("agenda", "view-agenda-outline", "Agenda"),
    ("invitations", "email-outline", "Invitations"),
)
_AGENDA_DAYS, _CELL = 60, 50


def _hours(event: Record) -> str:
    return tr("All day") if event["all_day"] else f"{time_of_day(event['start_at'])} – {time_of_day(event['end_at'])}"


def when_of(event: Record, day: int) -> str:
    return f"{day_of(day)} · {_hours(event)}"


@cached(1024)
def _event(event: Record, day: int, width: float) -> Node:
    """Filled with its calendar's colour, unless it is an invitation that has not been accepted."""
    is_on, room = event["reply"] in ("", "yes"), width - 24
    colour, line = "on_event" if is_on else event["calendar"], " · ".join(filter(None, (_hours(event), event["place"])))
    words = down(
        text(event["title"], 15, colour, width=room, medium=True, struck=event["reply"] == "no"),
        text(line, 12.5, colour, width=room),
    )
    face = boxed(
        words,
        event["calendar"] if is_on else "surface",
        pad=(12, 7),
        margin=(0, 3),
        radius=10,
        outline="" if is_on else colour,
    )
    return touch(face, "event", f"{event['id']}@{day}", detail=f"{day_of(day)} · {line}")


@cached(2048)
def _cell(day: int, is_chosen: bool, is_today: bool, dots: tuple[str, ...]) -> Node:
    fill, colour = ("primary", "on_primary") if is_chosen else ("tonal", "on_tonal") if is_today else ("", "ink")
    number = boxed(text(str(gmtime(day).tm_mday), 14, colour, medium=is_today), fill, w=30, h=30, radius=15)
    face = down(number, boxed(across(*(block(5, 5, dot, 2.5) for dot in dots[:5]), gap=2), h=9), align="centre")
    return touch(boxed(face, w=_CELL, h=41), "day", str(day), role="radio", detail=date_of(day), checked=is_chosen)


@cached(128)
def _month(days: dict[int, list[Record]], chosen: int, today: int) -> Node:
    week = across(
        *(boxed(text(tr(day), 12, "muted"), w=_CELL, h=24) for day in ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"))
    )
    cells = [
        _cell(day, day == chosen, day == today, tuple(each["calendar"] for each in events))
        for day, events in days.items()
    ]
    blanks = [space(_CELL)] * gmtime(next(iter(days))).tm_wday
    return down(
        week._replace(mute=True), *grid(blanks + cells, 7, 7 * _CELL, 0), gap(4), block(WIDTH, 0.7), align="centre"
    )


def _tab(context: Context, top: Node, rows: list[Node]) -> Node:
    add = floating_button("create", "plus", "New event")
    return page(context, top, rows, bottom=tab_bar(TABS, context.frame["screen"], pills=False), floating=add)


def _tools() -> tuple[Node, Node]:
    return icon_button("search", "magnify", "Search"), icon_button("calendars", "filter-variant", "My calendars")


def month(context: Context) -> Node:
    chosen, today = int(context.form["day"]), midnight(context.now)
    moment = gmtime(chosen)
    first, length = chosen - (moment.tm_mday - 1) * DAY_S, monthrange(moment.tm_year, moment.tm_mon)[1]
    days, before = by_day(context.all("events"), context.data["hidden"], first, length), first - DAY_S
    top = across(
        icon_button("day", "chevron-left", "Previous month", value=str(before - (gmtime(before).tm_mday - 1) * DAY_S)),
        lambda room: text(month_of(first), 18, width=room, medium=True, align="centre", name="title"),
        icon_button("day", "chevron-right", "Next month", value=str(first + length * DAY_S)),
        *_tools(),
        width=WIDTH,
    )
    back = icon_button("day", "calendar-today", "Today", value=str(today)) if chosen != today else space(0, 48)
    name = f"{tr('Today')} · {day_of(chosen)}" if chosen == today else day_of(chosen)
    head = across(text(name, 15, medium=True, name="chosen_day"), space, back, width=328)
    events = [_event(event, chosen, 328) for event in days[chosen]]
    rows = events or [text(tr("Nothing planned"), 14, "muted", width=328, name="empty")]
    return _tab(context, boxed(top, h=52), [_month(days, chosen, today), head, *rows])


@cached(64)
def _agenda(days: dict[int, list[Record]]) -> list[Node]:
    rows, shown, today = [], "", next(iter(days))
    for day, events in days.items():
        if events and month_of(day) != shown:
            rows.append(boxed(text(shown := month_of(day), 18, width=328, name="month_name"), pad=(0, 8)))
        fill, colour = ("primary", "on_primary") if day == today else ("", "ink")
        number = boxed(text(str(gmtime(day).tm_mday), 18, colour), fill, w=32, h=32, radius=16)
        date = boxed(down(text(weekday_of(day), 11, "muted"), number, align="centre"), w=48)._replace(mute=True)
        rows += [
            across(space(48) if index else date, _event(event, day, 284), gap=6) for index, event in enumerate(events)
        ]
        rows += [gap(10)] * bool(events)
    return rows


def agenda(context: Context) -> Node:
    rows = _agenda(by_day(context.all("events"), context.data["hidden"], midnight(context.now), _AGENDA_DAYS))
    return _tab(
        context,
        top_bar(tr("Agenda"), *_tools(), up=False),
        rows or [nothing_here("calendar-blank-outline", "Nothing planned")],
    )


@cached()
def _replies(event: Record, width: float) -> Node:
    def option(code: str) -> Node:
        chosen = event["reply"] == code
        words = text(tr(REPLIES[code]), 14, "on_primary" if chosen else "primary", medium=True)
        face = boxed(
            words,
            "primary" if chosen else "surface",
            w=(width - 16) / 3,
            h=36,
            margin=(0, 4),
            radius=18,
            outline="" if chosen else "faint",
        )
        return touch(face, code, event["id"], role="radio", detail=event["title"], checked=chosen)

    return across(*map(option, REPLIES), gap=8)


@cached()
def _invitation(event: Record) -> Node:
    day = midnight(event["start_at"])
    lines = (when_of(event, day), tr("From {name}", name=event["organiser"]))
    words = down(
        text(event["title"], 16, width=244, medium=True), *(text(line, 13, "muted", width=244) for line in lines)
    )
    head = touch(
        across(Node(40, 40, avatar(event["organiser"], 20, 20)), words, gap=12), "event", f"{event['id']}@{day}"
    )
    return boxed(down(head, _replies(event, 296), gap=6), "card", pad=(16, 10), margin=(0, 4), radius=16)


def invitations(context: Context) -> Node:
    invited, rows = (
        sorted((each for each in context.all("events") if each["reply"]), key=lambda each: each["start_at"]),
        [],
    )
    for title, is_waiting in (("Awaiting your reply", True), ("Answered", False)):
        cards = [_invitation(each) for each in invited if (each["reply"] == "pending") == is_waiting]
        rows += [heading(title), *cards] if cards else []
    top, tabs = top_bar(tr("Invitations"), up=False), tab_bar(TABS, "invitations", pills=False)
    return page(context, top, rows or [nothing_here("email-open-outline", "No invitations")], bottom=tabs)


@cached()
def _result(event: Record, today: int) -> Node:
    day = next_day(event, today)
    words = down(text(event["title"], width=296), text(when_of(event, day), 13, "muted", width=296))
    return touch(
        boxed(across(block(6, 36, event["calendar"], 3), words, gap=18), pad=(20, 8)), "event", f"{event['id']}@{day}"
    )


def search(context: Context) -> Node:
    bar = query_bar(context, "Search titles, places and guests")
    if not context.form["query"].strip():
        return page(context, bar, [nothing_here("calendar-search", "Search your events")])
    found = [
        each
        for each in context.all("events")
        if matches_query(context, each["title"], each["place"], each["notes"], each["organiser"], *each["guests"])
    ]
    rows = [
        _result(each, midnight(context.now)) for each in sorted(found, key=lambda each: next_day(each, context.now))
    ]
    return page(context, bar, rows or [nothing_here("calendar-search", "No matching events")])


@cached()
def _line(name: str, picture: str, words: str) -> Node:
    line = across(icon(picture, 22), text(words, 16, width=278, lines=0), gap=20, align="top")
    return group(boxed(line, pad=(20, 11)), name)


@cached()
def _guest(name: str, role: str) -> Node:
    words = down(text(name, 15, width=230), text(role, 12, "muted") if role else None)
    return touch(
        boxed(across(space(30), Node(32, 32, avatar(name, 16, 16, 32)), words, gap=12), pad=(20, 5), w=WIDTH),
        "guest",
        name,
    )


def event(context: Context) -> Node:
    record = context.record
    edit = () if record["reply"] else (icon_button("edit", "pencil-outline", "Edit"),)
    bar = top_bar(
        "",
        *edit,
        icon_button("share", "share-variant-outline", "Share"),
        icon_button("delete", "delete-outline", "Delete"),
    )
    title = text(record["title"], 24, "on_event", width=288, lines=3, name="title")
    head = down(
        title, text(when_of(record, int(context.form["day"])), 15, "on_event", width=288, lines=2, name="when"), gap=4
    )
    rows = [boxed(head, record["calendar"], pad=20, radius=20), gap(8)]
    rows += [_line("repeat", "repeat", tr(REPEATS[record["repeat"]]))] * (record["repeat"] != "never")
    if record["place"]:
        rows.append(
            touch(
                _line("", "map-marker-outline", record["place"]),
                "place",
                title=record["place"],
                detail=tr("Copy place"),
            )
        )
    rows += [_line("notes", "text", record["notes"])] * bool(record["notes"])
    rows.append(_line("reminder", "bell-outline", tr(REMINDERS.get(str(record["reminder"]), REMINDERS["0"]))))
    rows.append(_line("calendar", "calendar-blank-outline", tr(CALENDARS[record["calendar"]])))
    if record["guests"] or record["organiser"]:
        rows.append(
            _line("guests", "account-multiple-outline", plural(len(record["guests"]), "{n} guest", "{n} guests"))
        )
        rows += [_guest(record["organiser"], tr("Organiser"))] * bool(record["organiser"])
        rows += [_guest(name, "") for name in record["guests"]]
    return page(
        context, bar, rows, bottom=boxed(_replies(record, 328), "card", w=WIDTH, h=60) if record["reply"] else None
    )


def delete(context: Context) -> Node:
    if context.record["repeat"] == "never":
        body = [label("message", when_of(context.record, midnight(context.record["start_at"])), width=264)]
        return dialog(context, tr("Delete this event?"), body, "Delete")
    options = {"one": tr("Only {date}", date=day_of(int(context.below["day"]))), "all": tr("All events")}
    rows = [
        radio_row("scope", title, code == context.form["scope"], DIALOG_WIDTH, code) for code, title in options.items()
    ]
    return dialog(context, tr("Delete repeating event"), rows, "Delete")


def calendars(context: Context) -> Node:
    rows = [
        across(
            check_row("shown", code, tr(name), code not in context.data["hidden"], width=316),
            block(16, 16, code, 8),
            width=WIDTH,
        )
        for code, name in CALENDARS.items()
    ]
    return sheet(context, tr("My calendars"), rows)
