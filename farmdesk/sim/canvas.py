"""An image that remembers where it is still of one colour.

Blending a mask costs seven times as much as looking its levels up in a ramp between two colours, and nearly all text
lies on one colour.
"""

from functools import lru_cache
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from PIL import Image

from farmdesk.sim.masks import corner_masks

Area = tuple[int, int, int, int]
Colour = tuple[int, ...]
Core = Any
"""What an `Image` wraps. The wrapper's own checks would take most of the time that a screen does."""
_CORE: Any = vars(Image)["core"]
_CORNER_PIXELS_KEPT = 1_500_000


def within(area: Area, clip: Area) -> Area | None:
    left, top, right, bottom = area
    if left < clip[0] or top < clip[1] or right > clip[2] or bottom > clip[3]:
        area = left, top, right, bottom = (
            max(left, clip[0]),
            max(top, clip[1]),
            min(right, clip[2]),
            min(bottom, clip[3]),
        )
    return area if left < right and top < bottom else None


class Canvas:
    def __init__(self, size: tuple[int, int], ground: Colour) -> None:
        self.image = Image.new("RGB", size, ground)
        self._pixels: Core = self.image.im
        self._painted: list[tuple[int, int, int, int, Colour | None, Area, int]] = [
            (0, 0, *size, ground, (0, 0, *size), 0)
        ]
        """Newest last: what shows of each thing, its colour if it has but one, and its whole area and radius."""

    def spoil(self, area: Area) -> None:
        self._painted.append((*area, None, area, 0))

    def stamp(self, mask: Image.Image, x: int, y: int, colour: Colour, clip: Area) -> None:
        levels = mask.im
        width, height = levels.size
        if shown := within(area := (x, y, x + width, y + height), clip):
            self._blend(_part(levels, area, shown), shown, colour, self._ground(shown))
            self._painted.append((*shown, None, shown, 0))

    def fill(self, area: Area, radius: int, colour: Colour, clip: Area) -> None:
        if not (shown := within(area, clip)):
            return
        if (ground := self._ground(shown)) == colour:
            return
        radius, corners = _corners(area, radius)
        if not radius:
            self._pixels.paste(colour, shown)
        elif ground:
            self._pixels.paste(colour, shown)
            for tile, corner in zip(_corner_tiles(radius, ground, colour), corners, strict=True):
                if part := corner if shown == area else within(corner, clip):
                    self._pixels.paste(_part(tile, corner, part), part)
        else:
            for mask, corner in zip(corner_masks(radius), corners, strict=True):
                if part := within(corner, clip):
                    self._blend(_part(mask.im, corner, part), part, colour, None)
            left, top, right, bottom = area
            strips = [(left + radius, y, right - radius, y + radius) for y in (top, bottom - radius)]
            for strip in (*strips, (left, top + radius, right, bottom - radius)):
                if part := within(strip, clip):
                    self._pixels.paste(colour, part)
        self._painted.append((*shown, colour, area, radius))

    def paste(self, picture: Image.Image, area: Area, radius: int, clip: Area) -> None:
        if not (shown := within(area, clip)):
            return
        radius, corners = _corners(area, radius)
        masks = corner_masks(radius, True) if radius else ()
        behind = [
            (self._pixels.crop(part), part, _part(mask.im, corner, part))
            for mask, corner in zip(masks, corners, strict=True)
            if (part := within(corner, clip))
        ]
        self._pixels.paste(_part(picture.im, area, shown), shown)
        for corner in behind:
            self._pixels.paste(*corner)
        self.spoil(shown)

    def _blend(self, levels: Core, area: Area, colour: Colour, ground: Colour | None) -> None:
        if ground:
            self._pixels.paste(_coloured(levels, ground, colour), area)
        else:
            self._pixels.paste(_CORE.fill("RGB", levels.size, colour), area, levels)

    def _ground(self, area: Area) -> Colour | None:
        left, top, right, bottom = area
        for their_left, their_top, their_right, their_bottom, colour, shape, radius in reversed(self._painted):
            if their_bottom > top and their_top < bottom and their_right > left and their_left < right:
                holds = their_left <= left and their_top <= top and right <= their_right and bottom <= their_bottom
                if not (colour and holds):
                    return None
                across = max(shape[0] + radius - left, right - shape[2] + radius, 0)
                down = max(shape[1] + radius - top, bottom - shape[3] + radius, 0)
                return colour if not across * down or across**2 + down**2 <= (radius - 1) ** 2 else None
        return None


def _part(image: Core, area: Area, shown: Area) -> Core:
    if shown == area:
        return image
    return image.crop((shown[0] - area[0], shown[1] - area[1], shown[2] - area[0], shown[3] - area[1]))


def _corners(area: Area, radius: int) -> tuple[int, tuple[Area, ...]]:
    left, top, right, bottom = area
    if not radius or (radius := min(radius, (right - left) // 2, (bottom - top) // 2)) <= 0:
        return 0, ()
    x1, x2, y1, y2 = left + radius, right - radius, top + radius, bottom - radius
    return radius, ((left, top, x1, y1), (x2, top, right, y1), (left, y2, x1, bottom), (x2, y2, right, bottom))


@cached(LRUCache(_CORNER_PIXELS_KEPT, lambda tiles: 4 * tiles[0].size[0] ** 2), lock=Lock())
def _corner_tiles(radius: int, ground: Colour, colour: Colour) -> list[Core]:
    return [_coloured(mask.im, ground, colour) for mask in corner_masks(radius)]


def _coloured(levels: Core, ground: Colour, colour: Colour) -> Core:
    indexed = levels.copy()
    indexed.putpalette("RGB", "RGB", _ramp(ground, colour))
    return indexed.convert("RGB")


@lru_cache(4096)
def _ramp(ground: Colour, colour: Colour) -> bytes:
    levels = Image.frombytes("L", (256, 1), bytes(range(256)))
    return Image.composite(Image.new("RGB", (256, 1), colour), Image.new("RGB", (256, 1), ground), levels).tobytes()
