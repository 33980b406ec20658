"""Reserving a table at a restaurant."""

from random import Random

from farmdesk.sim.apps.maps import parts
from farmdesk.sim.apps.maps.seeding import SLOTS, booking_code, weekday
from farmdesk.sim.formats import DAY_S, date_of, day_of, midnight, weekday_of
from farmdesk.sim.layout import Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, boxed, down, flow, grid, icon, space, text, touch
from farmdesk.sim.material.choices import chip, stepper
from farmdesk.sim.material.controls import button, field, gap, icon_button
from farmdesk.sim.material.pages import confirmation, page, top_bar
from farmdesk.sim.material.rows import fact, nothing_here
from farmdesk.sim.navigation import Context, Record

MOST_GUESTS = 8
_DAYS_AHEAD = 8


def _moment(day: int, slot: str) -> int:
    return day + int(slot[:2]) * 3600 + int(slot[3:]) * 60


def is_ahead(booking: Record, now: int) -> bool:
    return booking["status"] == "booked" and _moment(booking["day"], booking["slot"]) > now


def book(context: Context) -> Node:
    form = context.form
    rows = [
        across(text(tr("Guests"), 15, medium=True), space, stepper(int(form["guests"]), tr("Guests")), width=328),
        _days(midnight(context.now), int(form["day"])),
        parts.section("Time"),
        _slots(form["slot"]),
        gap(4),
        field(context, "note", "Special request (optional)", 328),
    ]
    return page(context, top_bar(context.record["name"]), rows, bottom=parts.action("reserve", "Reserve a table"))


@cached(64)
def _days(today: int, chosen: int) -> Node:
    cells = []
    for day in range(today, today + _DAYS_AHEAD * DAY_S, DAY_S):
        colour, fill = ("on_primary", "primary") if day == chosen else ("ink", "card")
        face = down(text(weekday_of(day), 12, colour), text(date_of(day), 12, colour, medium=True), align="centre")
        cell = boxed(face, fill, w=78, h=50, radius=12)
        cells.append(touch(cell, "day", str(day), role="radio", title=date_of(day), checked=day == chosen))
    return boxed(down(*grid(cells, 4, gap=5)), pad=(0, 4))


@cached(64)
def _slots(chosen: str) -> Node:
    return flow([chip("slot", slot, slot, slot == chosen, radius=16) for slot in SLOTS], gap=6)


def objection(context: Context) -> str:
    place, day, slot = context.record, int(context.form["day"]), context.form["slot"]
    if weekday(day) == place["closed_on"]:
        return tr("{name} is closed that day", name=place["name"])
    if not slot:
        return tr("Choose a time")
    if _moment(day, slot) <= context.now:
        return tr("That time has passed")
    held = [
        (each["place"], each["day"], each["slot"]) for each in context.data["bookings"] if each["status"] == "booked"
    ]
    return tr("You already have this table") if (place["name"], day, slot) in held else ""


def reserve(context: Context) -> None:
    form, name = context.form, context.record["name"]
    table = {"day": int(form["day"]), "slot": form["slot"], "guests": int(form["guests"]), "note": form["note"].strip()}
    code = context.data["next_code"]
    context.set("next_code", booking_code(Random(code)))
    context.subject = context.add("bookings", place=name, **table, code=code)
    context.notify(tr("Table reserved"), summary(context.find("bookings", context.subject)), "booking", context.subject)


def summary(booking: Record) -> str:
    return tr("Table for {guests} at {place} on {date} at {slot}. Code {code}", **booking, date=date_of(booking["day"]))


def bookings(context: Context) -> Node:
    rows, held = [], sorted(context.data["bookings"], key=lambda each: (each["day"], each["slot"]))
    for title, is_wanted in (("Upcoming", True), ("Past and cancelled", False)):
        lines = [_line(each) for each in held if is_ahead(each, context.now) == is_wanted]
        rows += [parts.section(title), *lines] if lines else []
    return page(context, top_bar(tr("Reservations")), rows or [nothing_here("calendar-blank", "No reservations")])


@cached()
def _line(booking: Record) -> Node:
    guests = plural(booking["guests"], "{n} guest", "{n} guests")
    detail = (
        f"{day_of(booking['day'])} · {booking['slot']} · {guests if booking['status'] == 'booked' else tr('Cancelled')}"
    )
    return parts.line("booking", booking["id"], "silverware-fork-knife", booking["place"], detail)


def booking(context: Context) -> Node:
    record = context.record
    is_held = record["status"] == "booked"
    mark = icon("check" if is_held else "close", 64, "surface", on="good" if is_held else "danger")
    state = text(tr("Table reserved" if is_held else "Cancelled"), 14, "muted")
    facts = {
        "Date": day_of(record["day"]),
        "Time": record["slot"],
        "Guests": str(record["guests"]),
        "Request": record["note"],
        "Confirmation code": record["code"],
    }
    rows = [
        boxed(down(mark, text(record["place"], 22), state, gap=6, align="centre"), pad=(0, 12)),
        boxed(
            down(*(fact(name, value, 296) for name, value in facts.items() if value)), "card", pad=(16, 8), radius=16
        ),
        gap(8),
        button("go", "Directions", outlined=True, width=328, value=record["place"]),
        button("cancel", "Cancel reservation", colour="danger") if is_ahead(record, context.now) else None,
    ]
    return page(context, top_bar(tr("Reservation"), icon_button("share", "share-variant-outline", "Share")), rows)


def cancel(context: Context) -> Node:
    words = tr("{place} will give your table to someone else.", place=context.record["place"])
    return confirmation(context, "Cancel this reservation?", words, "Give up table")
