"""From a screen to what a Gymnasium agent observes."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from PIL import Image

from farmdesk.gym.options import Options
from farmdesk.gym.text import Unicode
from farmdesk.screen import Element, Picture, Screen

LONGEST_TEXT = 8192
LONGEST_ELEMENTS = 65536
LONGEST_PACKAGE = 256

Observation = dict[str, Any]


def observation_space(options: Options) -> spaces.Dict:
    parts: dict[str, spaces.Space[Any]] = {"instruction": Unicode(LONGEST_TEXT), "message": Unicode(LONGEST_TEXT)}
    if options.has_elements:
        parts |= {"elements": Unicode(LONGEST_ELEMENTS), "package": Unicode(LONGEST_PACKAGE)}
    if options.has_pixels:
        parts["pixels"] = spaces.Box(0, 255, (*options.size[::-1], 3), np.uint8)
    return spaces.Dict(parts)


def observation_of(instruction: str, screen: Screen, options: Options) -> Observation:
    seen: Observation = {"instruction": instruction[:LONGEST_TEXT], "message": screen.message[:LONGEST_TEXT]}
    if options.has_elements:
        seen |= {"elements": _as_json(screen.elements), "package": screen.package[:LONGEST_PACKAGE]}
    if options.has_pixels:
        seen["pixels"] = pixels_of(screen.picture, options.size)
    return seen


def pixels_of(picture: Picture | None, size: tuple[int, int]) -> NDArray[np.uint8]:
    """A screen of another shape is stretched, so that points stay true. Black if there is no picture."""
    image = picture.image(size[0]) if picture else Image.new("RGB", size)
    return np.array(image if image.size == size else image.resize(size, Image.Resampling.BILINEAR))


def _as_json(elements: Sequence[Element]) -> str:
    """An element for which there is no room is left out, so that it is always JSON."""
    kept, room = [], LONGEST_ELEMENTS - 1
    for element in elements:
        if len(entry := json.dumps(element.to_json(), ensure_ascii=False, separators=(",", ":"))) < room:
            kept.append(entry)
            room -= len(entry) + 1
    return f"[{','.join(kept)}]"
