"""A traveller's passengers, tickets and saved routes."""

from random import Random

from farmdesk.sim.apps.trains import fares
from farmdesk.sim.apps.trains.timetable import index
from farmdesk.sim.formats import DAY_S, midnight
from farmdesk.sim.navigation import Record

TICKET: Record = {
    "leg": "E202-01", "train": "", "origin": "", "destination": "", "day": 0, "departs_at": 0, "arrives_at": 0,
    "passenger": "", "age": "adult", "cabin": "standard", "coach": 3, "seat": "1A", "position": "window", "extras": [],
    "price": 0, "fees": 0, "refund": 0, "status": "booked", "code": "", "method": "card",
}  # fmt: skip
PASSENGER: Record = {"name": "", "age": "adult", "document": "", "phone": ""}


def booking_code(rng: Random) -> str:
    return "".join(rng.choices("ABCDEFGHJKMNPQRSTUVWXYZ", k=2) + rng.choices("23456789", k=4))


def journey(leg: Record, day: int) -> Record:
    """The fields of a ticket that follow from its train."""
    times = {"day": day, "departs_at": day + leg["departs"], "arrives_at": day + leg["arrives"]}
    return {"leg": leg["id"], **{key: leg[key] for key in ("train", "origin", "destination")}, **times}


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    owner = apps["contacts"]["owner"]
    travellers = [owner, *rng.sample(apps["contacts"]["people"], 5)]
    ages = ["adult", *rng.sample(["adult", *fares.AGES], 5)]
    passengers = [
        {"id": f"p{n}", "name": who["name"], "age": age, "document": f"P{rng.randrange(10**6, 10**7)}"}
        | {"phone": who["phone"]}
        for n, (who, age) in enumerate(zip(travellers, ages, strict=True))
    ]
    routes = index(world).by_route
    pairs = rng.sample(list(routes), len(routes))
    # People speak of "my trip to Dunmere", so no two that lie ahead end in one place.
    ahead = list({end: (start, end) for start, end in pairs}.values())[:5]
    days = [*rng.sample(range(3, 8), 2), *rng.sample(range(9, 24), 3), *rng.sample(range(-90, -1), 8)]
    tickets = []
    for n, (pair, offset) in enumerate(zip(ahead + pairs[:8], days, strict=True)):
        who = passengers[0] if rng.random() < 0.6 else rng.choice(passengers)
        ticket = _ticket(rng, rng.choice(routes[pair]), midnight(now) + offset * DAY_S, who)
        back = {"status": "refunded", "refund": ticket["price"] * 9 // 10} if n >= 11 else {}
        tickets.append({"id": f"t{n}", **ticket, **back})
    saved = list({end: (start, end) for start, end in pairs[:20]}.values())[-3:]
    return {
        "name": owner["name"],
        "email": f"traveller{rng.randrange(100, 1000)}@example.com",
        "card": str(rng.randrange(1000, 10_000)),
        "credit": rng.randrange(8, 90) * 20,
        "redeemed": [],
        "station": saved[0][0],
        "position": rng.choice(list(fares.POSITIONS)),
        "alerts": {topic: rng.random() < 0.6 for topic in ("delays", "platforms", "offers")},
        "passengers": passengers,
        "tickets": tickets,
        "routes": [{"id": f"r{n}", "origin": start, "destination": end} for n, (start, end) in enumerate(saved)],
    }


def _ticket(rng: Random, leg: Record, day: int, who: Record) -> Record:
    cabin = "first" if leg["first"] and rng.random() < 0.25 else "standard"
    seat = f"{rng.choice(fares.SEAT_ROWS)}{rng.choice('ABCD')}"
    extras = [rng.choice(list(fares.EXTRAS))] if rng.random() < 0.25 else []
    return {
        **TICKET,
        **journey(leg, day),
        "passenger": who["name"],
        "age": who["age"],
        "cabin": cabin,
        "coach": rng.choice(fares.COACHES[cabin]),
        "seat": seat,
        "position": fares.position_of(seat),
        "extras": extras,
        "price": fares.fare(leg, cabin, who["age"]) + fares.extras_cost(extras),
        "code": booking_code(rng),
    }
