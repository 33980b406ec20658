"""An image that remembers where it is still of one colour.

Blending a mask costs seven times as much as looking its levels up in a ramp between two colours, and nearly all text
lies on one colour.
"""

from functools import lru_cache

from PIL import Image

from farmdesk.sim.masks import corner_masks

Area = tuple[int, int, int, int]
Colour = tuple[int, ...]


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
    def __init__(self, size: tuple[int, int]) -> None:
        self.image = Image.new("RGB", size)
        self._painted: list[tuple[int, int, int, int, Colour | None, Area, int]] = []
        """Newest last: what shows of each thing, its colour if it has but one, and its whole area and radius."""

    def spoil(self, area: Area) -> None:
        self._painted.append((*area, None, area, 0))

    def stamp(self, mask: Image.Image, x: int, y: int, colour: Colour, clip: Area) -> None:
        area = x, y, x + mask.width, y + mask.height
        if shown := within(area, clip):
            self._blend(_part(mask, area, shown), shown, colour, self._ground(shown))
            self.spoil(shown)

    def fill(self, area: Area, radius: int, colour: Colour, clip: Area) -> None:
        if not (shown := within(area, clip)):
            return
        (left, top, right, bottom), corners = area, _corners(area, radius)
        if corners:
            radius, ground = corners[0][2] - left, self._ground(shown)
            for mask, corner in zip(corner_masks(radius), corners, strict=True):
                if part := within(corner, clip):
                    self._blend(_part(mask, corner, part), part, colour, ground or self._ground(part))
            strips = [(left + radius, y, right - radius, y + radius) for y in (top, bottom - radius)]
            for strip in (*strips, (left, top + radius, right, bottom - radius)):
                if part := within(strip, clip):
                    self.image.paste(colour, part)
        else:
            self.image.paste(colour, shown)
        self._painted.append((*shown, colour, area, radius if corners else 0))

    def paste(self, picture: Image.Image, area: Area, radius: int, clip: Area) -> None:
        if not (shown := within(area, clip)):
            return
        corners, ground = _corners(area, radius), self._ground(shown)
        behind = [ground or self.image.crop(corner) for corner in corners]
        self.image.paste(_part(picture, area, shown), shown)
        for corner, was, mask in zip(
            corners, behind, corner_masks(corners[0][2] - area[0], True) if corners else (), strict=True
        ):
            if part := within(corner, clip):
                self.image.paste(
                    was if isinstance(was, tuple) else _part(was, corner, part), part, _part(mask, corner, part)
                )
        self.spoil(shown)

    def _blend(self, mask: Image.Image, area: Area, colour: Colour, ground: Colour | None) -> None:
        if ground:
            levels = mask.copy()
            levels.putpalette(_ramp(ground, colour))
            self.image.paste(levels, area)
        else:
            self.image.paste(Image.new("RGB", mask.size, colour), area, mask)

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


def _part(image: Image.Image, area: Area, shown: Area) -> Image.Image:
    x, y = area[:2]
    return image if shown == area else image.crop((shown[0] - x, shown[1] - y, shown[2] - x, shown[3] - y))


def _corners(area: Area, radius: int) -> list[Area]:
    left, top, right, bottom = area
    if (radius := min(radius, (right - left) // 2, (bottom - top) // 2)) <= 0:
        return []
    return [(x, y, x + radius, y + radius) for y in (top, bottom - radius) for x in (left, right - radius)]


@lru_cache(4096)
def _ramp(ground: Colour, colour: Colour) -> bytes:
    levels = Image.frombytes("L", (256, 1), bytes(range(256)))
    return Image.composite(Image.new("RGB", (256, 1), colour), Image.new("RGB", (256, 1), ground), levels).tobytes()
