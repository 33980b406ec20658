"""Made-up pictures: photographs, covers, goods and faces, drawn from a seed."""

from collections.abc import Callable
from colorsys import hls_to_rgb
from math import cos, pi, sin
from random import Random
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from farmdesk.sim.masks import icon_mask
from farmdesk.sim.palette import DIMMED

Colour = tuple[int, ...]
_SMOOTHED_BELOW = 200
# In pixels, of four bytes each: a count of pictures would let a few large ones take hundreds of megabytes.
_PICTURES_KEPT, _WALLPAPERS_KEPT = 6_000_000, 16_000_000


def _hsl(hue: float, saturation: float, lightness: float) -> Colour:
    return tuple(round(255 * part) for part in hls_to_rgb(hue % 360 / 360, lightness / 100, saturation / 100))


def gradient(size: tuple[int, int], top: Colour, bottom: Colour) -> Image.Image:
    ends = Image.frombytes("RGB", (1, 2), bytes((*top, *bottom)))
    column = ends.resize((1, size[1]), Image.Resampling.BILINEAR, (0, 0.5, 1, 1.5))
    return column.resize(size, Image.Resampling.NEAREST)


class _Canvas:
    """Points run from 0 to 1 on each axis. A radius is a share of the shorter side."""

    def __init__(self, size: tuple[int, int], seed: str, icon: str = "") -> None:
        self.size, self.rng, self.icon, self.unit = size, Random(seed), icon, min(size)

    def begin(self, top: Colour, bottom: Colour) -> None:
        self.image = gradient(self.size, top, bottom)
        self.draw = ImageDraw.Draw(self.image)

    def shape(self, colour: Colour, *points: tuple[float, float]) -> None:
        self.draw.polygon([(x * self.size[0], y * self.size[1]) for x, y in points], colour)

    def block(self, colour: Colour, x: float, y: float, w: float, h: float) -> None:
        self.draw.rectangle(
            (x * self.size[0], y * self.size[1], (x + w) * self.size[0], (y + h) * self.size[1]), colour
        )

    def disc(self, colour: Colour, x: float, y: float, radius: float, dx: float = 0, dy: float = 0) -> None:
        centre = x * self.size[0] + dx * self.unit, y * self.size[1] + dy * self.unit
        self.draw.circle(centre, radius * self.unit, colour)

    def wave(self, colour: Colour, level: float, height: float, turns: float) -> None:
        phase = self.rng.uniform(0, 7)
        self.shape(colour, *((x / 48, level + height * sin(phase + x / 48 * turns)) for x in range(49)), (1, 1), (0, 1))

    def stamp(self, colour: Colour, icon: str, x: float, y: float, size: float) -> None:
        mask = icon_mask(icon, round(size * self.unit))
        self.draw.bitmap((round(x * self.size[0] + mask.left), round(y * self.size[1] + mask.top)), mask.image, colour)

    def sky(self) -> None:
        top, bottom = self.rng.choice(((208, 195), (215, 35), (262, 18), (200, 50), (228, 330)))
        self.begin(_hsl(top, 62, self.rng.uniform(45, 62)), _hsl(bottom, 90, 88))
        self.disc(_hsl(46, 100, 90), self.rng.uniform(0.15, 0.85), self.rng.uniform(0.16, 0.4), 0.08)


def _landscape(canvas: _Canvas) -> None:
    rng = canvas.rng
    canvas.sky()
    for _ in range(3):
        x, y, half = rng.random(), rng.uniform(0.24, 0.42), rng.uniform(0.3, 0.45)
        canvas.shape(_hsl(222, 20, rng.uniform(42, 58)), (x - half, 0.8), (x, y), (x + half, 0.8))
        cap = y + (0.8 - y) / 5
        canvas.shape(_hsl(210, 40, 95), (x - half / 5, cap), (x, y), (x + half / 5, cap), (x, cap - 0.03))
    hue = rng.choice((95, 120, 140, 40))
    for layer in range(3):
        canvas.wave(_hsl(hue + 8 * layer, 36, 46 - 9 * layer), 0.66 + 0.1 * layer, 0.04, 4 + layer)
    for _ in range(4):
        canvas.stamp(_hsl(150, 40, 17), "pine-tree", rng.random(), rng.uniform(0.78, 0.9), 0.22)


