"""Finding text that a screen clips, overlaps, cannot draw, hides in its background, or leaves in English."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from farmdesk.sim.layout import WIDTH, Art, Box, Glyph, Node, Text, Wallpaper
from farmdesk.sim.look import current_look, looking
from farmdesk.sim.masks import icons
from farmdesk.sim.paint import ALIGNED
from farmdesk.sim.palette import Palette, Skin, palette
from farmdesk.sim.paths import State
from farmdesk.sim.phrases import look_of, phrases_of
from farmdesk.sim.system.display import compose
from farmdesk.sim.typeset import elided, face_of, has_glyph, scaled, width_of

_LEAST_CONTRAST = 2.6
_PLACEHOLDER = re.compile(r"\{\w*\}|(?i:lorem|todo:|placeholder)|\['|<function")
_ADDRESS = re.compile(r"\S*[@#/_]\S*|\S+\.\w{2,4}\b")


class _Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "_Area", slack: float = 1) -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > slack and min(self.bottom, other.bottom) - max(self.top, other.top) > slack

    def holds(self, other: "_Area", slack: float = 1.5) -> bool:
        is_across = self.left - slack <= other.left and other.right <= self.right + slack
        return is_across and self.top - slack <= other.top and other.bottom <= self.bottom + slack

    def within(self, other: "_Area") -> "_Area":
        return _Area(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


def misprints(state: State, height: float) -> list[str]:
    front, reader = state["os"]["session"]["front"], _Reader(state["os"]["settings"]["dark_theme"])
    root, screen = compose(state, height), _Area(0, 0, WIDTH, height)
    with looking(look_of(state, front or "")):
        return list(dict.fromkeys(reader.read(root, 0, 0, screen, screen, palette(Skin(0), False), "")))


class _Reader:
    def __init__(self, dark: bool) -> None:
        self._dark = dark
        self._marks: list[tuple[_Area, str]] = []
        self._grounds: list[tuple[_Area, tuple[int, ...] | None]] = []

    def read(
        self, node: Node, x: float, y: float, clip: _Area, own: _Area, colours: Palette, role: str
    ) -> Iterator[str]:
        """`own` is the area of the nearest element, and `role` its role."""
        area = _Area(x, y, x + node.w, y + node.h)
        colours = palette(node.skin, self._dark) if node.skin else colours
        if node.meaning and node.meaning.role != "list":
            own, role = area, node.meaning.role
            if area.left < clip.left - 1 or area.right > clip.right + 1:
                yield f"the element {node.meaning.id or node.meaning.text!r} runs off the side"
            if node.tap and not (node.meaning.text or node.meaning.detail):
                yield f"the control {node.meaning.id!r} has neither text nor description"
        elif node.meaning:
            own = _Area(x, -1e9, x + node.w, 1e9)
        clip = area.within(clip) if node.solid else clip
        for ink in node.ink:
            if isinstance(ink, Wallpaper):
                self._cover(area, None)
            elif isinstance(ink, Box | Art):
                colour = colours[ink.colour] if isinstance(ink, Box) else None
                self._cover(_Area(x + ink.x, y + ink.y, x + ink.x + ink.w, y + ink.y + ink.h).within(clip), colour)
            elif isinstance(ink, Glyph):
                half = ink.size * 0.36
                yield from [] if ink.name in icons() else [f"there is no icon {ink.name!r}"]
                yield from self._mark(
                    _Area(x + ink.x - half, y + ink.y - half, x + ink.x + half, y + ink.y + half), "", clip
                )
            elif isinstance(ink, Text) and ink.text.strip():
                yield from self._text(ink, x + ink.x, y + ink.y, clip, own, colours, role)
        for child_x, child_y, child in node.children if node.zoom == 1 else ():
            yield from self.read(child, x + child_x, y + child_y, clip, own, colours, role)

    def _cover(self, area: _Area, colour: tuple[int, ...] | None) -> None:
        self._grounds.append((area, colour))
        self._marks = [mark for mark in self._marks if not area.meets(mark[0])]

    def _mark(self, area: _Area, words: str, clip: _Area) -> Iterator[str]:
        area = area.within(clip)
        for other, theirs in self._marks:
            if (words or theirs) and area.meets(other):
                yield f"{words or 'an icon'!r} overlaps {theirs or 'an icon'!r}"
        self._marks.append((area, words))

    def _text(
        self, text: Text, x: float, y: float, clip: _Area, own: _Area, colours: Palette, role: str
    ) -> Iterator[str]:
        words = " ".join(text.text.splitlines())
        line = elided(words, text.size, text.room, text.medium)
        width, half = width_of(line, text.size, text.medium), scaled(text.size) * (0.38 if line.isascii() else 0.46)
        area = _Area(left := x - width * ALIGNED[text.align], y - half, left + width, y + half)
        if line != words and (role in ("button", "tab") or len(line) < 4):
            yield f"{words!r} is cut short to {line!r}"
        if not own.holds(area) or area.left < clip.left - 1 or area.right > clip.right + 1:
            yield f"{words!r} runs out of its place"
        if lacking := {each for each in words if not has_glyph(face_of(each, text.medium), each)}:
            yield f"no font has {''.join(sorted(lacking))!r}"
        if _PLACEHOLDER.search(words):
            yield f"{words!r} looks like a placeholder"
        if current_look().language == "zh" and role != "field" and _is_english(words):
            yield f"{words!r} is not translated"
        centre = _Area(middle := left + width / 2, y, middle, y)
        ground = next((colour for place, colour in reversed(self._grounds) if place.holds(centre, 0)), None)
        if (
            ground
            and not colours.dimmed
            and clip.holds(centre, 0)
            and _contrast(ground, colours[text.colour]) < _LEAST_CONTRAST
        ):
            yield f"{words!r} is too faint in {text.colour}"
        yield from self._mark(area, words, clip)


def _is_english(words: str) -> bool:
    return any(word not in _borrowed_words() for word in re.findall(r"[A-Za-z][a-z]{2,}", _ADDRESS.sub("", words)))


@lru_cache(1)
def _borrowed_words() -> frozenset[str]:
    """Those that Chinese translations use."""
    return frozenset(re.findall(r"[A-Za-z][a-z]{2,}", re.sub(r"\{\w+\}", "", " ".join(phrases_of("zh").values()))))


def _contrast(*colours: tuple[int, ...]) -> float:
    weights = (0.2126, 0.7152, 0.0722)
    dim, bright = sorted(
        sum(w * (part / 255) ** 2.2 for w, part in zip(weights, each, strict=True)) for each in colours
    )
    return float((bright + 0.05) / (dim + 0.05))
