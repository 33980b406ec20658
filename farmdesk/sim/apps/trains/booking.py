"""The screens from a chosen train to its tickets."""

from farmdesk.sim.apps.trains import fares, orders, parts, payments, timetable
from farmdesk.sim.apps.trains.parts import INNER
from farmdesk.sim.formats import day_of, money, time_of_day
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, group, icon, over, space, text, touch
from farmdesk.sim.material.choices import tabs
from farmdesk.sim.material.controls import button, gap
from farmdesk.sim.material.pages import page, sheet
from farmdesk.sim.navigation import Context, Record

RULES = (
    "Refunds are free 8 or more days before travel, cost 10% from 2 to 7 days before, and 20% after that. "
    "A change costs a fee and any rise in the fare."
)
_COMFORTS = {"standard": "Reserved seat, one bag", "first": "Wide seat, drinks, lounge"}


def train(context: Context) -> Node:
    leg = context.record
    rows = [
        gap(6),
        parts.journey_card(leg, day_of(int(context.form["day"])), tr("Plat. {n}", n=leg["platform"])),
        parts.section("Choose a class"),
        *(_cabin(cabin, leg[cabin]) for cabin in fares.CABINS if leg[cabin]),
        parts.section("Stops"),
        _stops(tuple(timetable.stops(context, leg["train"])), leg),
        parts.note(RULES),
    ]
    return page(context, parts.bar(f"{tr(timetable.KINDS[leg['kind']])} {leg['train']}"), rows)


@cached()
def _cabin(cabin: str, price: int) -> Node:
    words = down(text(tr(fares.CABINS[cabin]), 17, medium=True), text(tr(_COMFORTS[cabin]), 12, "muted", most=190))
    cost = text(money(price), 18, "primary", medium=True)
    return touch(parts.card(across(words, space, cost, icon("chevron-right", 20), width=INNER)), "cabin", cabin)


@cached()
def _stops(stops: tuple[tuple[str, int, int], ...], leg: Record) -> Node:
    lines = []
    for name, arrives, departs in stops:
        is_mine = name in (leg["origin"], leg["destination"])
        rail = down(block(3, 26, "tonal" if arrives else "card"), block(3, 26, "tonal" if departs else "card"))
        rail = over(boxed(rail, w=14), block(12, 12, "primary" if is_mine else "outline", 6))
        clocks = [
            text(tr(words, time=time_of_day(time)), 12, "muted")
            for words, time in (("Arrives {time}", arrives), ("Leaves {time}", departs))
            if time
        ]
        line = across(rail, text(name, 15, medium=is_mine), space, down(*clocks, align="right"), gap=12, width=INNER)
        lines.append(group(line, "stop"))
    return parts.card(*lines, gap=0)


def extra_rows(chosen: list[str], owned: list[str]) -> list[Node]:
    return [
        parts.option("extra", code, tr(label), tr("{price} a ticket", price=money(price)), mark, code in chosen)
        for code, (label, mark, price) in fares.EXTRAS.items()
        if code not in owned
    ]


def order(context: Context) -> Node:
    form = context.form
    leg, chosen, seats = timetable.leg_of(context, form["leg"]), form["people"].split(), form["seats"].split()
    place = tr("Coach {coach}, seat {seat}", coach=form["coach"], seat=", ".join(seats)) if seats else tr("Any seat")
    rows = [
        gap(6),
        parts.journey_card(leg, day_of(int(form["day"])), tr(fares.CABINS[form["cabin"]])),
        parts.section("Passengers"),
        *(_traveller(each, leg, form["cabin"], each["id"] in chosen) for each in context.data["passengers"]),
        parts.link("add", tr("Add passenger"), "", "account-plus-outline"),
        parts.section("Seats"),
        parts.link("seats", tr("Choose seats"), place, "seat-passenger"),
        parts.section("Extras"),
        *extra_rows(form["extras"].split(), []),
    ]
    return page(context, parts.bar(tr("Your order")), rows, bottom=_total(orders.total(context), len(chosen)))


@cached()
def _traveller(person: Record, leg: Record, cabin: str, chosen: bool) -> Node:
    detail = f"{tr(fares.AGES[person['age']])} · {money(fares.fare(leg, cabin, person['age']))}"
    return parts.option("person", person["id"], person["name"], detail, "account-outline", chosen)