def _sea(canvas: _Canvas) -> None:
    rng, hue = canvas.rng, canvas.rng.uniform(180, 210)
    canvas.sky()
    canvas.block(_hsl(hue + 10, 60, 38), 0, 0.52, 1, 0.5)
    canvas.stamp(_hsl(0, 0, 98), "sail-boat", rng.uniform(0.2, 0.8), 0.5, 0.2)
    for colour, level in ((_hsl(hue, 58, 48), 0.66), (_hsl(hue, 50, 92), 0.8), (_hsl(42, 62, 76), 0.85)):
        canvas.wave(colour, level, 0.018, 7)
    canvas.stamp(_hsl(140, 40, 22), "palm-tree", rng.choice((0.14, 0.86)), 0.72, 0.45)


def _city(canvas: _Canvas) -> None:
    rng = canvas.rng
    canvas.sky()
    for lightness, tallest in ((52, 0.3), (24, 0.45)):
        x = -0.02
        while x < 1:
            width, top = rng.uniform(0.09, 0.17), rng.uniform(tallest, 0.72)
            canvas.block(_hsl(228, 24, lightness + rng.uniform(-5, 5)), x, top, width, 1)
            for floor in range(int((1 - top) / 0.07) * (lightness < 30)):
                for side in (0.2, 0.58):
                    if rng.random() < 0.55:
                        canvas.block(_hsl(45, 95, 72), x + width * side, top + 0.03 + 0.07 * floor, width / 5, 0.03)
            x += width + 0.008


def _food(canvas: _Canvas) -> None:
    rng, table = canvas.rng, canvas.rng.choice((24, 30, 190, 350))
    canvas.begin(_hsl(table, 36, 48), _hsl(table, 38, 34))
    canvas.disc(_hsl(table, 30, 24), 0.5, 0.5, 0.43, 0.015, 0.025)
    canvas.disc(_hsl(40, 30, 96), 0.5, 0.5, 0.43)
    canvas.disc(_hsl(rng.choice((12, 30, 44, 85)), 72, 62), 0.5, 0.5, 0.32)
    for _ in range(26):
        turn, far = rng.uniform(0, 2 * pi), 0.26 * rng.random() ** 0.5
        colour = _hsl(*rng.choice(((4, 75, 48), (105, 50, 38), (48, 90, 80), (22, 55, 36))))
        canvas.disc(colour, 0.5, 0.5, rng.uniform(0.02, 0.05), far * cos(turn), far * sin(turn))


def _flowers(canvas: _Canvas) -> None:
    rng, hue = canvas.rng, canvas.rng.choice((335, 5, 48, 280, 215))
    canvas.begin(_hsl(95, 42, 52), _hsl(140, 45, 22))
    for _ in range(11):
        x, y, size, colour = rng.random(), rng.random(), rng.uniform(0.04, 0.085), _hsl(hue, 80, rng.uniform(62, 86))
        for petal in range(6):
            canvas.disc(colour, x, y, size * 0.7, size * cos(petal * pi / 3), size * sin(petal * pi / 3))
        canvas.disc(_hsl(38, 90, 50), x, y, size * 0.55)


def _pet(canvas: _Canvas) -> None:
    rng, hue = canvas.rng, canvas.rng.uniform(0, 360)
    canvas.begin(_hsl(hue, 36, 84), _hsl(hue, 30, 70))
    canvas.block(_hsl(30, 38, 56), 0, 0.76, 1, 0.3)
    canvas.disc(_hsl(hue + 180, 70, 55), rng.choice((0.14, 0.86)), 0.84, 0.06)
    coat = _hsl(rng.uniform(20, 35), rng.uniform(10, 65), rng.uniform(16, 36))
    canvas.stamp(coat, canvas.icon or rng.choice(("dog-side", "rabbit")), 0.5, 0.58, 0.7)


