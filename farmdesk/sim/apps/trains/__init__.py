"""Railbird sells train tickets. Each passenger has a ticket of their own."""

from farmdesk.sim.apps.trains import account, booking, orders, search, trips
from farmdesk.sim.apps.trains.edges import EDGES, NO_FILTERS
from farmdesk.sim.apps.trains.seeding import PASSENGER, TICKET, seed
from farmdesk.sim.formats import DAY_S, midnight
from farmdesk.sim.navigation import App, Context, View

_PLAIN = ("surface", "ink")
_PASSENGER_FIELDS = ("name", "document", "phone")


def _plan(context: Context) -> dict[str, str]:
    origin = context.data["station"]
    destination = next(leg["destination"] for leg in context.content["timetable"] if leg["origin"] == origin)
    return {"origin": origin, "destination": destination, "day": str(midnight(context.now) + DAY_S)}


def _query(_: Context) -> dict[str, str]:
    return {"query": ""}


def _day(context: Context) -> str:
    return context.below.get("day") or str(midnight(context.now) + DAY_S)


APP = App(
    name="trains",
    label="Railbird",
    package="com.example.trains",
    icon="train",
    colour="#22308a",
    hue=166,
    seed=seed,
    tones={
        "navy": ("#1a2565", "#171f4a"),
        "primary": ("#00806a", "#5fe0c0"),
        "surface": ("#eff1f7", "#0d1020"),
        "card": ("#ffffff", "#1b2036"),
        "raised": ("#e4e7f0", "#2a304a"),
        "faint": ("#cfd4e3", "#3a4160"),
        "ink": ("#141a38", "#e8ebf7"),
        "muted": ("#555c7a", "#aab1cf"),
    },
    bar=("navy", "#ffffff"),
    online=True,
    alerts=(
        ("Travel for less", "Regional trains have the lowest fares. Book up to 30 days ahead."),
        ("Engineering work", "Some weekend trains may run late. Check the departure board."),
        ("Taking a bike?", "Add a bike space to any ticket before you travel."),
    ),
    records={"tickets": TICKET, "passengers": PASSENGER, "routes": {"origin": "", "destination": ""}},
    views={
        "home": View(search.home, form=_plan, fields=()),
        "stations": View(search.stations, form=_query, bar=_PLAIN),
        "dates": View(search.dates, form=lambda c: {"day": _day(c)}, sheet=True, fields=()),
        "results": View(search.results, form=lambda c: _plan(c) | NO_FILTERS | {"sort": "departs"}, fields=()),
        "filters": View(search.filters, form=lambda c: dict(c.below), sheet=True, fields=()),
        "board": View(
            search.board,
            form=lambda c: {"station": c.data["station"], "day": str(midnight(c.now))},
            fields=(),
            permission="location",
        ),
        "train": View(booking.train, "timetable", lambda c: {"leg": c.subject, "day": _day(c)}, fields=()),
        "order": View(booking.order, form=orders.new_order, fields=()),
        "seats": View(booking.seats, form=lambda c: dict(c.below), fields=()),
        "pay": View(booking.pay, form=lambda c: c.below | {"method": "card"}, sheet=True, fields=()),
        "booked": View(booking.booked, "tickets"),
        "trips": View(trips.trips, form=lambda _: {"shelf": "upcoming"}, fields=()),
        "ticket": View(trips.ticket, "tickets"),
        "reseat": View(booking.seats, "tickets", orders.seat_form, fields=()),
        "extras": View(trips.extras, "tickets", lambda _: {"extras": ""}, sheet=True, fields=()),
        "change": View(
            trips.change, "tickets", lambda c: {"ticket": c.subject, "day": str(c.record["day"])}, fields=()
        ),
        "confirm_change": View(trips.confirm_change, "timetable", lambda c: dict(c.below), dialog=True, fields=()),
        "refund": View(trips.refund, "tickets", dialog=True),
        "rules": View(trips.rules),
        "account": View(account.account),
        "passengers": View(account.passengers),
        "add": View(
            account.editor,
            form=lambda _: dict(PASSENGER),
            numeric=("phone",),
            fields=_PASSENGER_FIELDS,
            example=lambda c: {"name": c.world["first_names"][0], "document": "K4820571", "phone": "202-555-0163"},
        ),
        "edit": View(
            account.editor,
            "passengers",
            lambda c: {key: c.record[key] for key in PASSENGER},
            numeric=("phone",),
            fields=_PASSENGER_FIELDS,
        ),
        "contacts": View(account.contacts, form=_query, bar=_PLAIN, permission="contacts"),
        "remove": View(account.remove, "passengers", dialog=True),
        "routes": View(account.routes),
        "redeem": View(account.redeem, form=lambda _: {"code": ""}, example=lambda _: {"code": "RB4821"}),
        "email": View(
            account.email,
            form=lambda _: {"email": ""},
            focus="email",
            dialog=True,
            example=lambda _: {"email": "tickets@example.com"},
        ),
        "preferences": View(account.preferences),
    },
    edges=EDGES,
)
