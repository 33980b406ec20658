"""A new phone's wallet."""

from random import Random
from time import gmtime

from farmdesk.sim.apps.wallet.ledger import transaction
from farmdesk.sim.formats import DAY_S, midnight
from farmdesk.sim.look import tr
from farmdesk.sim.navigation import Record


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    content, people = world["wallet"], apps["contacts"]["people"]
    cards, bills = _cards(rng, content, now), _bills(rng, content, now)
    history = _history(rng, content, now, people, cards, bills) + _purchases(rng, apps["shop"]["orders"])
    return {
        "balance": rng.randrange(120_000, 290_000),
        "cards": cards,
        "default_card": rng.choice([card for card in cards if not card["frozen"]])["id"],
        "transactions": sorted(history, key=lambda each: each["time"]),
        "requests": _requests(rng, content, now, people),
        "bills": bills,
        "pots": [
            {"id": f"p{index}", "name": pot["name"], "saved": rng.randrange(9, 78) * 500, "goal": goal * 5000}
            for index, (pot, goal) in enumerate(
                zip(rng.sample(content["pots"], 4), rng.sample(range(9, 40), 4), strict=True)
            )
        ],
        "settings": {
            "transfer_limit": rng.choice((20_000, 25_000, 30_000)),
            "daily_limit": rng.choice((100_000, 150_000, 200_000)),
            "online_payments": True,
            "payment_alerts": rng.random() < 0.7,
            "monthly_statement": rng.random() < 0.5,
            "findable": rng.random() < 0.6,
            "hide_balance": False,
        },
    }


def _cards(rng: Random, content: Record, now: int) -> list[Record]:
    names, frozen = rng.sample(content["card_names"], rng.choice((3, 4))), rng.randrange(6)
    return [
        {
            "id": f"k{index}",
            "name": names[index],
            "number": f"99000000{rng.randrange(1000, 10_000)}{digits}",
            "last4": str(digits),
            "code": str(rng.randrange(100, 1000)),
            "expiry": f"{rng.randrange(1, 13):02}/{gmtime(now).tm_year % 100 + rng.randrange(1, 5)}",
            "frozen": index == frozen,
        }
        for index, digits in enumerate(rng.sample(range(1000, 9000), len(names)))
    ]


def _bills(rng: Random, content: Record, now: int) -> list[Record]:
    billers, days = rng.sample(content["billers"], 6), rng.sample(range(1, 27), 6)
    return [
        {
            "id": f"b{index}",
            "name": biller["name"],
            "service": biller["service"],
            "account": f"{rng.randrange(100, 1000)}-{rng.randrange(10_000, 100_000)}",
            "amount": rng.randrange(biller["least"] * 100, biller["most"] * 100),
            "due_at": midnight(now) + days[index] * DAY_S,
            "paid": index > 3,
            "autopay": index == 5,
        }
        for index, biller in enumerate(billers)
    ]


def _requests(rng: Random, content: Record, now: int, people: list[Record]) -> list[Record]:
    states = [(True, "pending")] * 3 + [(False, "pending")] * 3 + [(True, "declined"), (False, "cancelled")]
    notes = rng.sample(content["notes"], len(states))
    return [
        {
            "id": f"r{index}",
            "name": person["name"],
            "amount": rng.randrange(24, 300) * 25,
            "note": notes[index],
            "incoming": states[index][0],
            "status": states[index][1],
            "time": now - rng.randrange(3600, 12 * DAY_S),
            "reminded": False,
        }
        for index, person in enumerate(rng.sample(people, len(states)))
    ]


def _history(
    rng: Random, content: Record, now: int, people: list[Record], cards: list[Record], bills: list[Record]
) -> list[Record]:
    made: list[Record] = []

    def add(kind: str, name: str, cents: int, note: str, category: str, card: str = "", days: int = 88) -> None:
        time = midnight(now) - rng.randrange(1, days) * DAY_S + rng.randrange(8 * 3600, 22 * 3600)
        fields = transaction(kind, name, cents, note, category, card, time, rng.getrandbits(30))
        made.append({"id": f"t{len(made)}", **fields})

    for merchant in rng.choices(content["merchants"], k=36):
        card = rng.choice(cards)["last4"] if rng.random() < 0.4 else ""
        cents = rng.randrange(merchant["least"] * 100, merchant["most"] * 100)
        add("payment", merchant["name"], cents, "", merchant["code"], card)
    friends = rng.sample(people, 7)
    for index, note in enumerate(rng.sample(content["notes"], 12)):
        kind = "sent" if index < 8 else "received"
        add(kind, rng.choice(friends)["name"], rng.randrange(20, 180) * 50, note, "people")
    for bill in bills[4:]:
        add("bill", bill["name"], bill["amount"], bill["service"], "bills", days=9)
    for card in rng.choices(cards, k=3):
        add("top_up", card["name"], rng.randrange(2, 12) * 5000, "", "", card["last4"])
    return made


def _purchases(rng: Random, orders: list[Record]) -> list[Record]:
    """What the shop's own history says was paid and refunded."""
    made = []
    for order in orders:
        note, events = tr("Order {number}", number=order["number"]), [("payment", order["time"])]
        events += [("refund", order["closed_at"])] * (order["status"] in ("cancelled", "returned"))
        for kind, time in events:
            fields = transaction(kind, tr("Cartnest"), order["total"], note, "shopping", "", time, rng.getrandbits(30))
            made.append({"id": f"{order['id']}-{kind}", **fields})
    return made
