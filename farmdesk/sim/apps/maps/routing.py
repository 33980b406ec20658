"""Ways through the city, whose streets run east and west and whose avenues run north and south."""

from itertools import pairwise
from math import ceil
from typing import NamedTuple

from farmdesk.sim.look import tr
from farmdesk.sim.navigation import Context, Record

Point = tuple[int, int]
STREETS, AVENUES = range(60, 960, 120), range(60, 720, 100)
PARKWAY = 360
MODES = {"drive": ("Drive", "car"), "transit": ("Transit", "bus"), "walk": ("Walk", "walk"), "bike": ("Bike", "bike")}
AVOIDABLE = {"highways": "Avoid highways", "tolls": "Avoid tolls", "ferries": "Avoid ferries"}
MOST_STOPS = 2
_METRES_A_UNIT, _METRES_A_MILE = 5, 1609
# Metres a minute, and minutes of parking or waiting.
_PACE = {"drive": (400, 2), "transit": (300, 7), "walk": (80, 0), "bike": (250, 0)}


class Turn(NamedTuple):
    icon: str
    words: str
    metres: int
    at: Point


def path(start: Point, end: Point, avoids_highways: bool = False) -> list[Point]:
    if start[1] == end[1]:
        return [start, end]
    usable = [x for x in AVENUES if x != PARKWAY or not avoids_highways]
    avenue = min(usable, key=lambda x: (abs(x - start[0]) + abs(x - end[0]), abs(x - PARKWAY)))
    return [start, (avenue, start[1]), (avenue, end[1]), end]


def metres_along(points: list[Point]) -> int:
    """Rounded as it is shown."""
    metres = _METRES_A_UNIT * sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(points))
    return round(metres, -1 if metres < 1000 else -2)


def distance(metres: int, units: str) -> str:
    if units == "miles":
        return tr("{n} mi", n=f"{metres / _METRES_A_MILE:.2f}")
    return tr("{n} m", n=metres) if metres < 1000 else tr("{n} km", n=f"{metres / 1000:.1f}")


def named(context: Context, name: str) -> Record | None:
    """A place or an address."""
    return next(
        (each for each in (*context.data["places"], *context.content["addresses"]) if each["name"] == name), None
    )


def point_of(context: Context, name: str) -> Point:
    """No name is where the phone is."""
    spot = (named(context, name) if name else None) or context.data["here"]
    return spot["x"], spot["y"]


def planned(context: Context) -> Record:
    """The route of the directions screen, in the shape of the app's `navigation`."""
    form = context.form
    lists = {key: [each for each in form[key].split("|") if each] for key in ("stops", "avoid")}
    return {key: form[key] for key in ("origin", "destination", "mode")} | lists


def legs(context: Context, route: Record) -> list[list[Point]]:
    points = [point_of(context, name) for name in (route["origin"], *route["stops"], route["destination"])]
    return [path(*ends, route["mode"] == "drive" and "highways" in route["avoid"]) for ends in pairwise(points)]


def minutes(metres: int, mode: str, avoid: list[str]) -> int:
    pace, waiting = _PACE[mode or "drive"]
    return ceil(metres / pace) + waiting + len(avoid) * (mode == "drive")


def turns(context: Context, route: Record) -> list[Turn]:
    found = []
    for points, goal in zip(legs(context, route), (*route["stops"], route["destination"]), strict=True):
        heading = (0, 0)
        for a, b in pairwise(points):
            if a == b:
                continue
            is_street = a[1] == b[1]
            road = context.content["streets"][STREETS.index(a[1])] if is_street else _avenue(context, a[0])
            side = heading[0] * (b[1] - a[1]) - heading[1] * (b[0] - a[0])
            mark, words = (
                ("arrow-up", "Head along {road}") if not side
                else ("arrow-right-top", "Turn right onto {road}") if side > 0
                else ("arrow-left-top", "Turn left onto {road}")
            )  # fmt: skip
            found.append(Turn(mark, tr(words, road=road), metres_along([a, b]), a))
            heading = b[0] - a[0], b[1] - a[1]
        found.append(Turn("flag-checkered", tr("Arrive at {name}", name=goal), 0, points[-1]))
    return found


def _avenue(context: Context, x: int) -> str:
    return str(context.content["avenues"][AVENUES.index(x)])
