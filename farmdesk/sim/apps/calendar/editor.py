"""The editor of an event, and its pickers. Its form holds a day's midnight, and times in minutes of that day."""

from farmdesk.sim.apps.calendar.data import BLANK, CALENDARS, REMINDERS, REPEATS
from farmdesk.sim.formats import DAY_S, day_of, midnight, time_of_day
from farmdesk.sim.layout import WIDTH, Event, Many, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, grid, icon, space, text, touch
from farmdesk.sim.material.choices import check_row, month
from farmdesk.sim.material.controls import bare_field, button, gap, switch
from farmdesk.sim.material.pages import DIALOG_WIDTH, dialog, matches_query, page, query_bar, top_bar
from farmdesk.sim.material.rows import nothing_here, radio_row
from farmdesk.sim.navigation import Context, Record

CHOICES = {"reminder": ("Reminder", REMINDERS), "repeat": ("Repeat", REPEATS), "calendar": ("Calendar", CALENDARS)}
_LAST_MINUTE = 23 * 60 + 55


def form_of(event: Record) -> dict[str, str]:
    day = midnight(event["start_at"])
    start, end = (540, 600) if event["all_day"] else ((event[key] - day) // 60 for key in ("start_at", "end_at"))
    form = {key: str(event[key]) for key in ("title", "place", "notes", *CHOICES)}
    times = {"day": str(day), "start": str(start), "end": str(end), "all_day": "on" * event["all_day"]}
    return form | times | {"guests": "\n".join(event["guests"])}


def blank_form(context: Context) -> dict[str, str]:
    start = int(context.below.get("day", midnight(context.now))) + 9 * 3600
    return form_of(BLANK | {"start_at": start, "end_at": start + 3600, "reminder": 10})


def guests_in(form: dict[str, str]) -> list[str]:
    return [name for name in form["guests"].split("\n") if name]


def entered(context: Context) -> Record:
    form, day = context.form, int(context.form["day"])
    start, end = (0, DAY_S) if form["all_day"] else (int(form[key]) * 60 for key in ("start", "end"))
    fields: Record = {key: form[key].strip() for key in ("title", "place", "notes", "repeat", "calendar")}
    fields |= {"start_at": day + start, "end_at": day + end, "all_day": bool(form["all_day"])}
    return fields | {"guests": guests_in(form), "reminder": int(form["reminder"])}


def fault(context: Context) -> str:
    """Why it cannot be saved."""
    form = context.form
    if not form["title"].strip():
        return tr("Give the event a title")
    return "" if form["all_day"] or int(form["end"]) > int(form["start"]) else tr("The event must end after it starts")


def set_time(context: Context) -> None:
    """A new start keeps the event's length."""
    minutes, form = int(context.form["hour"]) * 60 + int(context.form["minute"]), context.below
    if context.frame["screen"] == "start":
        length = int(form["end"]) - int(form["start"])
        context.give(start=str(minutes), end=str(min(minutes + (length if length > 0 else 60), _LAST_MINUTE)))
    else:
        context.give(end=str(minutes))


def time_form(context: Context) -> dict[str, str]:
    hour, minute = divmod(int(context.below[context.frame["screen"]]), 60)
    return {"hour": str(hour), "minute": str(minute)}


def toggle_guest(context: Context) -> None:
    guests, name = guests_in(context.form), context.value
    context.fill(guests="\n".join([each for each in guests if each != name] if name in guests else [*guests, name]))


@cached()
def _setting(name: str, picture: str, label: str, value: str, colour: str = "muted") -> Node:
    def right(room: float) -> Node:
        return text(value, 15, "primary", width=room, align="right", lines=3)

    line = across(icon(picture, 22, colour) if picture else space(22), text(tr(label), 16), right, gap=18, width=324)
    return touch(boxed(line, pad=(18, 6), h=44), name)


def editor(context: Context) -> Node:
    form, rule = context.form, block(WIDTH, 0.7)

    def typed(picture: str, name: str, hint: str) -> Node:
        return across(space(18), icon(picture, 22), space(2), bare_field(context, name, hint, 310), width=WIDTH)

    all_day = across(space(), icon("clock-outline", 22), text(tr("All day"), 16), space, gap=18, width=284)
    rows = [
        typed("format-title", "title", "Add title"),
        typed("map-marker-outline", "place", "Add place"),
        rule,
        across(all_day, switch(Event("all_day"), tr("All day"), bool(form["all_day"])), width=WIDTH),
        _setting("date", "", "Date", day_of(int(form["day"]))),
    ]
    if not form["all_day"]:
        rows += [
            _setting(key, "", label, time_of_day(int(form[key]) * 60))
            for key, label in (("start", "Starts"), ("end", "Ends"))
        ]
    rows += [
        _setting("repeat", "repeat", "Repeat", tr(REPEATS[form["repeat"]])),
        rule,
        _setting("guests", "account-multiple-outline", "Guests", ", ".join(guests_in(form)) or tr("Add guests")),
        _setting("reminder", "bell-outline", "Reminder", tr(REMINDERS.get(form["reminder"], REMINDERS["0"]))),
        _setting("calendar", "circle", "Calendar", tr(CALENDARS[form["calendar"]]), form["calendar"]),
        rule,
        typed("text", "notes", "Add description"),
    ]
    title = "Edit event" if context.frame["screen"] == "edit" else "New event"
    return page(context, top_bar(tr(title), button("save", "Save", filled=True), space(4)), rows)


def date(context: Context) -> Node:
    days = month(int(context.form["month"]), int(context.form["day"]), width=294)
    return dialog(context, day_of(int(context.form["day"])), [days], "OK")


@cached(128)
def _dial(name: str, label: str, end: int, step: int, chosen: int) -> Node:
    def cell(number: int) -> Node:
        fill, colour = ("primary", "on_primary") if number == chosen else ("surface", "ink")
        face = boxed(text(f"{number:02}", 15, colour), fill, w=41, h=36, radius=18)
        return touch(
            face, name, str(number), role="radio", title=f"{number:02}", detail=tr(label), checked=number == chosen
        )

    return down(text(tr(label), 12, "muted", medium=True), gap(6), *grid([*map(cell, range(0, end, step))], 6, 266, 4))


def time(context: Context) -> Node:
    hour, minute = int(context.form["hour"]), int(context.form["minute"])
    phrase = "Starts at {time}" if context.frame["screen"] == "start" else "Ends at {time}"
    dials = [_dial("hour", "Hour", 24, 1, hour), gap(6), _dial("minute", "Minute", 60, 5, minute)]
    return dialog(context, tr(phrase, time=f"{hour:02}:{minute:02}"), dials, "OK")


def choice(context: Context) -> Node:
    key = context.frame["screen"]
    title, options = CHOICES[key]
    rows = [
        radio_row("option", tr(label), code == context.below[key], DIALOG_WIDTH, code)
        for code, label in options.items()
    ]
    return dialog(context, tr(title), rows)


def guests(context: Context) -> Node:
    chosen, addresses = (
        guests_in(context.form),
        {each["name"]: each["email"] for each in context.all("contacts/people")},
    )
    # A guest may no longer be a contact, and must still be removable.
    names = sorted(name for name in {*addresses, *guests_in(context.below)} if matches_query(context, name))
    rows = Many(names, lambda name: check_row("guest", name, name, name in chosen, addresses.get(name) or "–"))
    count = text(tr("{n} selected", n=len(chosen)), 14, "muted", name="count")
    foot = boxed(across(count, space, button("done", "Done", filled=True), width=320), "card", w=WIDTH, h=56)
    return page(
        context,
        query_bar(context, "Search contacts"),
        [rows if names else nothing_here("account-search-outline", "No matching contacts")],
        bottom=foot,
    )
