"""Material colour roles, derived from one hue."""

from colorsys import hls_to_rgb
from functools import lru_cache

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


@lru_cache(2048)
def rgb(colour: str, hue: int, dark: bool) -> tuple[int, ...]:
    if colour.startswith("#"):
        return ImageColor.getrgb(colour)
    lightness, saturation = _TONES[colour][dark]
    return tuple(round(255 * part) for part in hls_to_rgb(hue / 360, lightness, saturation))