@cached()
def _total(cents: int, count: int) -> Node:
    words = down(text(money(cents), 20, medium=True), text(plural(count, "{n} ticket", "{n} tickets"), 12, "muted"))
    line = across(group(words, "total"), space, button("pay", "Continue", filled=True, width=150, radius=8), width=328)
    return down(block(WIDTH, 0.7), boxed(line, "card", pad=(16, 8)))


def seats(context: Context) -> Node:
    form, free = context.form, orders.free_seats(context)
    chosen, coach = form["seats"].split(), int(form["coach"])
    coaches = {str(each): tr("Coach {n}", n=each) for each in fares.COACHES[form["cabin"]]}
    rows = [_legend(coach)]
    for number in fares.SEAT_ROWS:
        line = [f"{number}{letter}" for letter in "ABCD"]
        rows.append(_seat_row(number, tuple(2 if seat in chosen else int(seat in free) for seat in line)))
    top = down(parts.bar(tr("Choose seats")), tabs("coach", coaches, form["coach"], "card"))
    return page(context, top, rows, bottom=parts.action("confirm", "Confirm seats"))


@cached(32)
def _legend(coach: int) -> Node:
    keys = (("tonal", "Free"), ("raised", "Taken"), ("primary", "Yours"))
    line = across(*(across(block(14, 14, fill, 4), text(tr(word), 12, "muted"), gap=5) for fill, word in keys), gap=16)
    name = text(tr(fares.COACH_NOTES[coach]), 15, medium=True, name="coach_note")
    return boxed(down(name, group(line, "legend"), gap=4, align="centre"), pad=(0, 10))


@cached(1024)
def _seat_row(number: int, states: tuple[int, ...]) -> Node:
    """A seat is 0 if taken, 1 if free and 2 if chosen."""
    cells = []
    for letter, state in zip("ABCD", states, strict=True):
        seat = f"{number}{letter}"
        fill, ink = (("raised", "outline"), ("tonal", "on_tonal"), ("primary", "on_primary"))[state]
        face = boxed(text(seat, 14, ink, medium=True), fill, w=46, h=42, margin=4, radius=10)
        side = tr(fares.POSITIONS[fares.position_of(seat)])
        free = touch(face, "seat", seat, role="checkbox", detail=side, checked=state == 2)
        cells.append(free if state else group(face, "taken", detail=tr("Taken")))
    window = block(4, 28, "#8fc4f2", 2)
    return boxed(across(window, space(8), *cells[:2], space(32), *cells[2:], space(8), window), "card", pad=(4, 0))


def pay(context: Context) -> Node:
    people, chosen = orders.travellers(context), context.form["method"]
    price = money(orders.total(context))
    names = text(", ".join(each["name"] for each in people), 13, "muted", lines=2, align="centre")
    rows = [group(boxed(down(text(price, 32, medium=True), names, align="centre"), pad=(0, 8)), "total")]
    for method, mark in payments.METHODS.items():
        words = payments.name_of(context, method), payments.note_on(context, method)
        rows.append(parts.option("method", method, *words, mark, method == chosen, "radio"))
    return sheet(context, tr("Payment"), rows, parts.action("buy", tr("Pay {amount}", amount=price)))


def booked(context: Context) -> Node:
    ticket = context.record
    code = text(tr("Booking {code}", code=ticket["code"]), 15, "muted", name="code")
    head = down(
        icon("check", 72, "on_primary", on="primary"), text(tr("You are booked"), 24, medium=True), code,
        gap=8, align="centre",
    )  # fmt: skip
    leg = timetable.leg_of(context, ticket["leg"])
    rows = [
        boxed(head, pad=(0, 28)),
        parts.journey_card(leg, day_of(ticket["day"]), tr(fares.CABINS[ticket["cabin"]])),
        parts.link("ticket", tr("View ticket"), "", "qrcode"),
        parts.link("return", tr("Book the return"), "", "swap-horizontal"),
    ]
    return page(context, parts.bar(tr("Booking confirmed"), up=False), rows, bottom=parts.action("done", "Done"))
