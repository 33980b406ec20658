"""Material colour roles, derived from one hue, and an app's own colours in their place."""

from colorsys import hls_to_rgb
from functools import lru_cache
from typing import NamedTuple

from PIL import ImageColor

# Lightness and saturation in the light theme, then in the dark one.
_TONES = {
    "primary": ((0.38, 0.62), (0.79, 0.72)),
    "on_primary": ((1.0, 0.0), (0.17, 0.65)),
    "tonal": ((0.89, 0.78), (0.28, 0.42)),
    "on_tonal": ((0.14, 0.70), (0.90, 0.80)),
    "surface": ((0.985, 0.50), (0.075, 0.12)),
    "card": ((0.945, 0.34), (0.135, 0.12)),
    "raised": ((0.915, 0.26), (0.19, 0.10)),
    "ink": ((0.11, 0.08), (0.91, 0.10)),
    "muted": ((0.32, 0.06), (0.76, 0.08)),
    "outline": ((0.50, 0.04), (0.57, 0.04)),
    "faint": ((0.79, 0.10), (0.30, 0.06)),
}
_FIXED = {"danger": ("#c5221f", "#f28b82"), "good": ("#137333", "#81c995"), "warning": ("#b06000", "#fdd663")}
DIMMED = [round(level * 0.62) for level in range(256)]


class Skin(NamedTuple):
    hue: int
    tones: tuple[tuple[str, tuple[str, str]], ...] = ()
    """Roles of its own or replaced ones, each with its colour in the light theme and in the dark."""
    always_dark: bool = False
    dimmed: bool = False
    """For what lies behind a dialog."""


class Palette(dict[str, tuple[int, ...]]):
    """From a role or `#rrggbb` to red, green and blue."""

    def __init__(self, skin: Skin, dark: bool) -> None:
        self.hue, self.dark, self.dimmed = skin.hue, dark or skin.always_dark, skin.dimmed
        self._given = _FIXED | dict(skin.tones)

    def __missing__(self, colour: str) -> tuple[int, ...]:
        if colour in self._given or colour.startswith("#"):
            found: tuple[int, ...] = ImageColor.getrgb(
                self._given[colour][self.dark] if colour in self._given else colour
            )
        else:
            lightness, saturation = _TONES[colour][self.dark]
            found = tuple(round(255 * part) for part in hls_to_rgb(self.hue / 360, lightness, saturation))
        return self.setdefault(colour, tuple(DIMMED[part] for part in found) if self.dimmed else found)


palette = lru_cache(256)(Palette)
