"""Turns an element tree into pixels, by stamping cached masks. Needs no display, and runs on any thread."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from farmdesk.sim.art import gradient, picture, wallpaper
from farmdesk.sim.canvas import Area, Canvas, Colour, within
from farmdesk.sim.layout import Art, Box, Glyph, Node, Stroke, Text, Wallpaper
from farmdesk.sim.look import Look, looking
from farmdesk.sim.masks import Mask, icon_mask, line_mask
from farmdesk.sim.palette import Palette, Skin, palette
from farmdesk.sim.typeset import elided, scaled, width_of

ALIGNED = {"left": 0, "centre": 0.5, "right": 1}
# From here on a line's mask takes tens of kilobytes, so fewer are kept.
_LARGE_SCALE = 2


@dataclass(frozen=True, slots=True)
class Drawing:
    """A simulator's `Picture`."""

    root: Node
    dark: bool
    size: tuple[int, int]
    font_scale: float = 1

    def image(self, width: int | None = None) -> Image.Image:
        width = width or self.size[0]
        canvas = Canvas(size := (width, max(1, round(self.size[1] * width / self.size[0]))), self._ground())
        _paint(_Pen(canvas, (0, 0, *size), width / self.root.w, palette(Skin(0), self.dark), self), self.root, 0, 0)
        return canvas.image

    def _ground(self) -> Colour:
        """The colour that is painted first, and mostly over the whole screen."""
        node, skin = self.root, self.root.skin
        while not node.ink and node.children:
            node = node.children[0][2]
            skin = node.skin or skin
        first = next(iter(node.ink), None)
        return palette(skin or Skin(0), self.dark)[first.colour if isinstance(first, Box) else "surface"]


class _Pen(NamedTuple):
    canvas: Canvas
    clip: Area
    scale: float
    colours: Palette
    drawing: Drawing

    def area(self, x: float, y: float, w: float, h: float) -> Area:
        return round(x), round(y), round(x + w * self.scale), round(y + h * self.scale)

    def clipped(self, area: Area) -> Area | None:
        return within(area, self.clip)

    def stamp(self, mask: Mask, x: float, y: float, colour: str) -> None:
        self.canvas.stamp(mask.image, round(x + mask.left), round(y + mask.top), self.colours[colour], self.clip)

    def fill(self, area: Area, radius: int, colour: str) -> None:
        self.canvas.fill(area, radius, self.colours[colour], self.clip)

    def paste(self, image: Image.Image, area: Area, radius: int = 0) -> None:
        self.canvas.paste(image, area, radius, self.clip)


def _paint(pen: _Pen, node: Node, x: float, y: float) -> None:
    """Paint a node whose corner is at a point in pixels."""
    if node.skin:
        pen = pen._replace(colours=palette(node.skin, pen.drawing.dark))
    if node.solid:
        if not (clip := pen.clipped(pen.area(x, y, node.w, node.h))):
            return
        pen = pen._replace(clip=clip)
    for ink in node.ink:
        if isinstance(ink, Wallpaper):
            area = pen.area(x, y, node.w, node.h)
            pen.paste(wallpaper(area[2] - area[0], area[3] - area[1], pen.colours.hue), area)
            continue
        if isinstance(ink, Stroke):
            _paint_stroke(pen, ink, x, y)
            continue
        left, top = x + ink.x * pen.scale, y + ink.y * pen.scale
        if isinstance(ink, Text):
            _paint_text(pen, ink, left, top)
        elif isinstance(ink, Glyph):
            pen.stamp(icon_mask(ink.name, ink.size * pen.scale), left, top, ink.colour)
        elif pen.clipped(area := pen.area(left, top, ink.w, ink.h)):
            _paint_area(pen, ink, area)
    if node.zoom != 1:
        pen = pen._replace(scale=pen.scale * node.zoom)
    for child_x, child_y, child in node.children:
        _paint(pen, child, x + child_x * pen.scale, y + child_y * pen.scale)


def _paint_area(pen: _Pen, ink: Box | Art, area: Area) -> None:
    radius, size = round(ink.radius * pen.scale), (area[2] - area[0], area[3] - area[1])
    if isinstance(ink, Art):
        pen.paste(picture(ink.kind, ink.seed, ink.icon, size, pen.colours.dimmed), area, radius)
    elif ink.fade:
        pen.paste(gradient(size, pen.colours[ink.colour], pen.colours[ink.fade]), area, radius)
    else:
        if ink.outline:
            pen.fill(area, radius, ink.outline)
            line = max(1, round(1.4 * pen.scale))
            area, radius = (area[0] + line, area[1] + line, area[2] - line, area[3] - line), radius - line
        pen.fill(area, radius, ink.colour)


def _paint_text(pen: _Pen, text: Text, x: float, y: float) -> None:
    set_text = _set_small if pen.scale < _LARGE_SCALE else _set_large
    if set_line := set_text(text.text, text.size, text.medium, text.room, pen.scale, pen.drawing.font_scale):
        mask, width = set_line
        x -= width * ALIGNED[text.align]
        pen.stamp(mask, x, y, text.colour)
        if text.struck:
            pen.fill((round(x), round(y), round(x + width), round(y + max(1, pen.scale))), 0, text.colour)


def _set(text: str, size: float, medium: bool, room: float, scale: float, grown: float) -> tuple[Mask, float] | None:
    """A line's mask, and its width in pixels."""
    with looking(Look(font_scale=grown)):
        line = elided(" ".join(text.splitlines()), size, room, medium)
        return (line_mask(line, scaled(size) * scale, medium), width_of(line, size, medium) * scale) if line else None


_set_small, _set_large = lru_cache(4096)(_set), lru_cache(768)(_set)


def _paint_stroke(pen: _Pen, stroke: Stroke, x: float, y: float) -> None:
    points, width = [(x + dx * pen.scale, y + dy * pen.scale) for dx, dy in stroke.points], stroke.width * pen.scale
    xs, ys = [each[0] for each in points], [each[1] for each in points]
    bounds = int(min(xs) - width), int(min(ys) - width), int(max(xs) + width) + 1, int(max(ys) + width) + 1
    if not (shown := pen.clipped(bounds)):
        return
    part = pen.canvas.image if shown == bounds else pen.canvas.image.crop(shown)
    points = points if shown == bounds else [(px - shown[0], py - shown[1]) for px, py in points]
    if stroke.width:
        ImageDraw.Draw(part).line(points, pen.colours[stroke.colour], max(1, round(width)), "curve")
    else:
        ImageDraw.Draw(part).polygon(points, pen.colours[stroke.colour])
    pen.canvas.spoil(shown)
    if part is not pen.canvas.image:
        pen.canvas.image.paste(part, shown)
