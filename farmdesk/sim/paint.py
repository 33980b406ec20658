"""Turns an element tree into pixels, by stamping cached masks. Needs no display, and runs on any thread."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from farmdesk.sim.art import gradient, picture, wallpaper
from farmdesk.sim.layout import Art, Backdrop, Box, Glyph, Node, Stroke, Text
from farmdesk.sim.look import Look, looking
from farmdesk.sim.masks import Mask, corner_masks, icon_mask, line_mask
from farmdesk.sim.palette import Palette, Skin, palette
from farmdesk.sim.typeset import elided, scaled, width_of

Area = tuple[int, int, int, int]
Colour = tuple[int, ...]
ALIGNED = {"left": 0, "centre": 0.5, "right": 1}
_DIMMED = [round(level * 0.62) for level in range(256)] * 3


@dataclass(frozen=True, slots=True)
class Drawing:
    """A simulator's `Picture`."""

    root: Node
    dark: bool
    size: tuple[int, int]
    font_scale: float = 1

    def image(self, width: int | None = None) -> Image.Image:
        width = width or self.size[0]
        image = Image.new("RGB", (width, max(1, round(self.size[1] * width / self.size[0]))))
        colours, scale = palette(Skin(0), self.dark), width / self.root.w
        _paint(_Pen(image, ImageDraw.Draw(image), (0, 0, *image.size), scale, colours, self), self.root, 0, 0)
        return image


class _Pen(NamedTuple):
    image: Image.Image
    draw: ImageDraw.ImageDraw
    clip: Area
    scale: float
    colours: Palette
    drawing: Drawing

    def area(self, x: float, y: float, w: float, h: float) -> Area:
        return round(x), round(y), round(x + w * self.scale), round(y + h * self.scale)

    def clipped(self, area: Area) -> Area | None:
        left, top = max(area[0], self.clip[0]), max(area[1], self.clip[1])
        right, bottom = min(area[2], self.clip[2]), min(area[3], self.clip[3])
        return (left, top, right, bottom) if left < right and top < bottom else None

    def part(self, image: Image.Image, x: int, y: int) -> tuple[Image.Image, Area] | None:
        """What shows of an image whose corner is at a point."""
        area = x, y, x + image.width, y + image.height
        if not (shown := self.clipped(area)):
            return None
        return image if shown == area else image.crop((shown[0] - x, shown[1] - y, shown[2] - x, shown[3] - y)), shown

    def stamp(self, mask: Image.Image, x: int, y: int, colour: Colour) -> None:
        if part := self.part(mask, x, y):
            self.draw.bitmap(part[1][:2], part[0], colour)

    def fill(self, area: Area, radius: int, colour: Colour) -> None:
        left, top, right, bottom = area
        radius, places = _corners(area, radius)
        strips = [(left, top + radius, right, bottom - radius)]
        if radius:
            strips += [(left + radius, y, right - radius, y + radius) for y in (top, bottom - radius)]
            for corner, (x, y) in zip(corner_masks(radius), places, strict=True):
                self.stamp(corner, x, y, colour)
        for strip in strips:
            if shown := self.clipped(strip):
                self.image.paste(colour, shown)

    def paste(self, image: Image.Image, area: Area, radius: int = 0) -> None:
        if not (part := self.part(image, *area[:2])):
            return
        radius, places = _corners(area, radius)
        behind = [self.image.crop((x, y, x + radius, y + radius)) for x, y in places]
        self.image.paste(*part)
        for corner, place, mask in zip(behind, places, corner_masks(radius, True) if radius else (), strict=True):
            self.image.paste(corner, place, mask)


