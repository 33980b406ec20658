"""Measuring and breaking text. Roboto has the Latin, Greek and Cyrillic letters, and Noto Sans CJK the rest."""

from functools import cache, lru_cache

from PIL import ImageFont

from farmdesk.sim.look import cached, current_look
from farmdesk_resources import SIMPLIFIED_CHINESE, cjk_font, icon_font, text_font

_MEASURED_AT = 64
_UNSCALED_FROM, _FULLY_SCALED_TO = 28, 12
_NEVER_BEGINS_A_LINE = "，。、：；！？）》」”,.:;!?)"
_FILES = {"regular": text_font, "medium": lambda: text_font(medium=True), "cjk": cjk_font, "icons": icon_font}


@lru_cache(32)
def font(face: str, pixels: float) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so text falls on the same pixels on every machine.
    index = SIMPLIFIED_CHINESE if face == "cjk" else 0
    return ImageFont.truetype(_FILES[face](), pixels, index, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(16384)
def has_glyph(face: str, character: str) -> bool:
    return character.isspace() or _outline(face, character) != _outline(face, "\U0010fffe")


def _outline(face: str, character: str) -> bytes:
    return bytes(font(face, 20).getmask(character))


def face_of(character: str, medium: bool) -> str:
    roboto = "medium" if medium else "regular"
    return roboto if character.isascii() or has_glyph(roboto, character) else "cjk"


class _Advances(dict[str, float]):
    def __init__(self, medium: bool) -> None:
        self._medium = medium

    def __missing__(self, character: str) -> float:
        face = font(face_of(character, self._medium), _MEASURED_AT)
        return self.setdefault(character, face.getlength(character.replace("\n", " ")) / _MEASURED_AT)


@cache
def advances(medium: bool) -> dict[str, float]:
    """By character, for text of size 1."""
    return _Advances(medium)


def scaled(size: float, font_scale: float | None = None) -> float:
    """The size at which text is shown. As on Android 14, the larger it is, the less it grows."""
    font_scale = font_scale or current_look().font_scale
    if font_scale == 1:
        return size
    share = min(max((_UNSCALED_FROM - size) / (_UNSCALED_FROM - _FULLY_SCALED_TO), 0), 1)
    return size * (1 + (font_scale - 1) * share)


def width_of(text: str, size: float, medium: bool = False) -> float:
    return scaled(size) * sum(map(advances(medium).__getitem__, text))


def fitting(text: str, size: float, room: float, medium: bool = False) -> int:
    """How many of the first characters fit."""
    left, widths = room / scaled(size) + 1e-6, advances(medium)
    for count, character in enumerate(text):
        left -= widths[character]
        if left < 0:
            return count
    return len(text)


def elided(text: str, size: float, room: float, medium: bool = False) -> str:
    if fitting(text, size, room, medium) == len(text):
        return text
    return text[: fitting(text, size, room - width_of("…", size, medium), medium)].rstrip() + "…"


@cached(4096)
def wrapped(text: str, size: float, room: float, medium: bool = False) -> tuple[str, ...]:
    lines = []
    for rest in text.split("\n"):
        while (count := max(1, fitting(rest, size, room, medium))) < len(rest):
            end = next((end for end in range(count, 0, -1) if _may_break(rest[end - 1], rest[end])), count)
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return tuple(lines)


def _may_break(before: str, after: str) -> bool:
    return after == " " or (max(before, after) >= "\u2e80" and after not in _NEVER_BEGINS_A_LINE)
