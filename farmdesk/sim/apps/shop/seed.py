"""A new phone's shop. The goods are the same everywhere, and their prices, ratings and sales are not."""

from random import Random

from farmdesk.sim.apps.shop.pricing import fee, line_of, subtotal
from farmdesk.sim.formats import DAY_S, midnight
from farmdesk.sim.navigation import Record

# Each order's status, and how many days ago it may have been placed.
_ORDERS = (
    ("paid", 1, 2), ("paid", 1, 3), ("shipped", 3, 4), ("shipped", 4, 5), ("delivered", 8, 14), ("delivered", 14, 20),
    ("delivered", 20, 28), ("cancelled", 28, 40), ("delivered", 42, 60), ("returned", 60, 80),
)  # fmt: skip


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    content = world["shop"]
    kinds = {kind["id"]: kind for kind in content["kinds"]}
    products = [_product(rng, good, kinds[good["kind"]]) for good in content["goods"]]
    # No product is in two places, so that "my order of it" names one thing.
    unused = rng.sample(products, 26)

    def line(most: int) -> Record:
        kind = kinds[(product := unused.pop())["kind"]]
        colour, size = rng.choice(kind["colours"] or [""]), rng.choice(kind["sizes"] or [""])
        return line_of(product, kind, colour, size, rng.randint(1, most if product["price"] < 5000 else 1))

    owner = apps["contacts"]["owner"]
    addresses = _addresses(rng, world, owner, apps["contacts"]["people"])
    orders = [
        _order(rng, content, now, index, [line(2) for _ in range(1 + (index % 3 == 0))], rng.choice(addresses))
        for index in range(len(_ORDERS))
    ]
    listed = [each for each in content["promotions"] if each["listed"]]
    return {
        "owner": owner["name"],
        "products": products,
        "cart": [{"id": f"l{index}", **line(3)} for index in range(rng.choice((4, 5)))],
        "selected": [],
        "wishlist": [each["id"] for each in unused[: rng.randint(4, 6)]],
        "coupons": [
            {"id": f"u{index}", **coupon_of(each, now + rng.randrange(-20, 20) * DAY_S)}
            for index, each in enumerate(rng.sample(listed, 3))
        ],
        "addresses": addresses,
        "default_address": "a0",
        "orders": orders[::-1],
        "reviews": [],
        "searches": [kind["name"] for kind in rng.sample(content["kinds"], 3)],
    }


def coupon_of(promotion: Record, claimed: int) -> Record:
    terms = {name: promotion[name] for name in ("code", "discount", "minimum")}
    return terms | {"expires_at": midnight(claimed) + 30 * DAY_S, "used": False}


def _product(rng: Random, good: Record, kind: Record) -> Record:
    price = round(good["price"] * (0.7 + 0.6 * rng.random()) / 50) * 50 - 1
    return {
        "id": good["id"],
        "name": good["name"],
        "kind": kind["id"],
        "category": kind["category"],
        "brand": good["brand"],
        "price": price,
        "was": round(price * rng.uniform(1.2, 1.7) / 100) * 100 - 1 if rng.random() < 0.25 else 0,
        "rating": 36 + int(14 * rng.random()),
        "sold": 40 + int(9000 * rng.random() ** 2),
        "fast": rng.random() < 0.55,
    }


def _addresses(rng: Random, world: Record, owner: Record, people: list[Record]) -> list[Record]:
    holders = zip(("home", "work", "family", "other"), [owner, owner, *rng.sample(people, 2)], strict=True)
    streets = rng.sample(world["shop"]["streets"], 4)
    return [
        {
            "id": f"a{index}",
            "label": label,
            "name": person["name"],
            "phone": person["phone"],
            "street": streets[index],
            "city": rng.choice(world["shop"]["cities"]),
        }
        for index, (label, person) in enumerate(holders)
    ]


def _order(rng: Random, content: Record, now: int, index: int, lines: list[Record], address: Record) -> Record:
    status, soonest, latest = _ORDERS[index]
    time = midnight(now) - rng.randrange(soonest, latest) * DAY_S + rng.randrange(8 * 3600, 22 * 3600)
    arrives, is_sent = time + rng.choice((5, 6)) * DAY_S, status not in ("paid", "cancelled")
    shipping = fee("standard", subtotal(lines))
    return {
        "id": f"o{index}",
        "number": str(rng.randrange(10**7, 10**8)),
        "name": lines[0]["name"],
        "items": lines,
        "status": status,
        "total": subtotal(lines) + shipping,
        "shipping": shipping,
        "discount": 0,
        "coupon": "",
        "delivery": "standard",
        "recipient": address["name"],
        "street": address["street"],
        "city": address["city"],
        "card": "",
        "note": "",
        "courier": rng.choice(content["couriers"]) * is_sent,
        "tracking": f"PK{rng.randrange(10**8, 10**9)}" * is_sent,
        "reason": {"cancelled": "mistake", "returned": "damaged"}.get(status, ""),
        "time": time,
        "arrives_at": arrives,
        "closed_at": {"cancelled": time + 60 * rng.randrange(12, 115), "returned": arrives + DAY_S}.get(status, 0),
    }
