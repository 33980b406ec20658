"""The screens for tickets that have been bought."""

from itertools import groupby
from random import Random

from farmdesk.sim.apps.trains import booking, fares, orders, parts, payments, timetable
from farmdesk.sim.apps.trains.parts import INNER, WHITE
from farmdesk.sim.apps.trains.search import day_strip
from farmdesk.sim.formats import day_of, money, time_of_day
from farmdesk.sim.layout import Box, Many, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, group, space, text, touch
from farmdesk.sim.material.choices import tabs
from farmdesk.sim.material.controls import button, gap, icon_button, label
from farmdesk.sim.material.pages import dialog, page, sheet
from farmdesk.sim.material.rows import fact, nothing_here
from farmdesk.sim.navigation import Context, Record

_SHELVES = {"upcoming": "Upcoming", "past": "Past", "refunded": "Refunded"}
_MODULES, _DOT = 21, 5


def _shelf(ticket: Record, now: int) -> str:
    return "refunded" if ticket["status"] == "refunded" else "upcoming" if ticket["arrives_at"] > now else "past"


def trips(context: Context) -> Node:
    shelf = context.form["shelf"]
    tickets = [each for each in context.data["tickets"] if _shelf(each, context.now) == shelf]
    tickets.sort(key=lambda each: each["departs_at"], reverse=shelf != "upcoming")
    top = down(parts.bar(tr("My trips"), up=False), tabs("shelf", _SHELVES, shelf, "navy", WHITE))
    rows = Many(tickets, _stub) if tickets else nothing_here("ticket-outline", "No tickets here")
    return parts.tab_page(context, top, [gap(4), rows])


@cached()
def _stub(ticket: Record) -> Node:
    name = parts.route_name(ticket)
    when = text(f"{day_of(ticket['day'])} · {time_of_day(ticket['departs_at'])}", 14, "primary", medium=True)
    head = across(when, space, text(ticket["code"], 12, "muted"), width=INNER)
    who = text(f"{ticket['passenger']} · {ticket['train']}", 13, "muted", most=228)
    foot = across(who, space, text(money(ticket["price"]), 14, medium=True), width=INNER)
    face = parts.card(head, text(name, 17, width=INNER, medium=True), foot, gap=3)
    return touch(face, "ticket", ticket["id"], title=name)


@cached(64)
def _barcode(code: str) -> Node:
    rng, far = Random(code), _MODULES - 4

    def is_dark(x: int, y: int) -> bool:
        ring = min(max(abs(x - a), abs(y - b)) for a, b in ((3, 3), (far, 3), (3, far)))
        return rng.random() < 0.5 if ring > 4 else ring not in (2, 4)

    size = (_MODULES + 3) * _DOT
    ink = [Box(0, 0, size, size, WHITE, 6)]
    for y in range(_MODULES):
        x = 1.5
        for dark, run in groupby([is_dark(column, y) for column in range(_MODULES)]):
            length = len(list(run))
            ink += [Box(x * _DOT, (y + 1.5) * _DOT, length * _DOT, _DOT, "#10142b")] * dark
            x += length
    return Node(size, size, tuple(ink))


@cached(128)
def _pass(ticket: Record, platform: int, shelf: str) -> Node:
    def cell(name: str, value: object) -> Node:
        return group(down(text(tr(name), 12, "muted"), text(str(value), 20, medium=True), width=INNER / 3), "fact")

    place = across(cell("Platform", platform), cell("Coach", ticket["coach"]), cell("Seat", ticket["seat"]))
    code = group(down(text(tr("Booking code"), 12, "muted"), text(ticket["code"], 20, medium=True)), "code")
    words = down(
        text(ticket["passenger"], 16, most=170, medium=True, name="passenger"),
        parts.badge(_SHELVES[shelf]),
        across(code, icon_button("copy", "content-copy", "Copy booking code")),
        gap=6,
    )
    barcode = _barcode(ticket["code"]) if shelf == "upcoming" else None
    tear = across(*[block(8, 1.2)] * 22, gap=6)
    return parts.card(place, tear, across(words, space, barcode, width=INNER))


