"""The drawn map. Its roads are boxes, which paint much faster than lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import sin
from typing import NamedTuple

from farmdesk.sim.apps.maps.routing import AVENUES, PARKWAY, STREETS, Point
from farmdesk.sim.layout import WIDTH, Box, Event, Glyph, Ink, Meaning, Node, Stroke, Text
from farmdesk.sim.look import cached
from farmdesk.sim.navigation import Record
from farmdesk.sim.typeset import width_of

Area = tuple[float, float, float, float]
_FAR = 2000
# Any farther, and the edge of what is drawn would show.
_FARTHEST_ZOOM = 0.22
_PARKS = ((166, 66, 88, 108), (466, 186, 88, 108), (66, 426, 88, 108), (366, 786, 88, 108), (566, 426, 88, 48))
_DOWNTOWN = (260, 300, 200, 240)
_BANK = [(x, 700 + 20 * sin(x / 95)) for x in range(-720, 1441, 30)]
_RIVER = (*_BANK, *((x, y + 44) for x, y in reversed(_BANK)))
_JAMS = ((160, 420, 200, 0, "#e8a200"), (360, 180, 0, 240, "#d93c3c"), (360, 540, 300, 0, "#34a853"))


class Window(NamedTuple):
    """What shows of the city: its middle, and how many dp a unit takes."""

    x: float
    y: float
    zoom: float
    h: float
    w: float = WIDTH

    def at(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.x) * self.zoom + self.w / 2, (y - self.y) * self.zoom + self.h / 2

    def box(self, x: float, y: float, w: float, h: float, colour: str, grown: float = 0, radius: float = 0) -> Box:
        left, top = self.at(x, y)
        return Box(left - grown, top - grown, w * self.zoom + 2 * grown, h * self.zoom + 2 * grown, colour, radius)


def around(points: Iterable[Point], height: float) -> Window:
    xs, ys = zip(*points, strict=True)
    zoom = min(1.6, (WIDTH - 70) / (max(xs) - min(xs) + 1), max(20, height - 70) / (max(ys) - min(ys) + 1))
    zoom = max(zoom, _FARTHEST_ZOOM)
    return Window((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2 - 10 / zoom, zoom, height)


@cached(64)
def ground(window: Window, traffic: bool = False) -> Node:
    half = min(5, 1 + 3 * window.zoom)
    blocks = [window.box(*_DOWNTOWN, "downtown")]
    if window.zoom > 0.45:
        blocks += [window.box(-_FAR, y, 2 * _FAR, 0, "road", half / 3) for y in range(-240, 1300, 120) if y != 720]
        blocks += [window.box(x, -_FAR, 0, 2 * _FAR, "road", half / 3) for x in range(-190, 1000, 100)]
    blocks += [window.box(*park, "park", radius=6) for park in _PARKS]
    roads = [window.box(-_FAR, y, 2 * _FAR, 0, "road", half) for y in range(STREETS[0] - 480, 1500, STREETS.step)]
    roads += [window.box(x, -_FAR, 0, 2 * _FAR, "road", half) for x in range(AVENUES[0] - 600, 1400, AVENUES.step)]
    roads.append(window.box(PARKWAY, -_FAR, 0, 2 * _FAR, "parkway", half * 1.3))
    roads += [window.box(*jam, half / 2) for jam in _JAMS if traffic]
    river = Stroke(tuple(window.at(*point) for point in _RIVER), "water")
    ink: tuple[Ink, ...] = (
        Box(0, 0, window.w, window.h, "land"),
        *_showing(window, blocks),
        river,
        *_showing(window, roads),
    )
    return Node(window.w, window.h, ink, solid=True)


def _showing(window: Window, boxes: list[Box]) -> list[Box]:
    return [box for box in boxes if -box.w < box.x < window.w and -box.h < box.y < window.h]


def _meets(area: Area, others: Iterable[Area]) -> bool:
    return any(area[0] < each[2] and each[0] < area[2] and area[1] < each[3] and each[1] < area[3] for each in others)


def dot(window: Window, point: Point) -> tuple[Ink, ...]:
    """Where the phone is."""
    x, y = window.at(*point)
    return tuple(
        Box(x - r, y - r, 2 * r, 2 * r, fill, r) for r, fill in ((15, "tonal"), (9, "#ffffff"), (6.5, "#1a73e8"))
    )


def _pin(place: Record, kind: Record) -> Node:
    ink = (
        Stroke(((8, 25), (15, 34), (22, 25)), kind["colour"]),
        Box(1, 1, 28, 28, kind["colour"], 14, "#ffffff"),
        Glyph(15, 15, kind["icon"], 15, "#ffffff"),
    )
    return Node(
        30, 34, ink, meaning=Meaning("button", "pin", place["name"], kind["one"]), tap=Event("pin", place["id"])
    )


def with_pins(
    base: Node, window: Window, places: Sequence[Record], content: Record, here: Point, covered: Sequence[Area] = ()
) -> Node:
    """Pins and names that would lie on another, or under a control, are left out."""
    kinds, taken, pins, named = {each["id"]: each for each in content["categories"]}, list(covered), [], []
    for place in places:
        x, y = window.at(place["x"], place["y"])
        area = x - 15, y - 34, x + 15, y
        if 15 <= x <= window.w - 15 and 34 <= y <= window.h and not _meets(area, taken):
            taken.append(area)
            pins.append((x - 15, y - 34, _pin(place, kinds[place["category"]])))
            named.append((x, y + 13, place["name"], "ink"))
    x, y = window.at(*here)
    taken.append((x - 10, y - 10, x + 10, y + 10))
    if window.zoom >= 0.7:
        streets = zip(content["streets"], STREETS, strict=True)
        named += [(x, window.at(0, y)[1], name, "muted") for name, y in streets for x in (70, 180, 290)]
    labels = tuple(_labels(window, named, taken))
    return base._replace(ink=(*base.ink, *dot(window, here), *labels), children=tuple(pins))


def _labels(window: Window, named: list[tuple[float, float, str, str]], taken: list[Area]) -> Iterator[Text]:
    shown = set()
    for x, y, name, colour in named:
        half = width_of(name, 10, True) / 2 + 2
        area = x - half, y - 7, x + half, y + 7
        if name not in shown and half < x < window.w - half and 7 < y < window.h - 7 and not _meets(area, taken):
            taken.append(area)
            shown.add(name)
            yield Text(x, y, name, 10, colour, True, "centre")


@cached(64)
def route_map(window: Window, legs: tuple[tuple[Point, ...], ...], here: Point, traffic: bool) -> Node:
    ink: list[Ink] = []
    for leg in legs:
        for a, b in pairwise(leg):
            ink.append(
                window.box(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]), abs(a[1] - b[1]), "route", 3.5, 3)
            )
    ink += dot(window, here)
    for leg in legs:
        x, y = window.at(*leg[-1])
        ink.append(Glyph(x, y - 14, "map-marker", 36, "#d93c3c" if leg is legs[-1] else "#e8a200"))
    base = ground(window, traffic)
    return base._replace(ink=(*base.ink, *ink))
