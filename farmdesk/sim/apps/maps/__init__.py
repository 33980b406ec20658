"""Waymark maps one city. Lists, reviews, reservations and routes know a place by its name, which no other has."""

from farmdesk.sim.apps.maps import directions, explore, place, profile, saved, tables
from farmdesk.sim.apps.maps.edges import EDGES
from farmdesk.sim.apps.maps.seeding import NEVER, seed
from farmdesk.sim.formats import midnight
from farmdesk.sim.navigation import App, Context, View


def _query(_: Context) -> dict[str, str]:
    return {"query": ""}


def _same(context: Context) -> dict[str, str]:
    return dict(context.below)


def _a_search(context: Context) -> dict[str, str]:
    return {"query": context.content["streets"][3]}


def _a_name(context: Context) -> dict[str, str]:
    taken = {each["name"] for each in context.data["lists"]}
    return {"name": next((name for name in context.content["list_names"] if name not in taken), "2026")}


def _review(context: Context) -> dict[str, str]:
    mine = place.own_review(context) or {"stars": 0, "text": ""}
    return {"stars": str(mine["stars"]), "text": str(mine["text"])}


def _route(context: Context) -> dict[str, str]:
    return {"origin": "", "destination": "", "stops": "", "avoid": "", "mode": context.data["settings"]["mode"]}


APP = App(
    name="maps",
    label="Waymark",
    package="com.example.maps",
    icon="map-marker-radius",
    colour="#2c9a55",
    hue=214,
    seed=seed,
    tones={
        "surface": ("#ffffff", "#17191d"),
        "land": ("#ebe8e1", "#232a35"),
        "downtown": ("#f6e9d2", "#2e2f38"),
        "road": ("#ffffff", "#414b5a"),
        "parkway": ("#fbd574", "#7d6b3f"),
        "park": ("#bfe5bd", "#234234"),
        "water": ("#9fd2f2", "#132c4a"),
        "route": ("#3d55e8", "#7fb4ff"),
        "guide": ("#0f6b4b", "#0f5a40"),
    },
    online=True,
    alerts=(
        ("Traffic is building", "Central Parkway is slower than usual."),
        ("Been anywhere good?", "Your reviews help others choose."),
        ("Going out tonight?", "Restaurants near you still have tables."),
    ),
    records={
        "places": {
            "name": "", "category": "cafe", "address": "", "phone": "", "x": 35, "y": 60, "rating": 4.0, "votes": 0,
            "price": 1, "opens": 0, "closes": 86_400, "closed_on": NEVER, "metres": 0,
        },
        "lists": {"name": "", "places": [], "built_in": False},
        "reviews": {"place": "", "stars": 5, "text": "", "time": 0},
        "bookings": {"place": "", "day": 0, "slot": "19:00", "guests": 2, "note": "", "status": "booked", "code": ""},
        "offline": {"name": "", "megabytes": 0},
    },
    # A reservation's code is drawn beforehand, so that a task can know it.
    ignored=("recent", "next_code", "settings.traffic"),
    takes={"text": "shared"},
    views={
        "explore": View(explore.explore, form=lambda _: {"zoom": "1"}, fields=(), permission="location"),
        "search": View(explore.search, form=_query, focus="query", example=_a_search),
        "shared": View(explore.search, form=lambda c: {"query": c.shared["text"]}, example=_a_search),
        "categories": View(explore.categories),
        "results": View(explore.results, form=lambda _: {"category": "", "query": "", **explore.NO_FILTERS}, fields=()),
        "sorting": View(explore.sorting, form=_same, sheet=True, fields=()),
        "filters": View(explore.filters, form=_same, sheet=True, fields=()),
        "place": View(place.place, "places", lambda c: {"place": c.subject, "part": "overview"}, fields=()),
        "hours": View(place.hours, "places", sheet=True),
        "photo": View(
            place.photo, form=lambda c: {"place": c.below["place"], "number": c.subject}, fields=(),
            bar=("#000000", "#ffffff"),
        ),
        "review": View(
            place.review, "places", _review, fields=("text",), multiline=("text",),
            example=lambda c: {"text": c.content["praise"][0]},
        ),
        "delete_review": View(place.delete_review, "reviews", dialog=True),
        "book": View(
            tables.book, "places", lambda c: {"guests": "2", "day": str(midnight(c.now)), "slot": "", "note": ""},
            fields=("note",), example=lambda _: {},
        ),
        "booking": View(tables.booking, "bookings"),
        "bookings": View(tables.bookings),
        "cancel": View(tables.cancel, "bookings", dialog=True),
        "save": View(saved.save, "places", lambda c: {"place": c.record["name"]}, sheet=True, fields=()),
        "saved": View(saved.saved),
        "list": View(saved.one_list, "lists", lambda c: {"list": c.subject}, fields=()),
        "new_list": View(saved.naming, form=lambda _: {"name": ""}, focus="name", dialog=True, example=_a_name),
        "rename": View(
            saved.naming, "lists", lambda c: {"name": c.record["name"]}, "name", dialog=True, example=_a_name,
        ),
        "delete_list": View(saved.delete_list, "lists", dialog=True),
        "pick": View(explore.pick, form=_query, focus="query", example=_a_search),
        "directions": View(directions.directions, form=_route, fields=()),
        "options": View(directions.options, form=_same, sheet=True, fields=()),
        "steps": View(directions.steps, form=_same, fields=()),
        "navigation": View(directions.navigation, form=lambda _: {"turn": "0"}, fields=(), bar=("guide", "#ffffff")),
        "you": View(profile.you),
        "reviews": View(profile.reviews),
        "offline": View(profile.offline),
        "area": View(profile.area, "areas"),
        "erase": View(profile.erase, "offline", dialog=True),
        "settings": View(profile.settings),
    },
    edges=EDGES,
)  # fmt: skip
