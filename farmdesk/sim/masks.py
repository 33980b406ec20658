"""The shapes that the painter stamps: lines of text, icons and corners, as masks."""

import json
from functools import cache, lru_cache
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from farmdesk.sim.typeset import advances, face_of, font
from farmdesk_resources import icon_names

# Small text is drawn this large and then reduced, because hinting at a tile's size would change its width.
_MASTER_PIXELS = 30


class Mask(NamedTuple):
    image: Image.Image
    left: float
    top: float
    """From the point at which it is stamped."""


def line_mask(line: str, pixels: float, medium: bool) -> Mask:
    """Its point is its left end, halfway up. It is put together from letters, which is ten times quicker."""
    master = max(pixels, _MASTER_PIXELS)
    widths, x, placed = advances(medium), 0.0, []
    for character in line:
        levels, left, top, right, bottom = _letter(character, master, medium)
        placed.append((levels, (pen := round(x)) + left, top, pen + right, bottom))
        x += widths[character] * master
    _, lefts, tops, rights, bottoms = zip(*placed, strict=True)
    left, top = min(lefts), min(tops)
    image = Image.new("L", (max(rights) - left, max(bottoms) - top))
    paste = image.im.paste
    for levels, x1, y1, x2, y2 in placed:
        paste(255, (x1 - left, y1 - top, x2 - left, y2 - top), levels)
    return _reduced(Mask(image, left, top + master * 0.35), pixels / master)


@lru_cache(16384)
def _letter(character: str, pixels: float, medium: bool) -> tuple[Any, int, int, int, int]:
    """Its core image, and its bounds from the start of its baseline."""
    face, character = font(face_of(character, medium), pixels), " " if character.isspace() else character
    left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
    image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), character, fill=255, font=face, anchor="ls")
    return image.im, left, top, left + image.width, top + image.height


@lru_cache(512)
def icon_mask(name: str, size: float) -> Mask:
    """Its point is its centre."""
    pixels = round(max(size, _MASTER_PIXELS * 2))
    image = Image.new("L", (pixels, pixels))
    ImageDraw.Draw(image).text((pixels / 2, pixels / 2), icons()[name], 255, font("icons", pixels), "mm")
    inked = image.getbbox() or (0, 0, 1, 1)
    return _reduced(Mask(image.crop(inked), inked[0] - pixels / 2, inked[1] - pixels / 2), size / pixels)


@cache
def icons() -> dict[str, str]:
    return {name: chr(int(code, 16)) for name, code in json.loads(icon_names().read_bytes()).items()}


@lru_cache(256)
def corner_masks(radius: int, outside: bool = False) -> tuple[Image.Image, ...]:
    """Top left, top right, bottom left and bottom right."""
    disc = Image.new("L", (radius * 8, radius * 8), 255 * outside)
    ImageDraw.Draw(disc).ellipse((0, 0, radius * 8 - 1, radius * 8 - 1), fill=255 * (not outside))
    disc = disc.reduce(4)
    return tuple(disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius))


def _reduced(mask: Mask, factor: float) -> Mask:
    if factor == 1:
        return mask
    size = max(1, round(mask.image.width * factor)), max(1, round(mask.image.height * factor))
    return Mask(mask.image.resize(size, Image.Resampling.HAMMING), mask.left * factor, mask.top * factor)
