"""Turns an element tree into pixels, by stamping cached masks. Needs no display, and runs on any thread."""

import json
from dataclasses import dataclass
from functools import cache, lru_cache
from math import sin
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from farmdesk.sim.layout import Backdrop, Box, Glyph, Node, Text
from farmdesk.sim.palette import rgb
from farmdesk.sim.typeset import elided, font, roboto
from farmdesk_resources import icon_font, icon_names

Area = tuple[int, int, int, int]
Colour = tuple[int, ...]
# Small text is drawn this large and then reduced, because hinting at a tile's size would change its width.
_MASTER_PIXELS = 36
_DIMMED = [round(level * 0.62) for level in range(256)] * 3


@dataclass(frozen=True, slots=True)
class Drawing:
    """A simulator's `Picture`."""

    root: Node
    dark: bool
    size: tuple[int, int]

    def image(self, width: int | None = None) -> Image.Image:
        width = width or self.size[0]
        image = Image.new("RGB", (width, max(1, round(self.size[1] * width / self.size[0]))))
        _paint(
            _Pen(image, ImageDraw.Draw(image), (0, 0, *image.size), width / self.root.w, 0, self.dark), self.root, 0, 0
        )
        return image


class _Pen(NamedTuple):
    image: Image.Image
    draw: ImageDraw.ImageDraw
    clip: Area
    scale: float
    hue: int
    dark: bool

    def colour(self, name: str) -> Colour:
        return rgb(name, self.hue, self.dark)

    def area(self, x: float, y: float, w: float, h: float) -> Area:
        return round(x), round(y), round(x + w * self.scale), round(y + h * self.scale)

    def clipped(self, area: Area) -> Area | None:
        left, top = max(area[0], self.clip[0]), max(area[1], self.clip[1])
        right, bottom = min(area[2], self.clip[2]), min(area[3], self.clip[3])
        return (left, top, right, bottom) if left < right and top < bottom else None

    def stamp(self, mask: Image.Image, x: int, y: int, colour: Colour) -> None:
        (width, height), (left, top, right, bottom) = mask.size, self.clip
        if left <= x <= right - width and top <= y <= bottom - height:
            self.draw.bitmap((x, y), mask, colour)
        elif shown := self.clipped((x, y, x + width, y + height)):
            part = mask.crop((shown[0] - x, shown[1] - y, shown[2] - x, shown[3] - y))
            self.draw.bitmap(shown[:2], part, colour)

    def fill(self, area: Area, radius: int, colour: Colour) -> None:
        left, top, right, bottom = area
        radius = max(0, min(radius, (right - left) // 2, (bottom - top) // 2))
        strips = [(left, top + radius, right, bottom - radius)]
        if radius:
            strips += [(left + radius, y, right - radius, y + radius) for y in (top, bottom - radius)]
            places = ((x, y) for y in (top, bottom - radius) for x in (left, right - radius))
            for corner, (x, y) in zip(_corners(radius), places, strict=True):
                self.stamp(corner, x, y, colour)
        for strip in strips:
            if shown := self.clipped(strip):
                self.draw.rectangle((shown[0], shown[1], shown[2] - 1, shown[3] - 1), colour)


def _paint(pen: _Pen, node: Node, x: float, y: float) -> None:
    """Paint a node whose corner is at a point in pixels."""
    if node.hue is not None:
        pen = pen._replace(hue=node.hue)
    if node.solid:
        if not (clip := pen.clipped(pen.area(x, y, node.w, node.h))):
            return
        pen = pen._replace(clip=clip)
    for ink in node.ink:
        if isinstance(ink, Backdrop):
            _paint_backdrop(pen, ink, pen.area(x, y, node.w, node.h))
            continue
        left, top = x + ink.x * pen.scale, y + ink.y * pen.scale
        if isinstance(ink, Box):
            _paint_box(pen, ink, pen.area(left, top, ink.w, ink.h))
        elif isinstance(ink, Glyph):
            mask = _glyph_mask(ink.name, ink.size * pen.scale)
            pen.stamp(mask, round(left - mask.width / 2), round(top - mask.height / 2), pen.colour(ink.colour))
        elif ink.text:
            _paint_text(pen, ink, left, top)
    if node.zoom != 1:
        pen = pen._replace(scale=pen.scale * node.zoom)
    for child_x, child_y, child in node.children:
        _paint(pen, child, x + child_x * pen.scale, y + child_y * pen.scale)


def _paint_box(pen: _Pen, box: Box, area: Area) -> None:
    radius = round(box.radius * pen.scale)
    if box.outline:
        pen.fill(area, radius, pen.colour(box.outline))
        line = max(1, round(1.4 * pen.scale))
        area, radius = (area[0] + line, area[1] + line, area[2] - line, area[3] - line), radius - line
    pen.fill(area, radius, pen.colour(box.colour))


def _paint_text(pen: _Pen, text: Text, x: float, y: float) -> None:
    mask = _text_mask(text.text, text.size, text.medium, text.room, pen.scale)
    x -= mask.width * {"left": 0, "centre": 0.5, "right": 1}[text.align]
    pen.stamp(mask, round(x), round(y - mask.height / 2), pen.colour(text.colour))


def _paint_backdrop(pen: _Pen, backdrop: Backdrop, area: Area) -> None:
    if backdrop.kind == "wallpaper":
        pen.image.paste(_wallpaper(area[2] - area[0], area[3] - area[1], pen.hue), area)
    elif shown := pen.clipped(area):
        pen.image.paste(pen.image.crop(shown).point(_DIMMED), shown)


@lru_cache(128)
def _corners(radius: int) -> tuple[Image.Image, ...]:
    disc = Image.new("L", (radius * 8, radius * 8))
    ImageDraw.Draw(disc).ellipse((0, 0, radius * 8 - 1, radius * 8 - 1), fill=255)
    disc = disc.reduce(4)
    return tuple(disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius))


@lru_cache(3072)
def _text_mask(text: str, size: float, medium: bool, room: float, scale: float) -> Image.Image:
    pixels = max(size * scale, _MASTER_PIXELS)
    face = font(roboto(medium), pixels)
    line = elided(" ".join(text.splitlines()), size, room, medium)
    mask = Image.new("L", (round(face.getlength(line)) + 2, round(pixels * 1.4)))
    ImageDraw.Draw(mask).text((0, pixels * 1.05), line, fill=255, font=face, anchor="ls")
    return _reduced(mask, size * scale / pixels)


@lru_cache(1024)
def _glyph_mask(name: str, size: float) -> Image.Image:
    pixels = round(max(size, _MASTER_PIXELS * 2))
    file, codes = _icons()
    mask = Image.new("L", (pixels, pixels))
    ImageDraw.Draw(mask).text((pixels / 2, pixels / 2), codes[name], fill=255, font=font(file, pixels), anchor="mm")
    return _reduced(mask, size / pixels)


@cache
def _icons() -> tuple[Path, dict[str, str]]:
    return icon_font(), {name: chr(int(code, 16)) for name, code in json.loads(icon_names().read_bytes()).items()}


def _reduced(mask: Image.Image, factor: float) -> Image.Image:
    size = max(1, round(mask.width * factor)), max(1, round(mask.height * factor))
    return mask.resize(size, Image.Resampling.HAMMING)


@lru_cache(16)
def _wallpaper(width: int, height: int, hue: int) -> Image.Image:
    """Hills under an evening sky."""
    w, h = max(width, 540), max(height, 1200)
    sky = Image.linear_gradient("L").resize((w, h))
    image = ImageOps.colorize(sky, f"hsl({hue},48%,27%)", f"hsl({(hue + 60) % 360},62%,74%)", whitepoint=175)
    draw = ImageDraw.Draw(image)
    draw.circle((w * 0.7, h * 0.56), w * 0.12, fill=f"hsl({(hue + 70) % 360},85%,90%)")
    for layer in range(4):
        level, phase = h * (0.6 + 0.07 * layer), hue + layer * 2.1
        ridge = [(x, level + h * 0.03 * sin(phase + x / w * (4 + layer))) for x in range(0, w + 8, 8)]
        draw.polygon([*ridge, (w, h), (0, h)], fill=f"hsl({(hue + 24 - 8 * layer) % 360},36%,{44 - 9 * layer}%)")
    return image.resize((width, height), Image.Resampling.HAMMING)