def ticket(context: Context) -> Node:
    record, leg = context.record, timetable.leg_of(context, context.record["leg"])
    changes = [
        parts.link("change", tr("Change train or date"), "", "calendar-sync-outline"),
        parts.link("reseat", tr("Change seat"), "", "seat-passenger"),
        parts.link("extras", tr("Add extras"), "", "plus-box-outline"),
        parts.link("refund", tr("Refund ticket"), "", "cash-refund"),
    ]
    rows = [
        gap(6),
        parts.journey_card(leg, day_of(record["day"]), tr(fares.CABINS[record["cabin"]])),
        _pass(record, leg["platform"], _shelf(record, context.now)),
        *(changes if orders.is_open(context) else ()),
        _receipt(record, payments.name_of(context, record["method"])),
        parts.link("again", tr("Book this route again"), "", "repeat"),
    ]
    return page(context, parts.bar(tr("Ticket"), icon_button("share", "share-variant", "Share", colour=WHITE)), rows)


@cached(128)
def _receipt(ticket: Record, method: str) -> Node:
    facts = {
        "Passenger type": tr(fares.AGES[ticket["age"]]),
        "Extras": ", ".join(tr(fares.EXTRAS[each][0]) for each in ticket["extras"]),
        "Price": money(ticket["price"]),
        "Change fees": money(ticket["fees"]) if ticket["fees"] else "",
        "Refunded": money(ticket["refund"]) if ticket["refund"] else "",
        "Paid with": method,
    }
    return parts.card(*(fact(name, value, INNER) for name, value in facts.items() if value), gap=0)


def extras(context: Context) -> Node:
    chosen = context.form["extras"].split()
    rows = booking.extra_rows(chosen, context.record["extras"]) or [parts.note("This ticket has every extra.")]
    rows.append(fact("Paid with", payments.name_of(context, context.record["method"])))
    pay = parts.action("buy", tr("Pay {amount}", amount=money(fares.extras_cost(chosen))))
    return sheet(context, tr("Add extras"), rows, pay)


def change(context: Context) -> Node:
    record, day = context.record, int(context.form["day"])
    legs = timetable.between(context, record["origin"], record["destination"], day)
    legs = [leg for leg in legs if leg[record["cabin"]] and (leg["id"], day) != (record["leg"], record["day"])]
    held = f"{record['train']}, {day_of(record['day'])} {time_of_day(record['departs_at'])}"
    rows = Many(legs, lambda leg: parts.train_card(leg, record["cabin"])) if legs else None
    top = down(parts.bar(tr("Change train or date")), day_strip(context))
    return page(context, top, [fact("Current ticket", held), rows or nothing_here("train", "No trains match")])


def _facts(facts: dict[str, str]) -> list[Node]:
    return [fact(name, value, 264) for name, value in facts.items()]


def confirm_change(context: Context) -> Node:
    leg, record = context.record, orders.changed_ticket(context)
    facts = {
        "New train": f"{leg['train']}, {time_of_day(leg['departs'])}",
        "Date": day_of(int(context.form["day"])),
        "Change fee": money(fares.CHANGE_FEE),
        "Fare difference": money(fares.fare_difference(record, leg)),
        "To pay": money(orders.change_cost(context)),
        "Paid with": payments.name_of(context, record["method"]),
    }
    return dialog(context, tr("Change this ticket?"), _facts(facts), "Pay and change")


def refund(context: Context) -> Node:
    record = context.record
    fee = fares.refund_fee(record, context.now)
    facts = {
        "Price": money(record["price"]),
        "Refund fee": money(fee),
        "You get back": money(record["price"] - fee),
        "Returned to": payments.name_of(context, record["method"]),
    }
    warning = label("message", tr("The seat is released, and this cannot be undone."), width=264)
    rules = boxed(button("rules", "Fees and rules"), w=264)
    return dialog(context, tr("Refund this ticket?"), [warning, gap(6), *_facts(facts), rules], "Refund")


def rules(context: Context) -> Node:
    fees = {"8 or more days before": tr("No fee"), "2 to 7 days before": "10%", "Less than 2 days before": "20%"}
    discounts = [fact(fares.AGES[age], f"-{off}%", INNER) for age, off in fares.PERCENT_OFF.items() if off]
    rows = [
        parts.section("Refund fee"),
        parts.card(*(fact(name, value, INNER) for name, value in fees.items()), gap=0),
        parts.section("Changes"),
        parts.card(fact("Change fee", money(fares.CHANGE_FEE), INNER), fact("Change seat", tr("No fee"), INNER), gap=0),
        parts.note("A dearer train also costs the difference. A cheaper one gives nothing back."),
        parts.section("Discounts"),
        parts.card(*discounts, gap=0),
    ]
    return page(context, parts.bar(tr("Fees and rules")), rows)
