"""A new phone's library, plan and player. Songs, albums, artists and mixes are in `world.yaml`."""

from random import Random

from farmdesk.sim.formats import DAY_S, midnight
from farmdesk.sim.navigation import Record

PLAYLIST: Record = {"name": "", "description": "", "songs": [], "public": False, "created_at": 0}
RECEIPT: Record = {"plan": "", "period": "month", "cents": 0, "card": "", "voucher": "", "time": 0}
PERIOD_DAYS = {"month": 30, "year": 365}


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    content = world["music"]

    def some(collection: str, least: int, most: int) -> list[str]:
        return [each["id"] for each in rng.sample(content[collection], rng.randint(least, most))]

    playlists = [
        {"id": f"p{index}", **PLAYLIST, "name": name, "songs": some("songs", 4, 8), "public": rng.random() < 0.4}
        | {"created_at": now - rng.randrange(3, 300) * DAY_S}
        for index, name in enumerate(rng.sample(content["playlist_names"], 5))
    ]
    cards = [str(number) for number in rng.sample(range(1000, 10_000), 2)]
    plan = rng.choice(content["plans"]) if rng.random() < 0.55 else None
    paid = midnight(now) - rng.randrange(1, 28) * DAY_S
    receipts = [
        {
            "id": f"r{n}",
            **RECEIPT,
            "plan": plan["id"],
            "cents": plan["month"],
            "card": cards[0],
            "time": paid - n * 30 * DAY_S,
        }
        for n in reversed(range(rng.randint(2, 5)))
        if plan
    ]
    album = rng.choice(content["albums"])
    return {
        "playlists": playlists,
        "liked": some("songs", 14, 22),
        "saved_albums": some("albums", 3, 5),
        "saved_mixes": some("mixes", 1, 2),
        "following": some("artists", 4, 6),
        "downloads": some("songs", 4, 7) if plan else [],
        "queue": some("songs", 0, 3),
        "shuffle": rng.random() < 0.3,
        "repeat": "off",
        "sleep": 0,
        "player": {
            "song": album["songs"][0], "source": album["title"], "order": [*album["songs"]], "place": 0,
            "playing": False, "position": rng.randrange(100), "started": now,
        },
        "history": some("songs", 9, 12),
        "searches": [each["name"] for each in rng.sample(content["artists"], 3)],
        "suggested": some("albums", 9, 9),
        "settings": {
            "wifi_quality": rng.choice(("auto", "normal", "high")),
            "mobile_quality": rng.choice(("auto", "low", "normal")),
            "download_quality": rng.choice(("normal", "high")),
            "crossfade": "0",
            "equalizer": "flat",
            **{name: rng.random() < 0.5 for name in ("mobile_downloads", "autoplay", "normalize", "private_session")},
        },
        "plan": {
            "code": plan["id"] if plan else "free", "period": "month", "renews": bool(plan),
            "renews_at": paid + 30 * DAY_S if plan else 0, "reason": "",
        },
        "cards": cards,
        "receipts": receipts,
    }  # fmt: skip
