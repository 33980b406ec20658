"""Looking trains up: between two stations, along their way, and from one platform."""

from collections import defaultdict
from typing import NamedTuple
from zlib import crc32

from farmdesk.sim.look import cached
from farmdesk.sim.navigation import Context, Record

DAYS_ON_SALE = 30
KINDS = {"express": "Express", "intercity": "Intercity", "regional": "Regional"}
PERIODS = {"morning": "Before 12:00", "afternoon": "12:00 to 17:00", "evening": "After 17:00"}
SORTS = {"departs": "Earliest", "standard": "Cheapest", "minutes": "Fastest"}


class Index(NamedTuple):
    by_id: dict[str, Record]
    by_route: dict[tuple[str, str], list[Record]]
    by_train: dict[str, list[Record]]


@cached(8)
def _indexed(timetable: list[Record]) -> Index:
    routes, trains = defaultdict(list), defaultdict(list)
    for leg in sorted(timetable, key=lambda leg: (leg["departs"], leg["arrives"])):
        routes[leg["origin"], leg["destination"]].append(leg)
        trains[leg["train"]].append(leg)
    return Index({leg["id"]: leg for leg in timetable}, dict(routes), dict(trains))


def index(world: Record) -> Index:
    return _indexed(world["trains"]["timetable"])


def leg_of(context: Context, leg_id: str) -> Record:
    return index(context.world).by_id[leg_id]


def between(context: Context, origin: str, destination: str, day: int) -> list[Record]:
    """Those that have not left yet, the earliest first."""
    legs = index(context.world).by_route.get((origin, destination), [])
    return [leg for leg in legs if day + leg["departs"] > context.now]


def junctions(context: Context, origin: str, destination: str) -> list[str]:
    """Where to change, if no train runs between the two."""
    routes = index(context.world).by_route
    if (origin, destination) in routes:
        return []
    return [end for start, end in routes if start == origin and (end, destination) in routes]


def found(context: Context) -> list[Record]:
    form = context.form
    legs = [
        leg
        for leg in between(context, form["origin"], form["destination"], int(form["day"]))
        if (not form["kinds"] or leg["kind"] in form["kinds"])
        and (not form["periods"] or _period(leg) in form["periods"])
        and (not form["first"] or leg["first"])
    ]
    return sorted(legs, key=lambda leg: leg[form["sort"]])


def _period(leg: Record) -> str:
    return "morning" if leg["departs"] < 12 * 3600 else "afternoon" if leg["departs"] < 17 * 3600 else "evening"


def stops(context: Context, train: str) -> list[tuple[str, int, int]]:
    """Each station with its arrival and departure, of which the first and the last lack one."""
    legs = index(context.world).by_train[train]
    arrivals = {leg["destination"]: leg["arrives"] for leg in legs}
    departures = {leg["origin"]: leg["departs"] for leg in legs}
    return [(name, arrivals.get(name, 0), departures.get(name, 0)) for name in departures | arrivals]


@cached(64)
def departures(timetable: list[Record], station: str) -> list[Record]:
    """Each train once, as far as it goes."""
    legs = sorted((leg for leg in timetable if leg["origin"] == station), key=lambda leg: leg["arrives"])
    return sorted({leg["train"]: leg for leg in legs}.values(), key=lambda leg: leg["departs"])


def delay(train: str, day: int) -> int:
    """In minutes."""
    luck = crc32(f"{train}/{day}".encode()) % 60
    return luck + 3 if luck < 12 else 0
