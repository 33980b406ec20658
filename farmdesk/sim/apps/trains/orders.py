"""Buying, changing and refunding tickets."""

from random import Random

from farmdesk.sim.apps.trains import fares, payments
from farmdesk.sim.apps.trains.seeding import booking_code, journey
from farmdesk.sim.apps.trains.timetable import leg_of
from farmdesk.sim.formats import date_of, money, time_of_day
from farmdesk.sim.look import tr
from farmdesk.sim.navigation import Context, Record


def flip(context: Context, key: str) -> None:
    """Put the touched value into a form's words, or take it out."""
    context.fill(**{key: " ".join(sorted(set(context.form[key].split()) ^ {context.value}))})


def new_order(context: Context) -> dict[str, str]:
    owner = [each["id"] for each in context.data["passengers"] if each["name"] == context.data["name"]]
    chosen = {"people": " ".join(owner[:1]), "extras": "", "seats": "", "coach": str(fares.COACHES[context.subject][0])}
    return {"leg": context.below["leg"], "day": context.below["day"], "cabin": context.subject, **chosen}


def travellers(context: Context) -> list[Record]:
    chosen = context.form["people"].split()
    return [each for each in context.data["passengers"] if each["id"] in chosen]


def price_for(context: Context, passenger: Record) -> int:
    form = context.form
    fare = fares.fare(leg_of(context, form["leg"]), form["cabin"], passenger["age"])
    return fare + fares.extras_cost(form["extras"].split())


def total(context: Context) -> int:
    return sum(price_for(context, each) for each in travellers(context))


def free_seats(context: Context) -> list[str]:
    form = context.form
    train = leg_of(context, form["leg"])["train"]
    return fares.free_seats(context.data["tickets"], train, int(form["day"]), int(form["coach"]))


def objection(context: Context) -> str:
    """Why the order cannot be placed, if it cannot."""
    people, day, leg = travellers(context), int(context.form["day"]), leg_of(context, context.form["leg"])
    if not 0 < len(people) <= fares.MOST_PASSENGERS:
        return tr("Choose one to five passengers")
    if day + leg["departs"] <= context.now:
        return tr("This train has left")
    names = {each["name"] for each in people}
    for ticket in context.data["tickets"]:
        if (ticket["leg"], ticket["day"], ticket["status"]) == (leg["id"], day, "booked") and ticket[
            "passenger"
        ] in names:
            return tr("{name} already has a ticket for this train", name=ticket["passenger"])
    if len(free_seats(context)) < len(people):
        return tr("This coach is full. Choose seats in another")
    return payments.why_not(context, context.form.get("method", "card"), total(context))


def pick_seat(context: Context) -> None:
    """One more than there are passengers takes the place of the first."""
    seats = context.form["seats"].split()
    seats = [seat for seat in seats if seat != context.value] if context.value in seats else [*seats, context.value]
    context.fill(seats=" ".join(seats[-max(1, len(context.form["people"].split())) :]))


def _seated(seat: str) -> Record:
    return {"seat": seat, "position": fares.position_of(seat)}


def buy(context: Context) -> None:
    form, chosen = context.form, context.form["seats"].split()
    leg, day = leg_of(context, form["leg"]), int(form["day"])
    others = [seat for seat in free_seats(context) if seat not in chosen]
    others.sort(key=lambda seat: fares.position_of(seat) != context.data["position"])
    code = booking_code(Random(f"{leg['id']}/{day}/{len(context.data['tickets'])}"))
    shared = {**journey(leg, day), "cabin": form["cabin"], "coach": int(form["coach"]), "method": form["method"]}
    payments.charge(context, form["method"], total(context))
    for person, seat in zip(travellers(context), chosen + others, strict=False):
        own = {"passenger": person["name"], "age": person["age"], "price": price_for(context, person)}
        context.subject = context.add(
            "tickets", **shared, **own, **_seated(seat), extras=form["extras"].split(), code=code
        )
    context.notify(
        tr("Booking confirmed"), summary(context.find("tickets", context.subject)), "ticket", context.subject
    )


def summary(ticket: Record) -> str:
    return tr(
        "Train {train} from {origin} to {destination} on {date} at {time}, coach {coach}, seat {seat}. Booking {code}",
        **ticket,
        date=date_of(ticket["day"]),
        time=time_of_day(ticket["departs_at"]),
    )


def is_open(context: Context) -> bool:
    """Whether the ticket can still be changed."""
    return bool(context.record["status"] == "booked" and context.record["departs_at"] > context.now)


def seat_form(context: Context) -> dict[str, str]:
    return {key: str(context.record[key]) for key in ("leg", "day", "cabin", "coach")} | {"people": "", "seats": ""}


def reseat(context: Context) -> None:
    context.change(coach=int(context.form["coach"]), **_seated(context.form["seats"]))
    context.toast(tr("Seat changed"))


def why_no_extras(context: Context) -> str:
    cost = fares.extras_cost(context.form["extras"].split())
    if not is_open(context):
        return tr("This train has left")
    return payments.why_not(context, context.record["method"], cost) if cost else tr("Choose an extra")


def add_extras(context: Context) -> None:
    ticket, more = context.record, context.form["extras"].split()
    payments.charge(context, ticket["method"], fares.extras_cost(more))
    context.change(extras=sorted(ticket["extras"] + more), price=ticket["price"] + fares.extras_cost(more))
    context.toast(tr("Extras added"))


def changed_ticket(context: Context) -> Record:
    """While a change is being confirmed, the screen is about the new train."""
    return context.find("tickets", context.form["ticket"])


def change_cost(context: Context) -> int:
    return fares.CHANGE_FEE + fares.fare_difference(changed_ticket(context), context.record)


def why_no_change(context: Context) -> str:
    ticket = changed_ticket(context)
    if min(ticket["departs_at"], int(context.form["day"]) + context.record["departs"]) <= context.now:
        return tr("This train has left")
    return payments.why_not(context, ticket["method"], change_cost(context))


def change(context: Context) -> None:
    ticket, leg, day = changed_ticket(context), context.record, int(context.form["day"])
    free = fares.free_seats(context.data["tickets"], leg["train"], day, ticket["coach"])
    seat = min(free, key=lambda seat: fares.position_of(seat) != ticket["position"], default=ticket["seat"])
    paid = {"price": ticket["price"] + fares.fare_difference(ticket, leg), "fees": ticket["fees"] + fares.CHANGE_FEE}
    payments.charge(context, ticket["method"], change_cost(context))
    context.set(f"tickets.{ticket['id']}", ticket | journey(leg, day) | _seated(seat) | paid)
    context.subject = ticket["id"]
    context.toast(tr("Ticket changed"))


def refund(context: Context) -> None:
    ticket = context.record
    back = ticket["price"] - fares.refund_fee(ticket, context.now)
    payments.charge(context, ticket["method"], -back)
    context.change(status="refunded", refund=back)
    words = tr("{amount} is on its way to you", amount=money(back))
    context.notify(tr("Ticket refunded"), words, "ticket", ticket["id"])