def _album(canvas: _Canvas) -> None:
    rng, hue = canvas.rng, canvas.rng.uniform(0, 360)
    canvas.begin(_hsl(hue, 65, rng.uniform(20, 55)), _hsl(hue + 50, 70, rng.uniform(15, 60)))
    style, x, y = rng.randrange(4), rng.uniform(0.3, 0.7), rng.uniform(0.3, 0.7)
    for step in range(5):
        colour = _hsl(hue + 120 + 28 * step, 72, 42 + 9 * step)
        if style == 0:
            canvas.disc(colour, x, y, 0.46 - 0.09 * step)
        elif style == 1:
            canvas.wave(colour, 0.36 + 0.13 * step, 0.07, 7)
        elif style == 2:
            canvas.shape(colour, *((rng.random(), rng.random()) for _ in range(3)))
        else:
            canvas.block(colour, 0.12 + 0.16 * step, top := rng.uniform(0.15, 0.6), 0.11, 0.85 - top)


def _product(canvas: _Canvas) -> None:
    hue = canvas.rng.uniform(0, 360)
    canvas.begin(_hsl(hue, 45, 94), _hsl(hue, 38, 83))
    canvas.disc(_hsl(hue, 60, 97), 0.5, 0.5, 0.41)
    for colour, down in ((_hsl(hue, 25, 78), 0.52), (_hsl(hue + 20, 52, 40), 0.5)):
        canvas.stamp(colour, canvas.icon or "package-variant-closed", 0.5, down, 0.6)


def _portrait(canvas: _Canvas) -> None:
    rng, hue = canvas.rng, canvas.rng.uniform(0, 360)
    canvas.begin(_hsl(hue, 55, 82), _hsl(hue + 30, 50, 68))
    skin, hair = _hsl(25, 52, rng.uniform(36, 82)), _hsl(rng.uniform(15, 40), 45, rng.choice((10, 14, 24, 42)))
    if rng.random() < 0.5:
        canvas.disc(hair, 0.5, 0.5, 0.27, 0, 0.02)
    canvas.disc(_hsl(hue + 170, 48, 42), 0.5, 1, 0.37, 0, 0.08)
    canvas.disc(hair, 0.5, 0.5, 0.23, 0, -0.1)
    canvas.disc(skin, 0.5, 0.5, 0.08, 0, 0.19)
    canvas.disc(skin, 0.5, 0.5, 0.195, 0, -0.02)
    for side in (-0.07, 0.07):
        canvas.disc(_hsl(20, 30, 14), 0.5, 0.5, 0.018, side, -0.02)


KINDS: dict[str, Callable[[_Canvas], None]] = {
    "landscape": _landscape, "sea": _sea, "city": _city, "food": _food, "flowers": _flowers, "pet": _pet,
    "album": _album, "product": _product, "portrait": _portrait,
}  # fmt: skip


def _pixels(image: Image.Image) -> int:
    return image.width * image.height


@cached(LRUCache(_PICTURES_KEPT, _pixels), lock=Lock())
def picture(kind: str, seed: str, icon: str, size: tuple[int, int], dimmed: bool = False) -> Image.Image:
    if dimmed:
        return picture(kind, seed, icon, size).point(DIMMED * 3)
    times = 2 if min(size) < _SMOOTHED_BELOW else 1
    canvas = _Canvas((size[0] * times, size[1] * times), f"{kind}/{seed}", icon)
    KINDS[kind](canvas)
    return canvas.image.reduce(2) if times == 2 else canvas.image


@cached(LRUCache(_WALLPAPERS_KEPT, _pixels), lock=Lock())
def wallpaper(width: int, height: int, hue: int) -> Image.Image:
    """Hills under an evening sky, dark enough for white text."""
    canvas = _Canvas((max(width, 540), max(height, 1200)), str(hue))
    canvas.begin(_hsl(hue, 48, 22), _hsl(hue + 55, 52, 58))
    for layer in range(4):
        canvas.wave(_hsl(hue + 24 - 8 * layer, 36, 36 - 7 * layer), 0.6 + 0.08 * layer, 0.03, 4 + layer)
    return canvas.image.resize((width, height), Image.Resampling.HAMMING)
