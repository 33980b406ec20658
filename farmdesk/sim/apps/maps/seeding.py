"""One phone's city: how its places are rated and when they open, and what its owner has saved."""

from random import Random

from farmdesk.sim.apps.maps.routing import STREETS, metres_along, path
from farmdesk.sim.formats import DAY_S, midnight
from farmdesk.sim.look import tr
from farmdesk.sim.navigation import Record

NO_ROUTE: Record = {"origin": "", "destination": "", "mode": "", "stops": [], "avoid": []}
SLOTS = ("12:00", "12:30", "13:00", "13:30", "18:00", "18:30", "19:00", "19:30", "20:00", "20:30")
NEVER = -1
# The hours at which each kind may open and close.
_HOURS = {
    "restaurant": ((10, 11, 11.5), (22, 22.5, 23, 23.5)),
    "cafe": ((6, 6.5, 7, 7.5, 8, 9), (15, 16, 17.5, 18, 19, 21)),
    "hotel": ((0,), (24,)),
    "grocery": ((6, 7, 8, 8.5), (19, 20, 21, 22.5, 23)),
    "pharmacy": ((7, 8, 8.5, 9), (17, 18.5, 20, 22, 23)),
    "fuel": ((0,), (24,)),
    "museum": ((9, 9.5, 10, 11), (16, 17, 17.5, 19)),
    "gym": ((5, 5.5, 6, 7), (20, 21, 22, 23)),
    "park": ((5, 6, 7), (19, 20.5, 22)),
}
_MAY_REST = ("restaurant", "cafe", "museum", "pharmacy")


def booking_code(rng: Random) -> str:
    return f"W{rng.randrange(10_000, 100_000)}"


def weekday(time: int) -> int:
    """Monday is 0."""
    return (time // DAY_S + 3) % 7


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    content = world["maps"]
    here = rng.randrange(222, 500, 25), rng.choice(STREETS[2:6])
    ratings = {kind: rng.sample(range(34, 50), 10) for kind in _HOURS}
    places = [_place(rng, each, here, ratings[each["category"]].pop()) for each in content["catalogue"]]
    names = [each["name"] for each in rng.sample(places, 24)]
    titles = [tr("Favorites"), tr("Want to go"), *rng.sample(content["list_names"], 3)]
    home, work = rng.sample(content["addresses"], 2)
    return {
        "here": {"x": here[0], "y": here[1]},
        "places": places,
        "home": home["name"],
        "work": work["name"],
        "lists": [
            {"id": f"l{n}", "name": title, "places": names[4 * n : 4 * n + rng.randrange(2, 5)], "built_in": n < 2}
            for n, title in enumerate(titles)
        ],
        "reviews": [_review(rng, content, f"r{n}", name, now) for n, name in enumerate(rng.sample(names, 6))],
        "bookings": _bookings(rng, places, now),
        "offline": [
            {key: each[key] for key in ("id", "name", "megabytes")} for each in rng.sample(content["areas"], 3)
        ],
        "next_code": booking_code(rng),
        "navigation": NO_ROUTE,
        "recent": names[-3:],
        "settings": {
            "units": "kilometres",
            "mode": rng.choice(("drive", "drive", "transit", "walk")),
            **{name: rng.random() < 0.5 for name in ("voice", "traffic", "wifi_only", "speed_limits")},
        },
    }


def _place(rng: Random, entry: Record, here: tuple[int, int], tenths: int) -> Record:
    kind = entry["category"]
    opens, closes = (int(rng.choice(hours) * 3600) for hours in _HOURS[kind])
    return {
        **entry,
        "rating": tenths / 10,
        "votes": rng.randrange(18, 990),
        "price": 0 if kind == "park" else rng.randrange(1, 4),
        "opens": opens,
        "closes": closes,
        "closed_on": rng.randrange(7) if kind in _MAY_REST and rng.random() < 0.5 else NEVER,
        "metres": metres_along(path(here, (entry["x"], entry["y"]))),
    }


def _review(rng: Random, content: Record, review_id: str, name: str, now: int) -> Record:
    stars = rng.choice((1, 2, 3, 4, 4, 5, 5))
    words = rng.choice(content["praise" if stars > 3 else "gripes"])
    return {"id": review_id, "place": name, "stars": stars, "text": words, "time": now - rng.randrange(2, 200) * DAY_S}


def _bookings(rng: Random, places: list[Record], now: int) -> list[Record]:
    found = []
    restaurants = rng.sample([each for each in places if each["category"] == "restaurant"], 4)
    for n, (place, days) in enumerate(zip(restaurants, (*rng.sample((2, 4, 6), 2), -9, -30), strict=True)):
        day = midnight(now) + days * DAY_S
        day += DAY_S * (weekday(day) == place["closed_on"])
        table = {"day": day, "slot": rng.choice(SLOTS), "guests": rng.randrange(2, 7), "note": "", "status": "booked"}
        found.append({"id": f"b{n}", "place": place["name"], **table, "code": booking_code(rng)})
    return found
