"""Measuring and breaking text."""

from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

from farmdesk_resources import text_font

_MEASURED_AT = 64


@lru_cache(256)
def font(file: Path, pixels: float) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so text falls on the same pixels on every machine.
    return ImageFont.truetype(file, pixels, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(2)
def roboto(medium: bool) -> Path:
    return text_font(medium=medium)


@lru_cache(4096)
def _advance(character: str, medium: bool) -> float:
    return font(roboto(medium), _MEASURED_AT).getlength(character) / _MEASURED_AT


def width_of(text: str, size: float, medium: bool = False) -> float:
    return size * sum(_advance(character, medium) for character in text)


def fitting(text: str, size: float, room: float, medium: bool = False) -> int:
    """How many of the first characters fit."""
    for count, character in enumerate(text):
        room -= size * _advance(character, medium)
        if room < 0:
            return count
    return len(text)


def elided(text: str, size: float, room: float, medium: bool = False) -> str:
    if fitting(text, size, room, medium) == len(text):
        return text
    return text[: fitting(text, size, room - size * 0.7, medium)].rstrip() + "…"


@lru_cache(2048)
def wrapped(text: str, size: float, room: float) -> tuple[str, ...]:
    lines = []
    while (count := max(1, fitting(text, size, room))) < len(text):
        space = text.rfind(" ", 1, count + 1)
        lines.append(text[: space if space > 0 else count])
        text = text[len(lines[-1]) :].lstrip()
    return (*lines, text)