def _corners(area: Area, radius: int) -> tuple[int, list[tuple[int, int]]]:
    left, top, right, bottom = area
    radius = max(0, min(radius, (right - left) // 2, (bottom - top) // 2))
    return radius, [(x, y) for y in (top, bottom - radius) for x in (left, right - radius)] if radius else []


def _paint(pen: _Pen, node: Node, x: float, y: float) -> None:
    """Paint a node whose corner is at a point in pixels."""
    if node.skin:
        pen = pen._replace(colours=palette(node.skin, pen.drawing.dark))
    if node.solid:
        if not (clip := pen.clipped(pen.area(x, y, node.w, node.h))):
            return
        pen = pen._replace(clip=clip)
    for ink in node.ink:
        if isinstance(ink, Backdrop):
            _paint_backdrop(pen, ink, pen.area(x, y, node.w, node.h))
            continue
        if isinstance(ink, Stroke):
            _paint_stroke(pen, ink, x, y)
            continue
        left, top = x + ink.x * pen.scale, y + ink.y * pen.scale
        if isinstance(ink, Text):
            _paint_text(pen, ink, left, top)
        elif isinstance(ink, Glyph):
            mask = icon_mask(ink.name, ink.size * pen.scale)
            pen.stamp(mask.image, round(left + mask.left), round(top + mask.top), pen.colours[ink.colour])
        elif pen.clipped(area := pen.area(left, top, ink.w, ink.h)):
            _paint_area(pen, ink, area)
    if node.zoom != 1:
        pen = pen._replace(scale=pen.scale * node.zoom)
    for child_x, child_y, child in node.children:
        _paint(pen, child, x + child_x * pen.scale, y + child_y * pen.scale)


def _paint_area(pen: _Pen, ink: Box | Art, area: Area) -> None:
    radius, size = round(ink.radius * pen.scale), (area[2] - area[0], area[3] - area[1])
    if isinstance(ink, Art):
        pen.paste(picture(ink.kind, ink.seed, ink.icon, size), area, radius)
    elif ink.fade:
        pen.paste(gradient(size, pen.colours[ink.colour], pen.colours[ink.fade]), area, radius)
    else:
        if ink.outline:
            pen.fill(area, radius, pen.colours[ink.outline])
            line = max(1, round(1.4 * pen.scale))
            area, radius = (area[0] + line, area[1] + line, area[2] - line, area[3] - line), radius - line
        pen.fill(area, radius, pen.colours[ink.colour])


def _paint_text(pen: _Pen, text: Text, x: float, y: float) -> None:
    if set_line := _set(text.text, text.size, text.medium, text.room, pen.scale, pen.drawing.font_scale):
        (mask, width), colour = set_line, pen.colours[text.colour]
        x -= width * ALIGNED[text.align]
        pen.stamp(mask.image, round(x + mask.left), round(y + mask.top), colour)
        if text.struck:
            pen.fill((round(x), round(y), round(x + width), round(y + max(1, pen.scale))), 0, colour)


@lru_cache(4096)
def _set(text: str, size: float, medium: bool, room: float, scale: float, grown: float) -> tuple[Mask, float] | None:
    """A line's mask, and its width in pixels."""
    with looking(Look(font_scale=grown)):
        line = elided(" ".join(text.splitlines()), size, room, medium)
        return (line_mask(line, scaled(size) * scale, medium), width_of(line, size, medium) * scale) if line else None


def _paint_stroke(pen: _Pen, stroke: Stroke, x: float, y: float) -> None:
    points, width = [(x + dx * pen.scale, y + dy * pen.scale) for dx, dy in stroke.points], stroke.width * pen.scale
    xs, ys = [each[0] for each in points], [each[1] for each in points]
    bounds = int(min(xs) - width), int(min(ys) - width), int(max(xs) + width) + 1, int(max(ys) + width) + 1
    if not (shown := pen.clipped(bounds)):
        return
    part = pen.image if shown == bounds else pen.image.crop(shown)
    points = points if shown == bounds else [(px - shown[0], py - shown[1]) for px, py in points]
    if stroke.width:
        ImageDraw.Draw(part).line(points, pen.colours[stroke.colour], max(1, round(width)), "curve")
    else:
        ImageDraw.Draw(part).polygon(points, pen.colours[stroke.colour])
    if part is not pen.image:
        pen.image.paste(part, shown)


def _paint_backdrop(pen: _Pen, backdrop: Backdrop, area: Area) -> None:
    if backdrop.kind == "wallpaper":
        pen.paste(wallpaper(area[2] - area[0], area[3] - area[1], pen.colours.hue), area)
    elif shown := pen.clipped(area):
        pen.image.paste(pen.image.crop(shown).point(_DIMMED), shown)
