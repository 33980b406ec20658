"""An episode as a model is shown it: some of its screenshots with the touches drawn, and all of its actions."""

import json
from collections.abc import Sequence
from math import sqrt
from typing import Any

from PIL import Image, ImageDraw

from farmdesk.actions import FIELDS, SCALE, Action
from farmdesk.errors import FarmDeskError
from farmdesk.judges.evidence import Evidence
from farmdesk.models.chat import image_part, text_part

LONGEST_QUOTE = 4000
_MARK = (230, 0, 40)


def storyboard(evidence: Evidence, span: range, frames: int, max_pixels: int) -> list[dict[str, Any]]:
    """Blocks. `span` counts from 0, and the model is told numbers that count from 1."""
    pictures = {index: picture for index in span if (picture := evidence.screens[index].picture)}
    if not pictures:
        raise FarmDeskError("The episode has no screenshots for a model to judge; play it again with this judge")
    if lacking := {span[0], span[-1]} - pictures.keys():
        raise FarmDeskError(f"Screen {min(lacking) + 1} has no screenshot; play the episode again, or label it")
    shown = {span[0], span[-1], *spread(list(pictures)[1:-1], frames)}
    parts, lines = [], []
    for index in span:
        action = evidence.actions[index] if index < len(evidence.actions) else None
        place = ", the first" if index == span[0] else ", the last" if index == span[-1] else ""
        lines.append(f"Screen {index + 1}{place}{':' if index in shown else ' is not shown.'}")
        if index in shown:
            image = _marked(_fitted(pictures[index].image(), max_pixels), action if index < span[-1] else None)
            parts += [text_part("\n".join(lines)), image_part(image)]
            lines = []
        if action:
            lines.append(f"On screen {index + 1} the agent {_told(action)}")
    return [*parts, text_part("\n".join([*lines, "That is the end of the evidence."]))]


def spread(between: Sequence[int], budget: int) -> list[int]:
    """Half of the budget goes to the latest, where results show, and the rest evenly to those before."""
    if len(between) <= budget:
        return list(between)
    evenly = budget // 2
    earlier = len(between) - (budget - evenly)
    return [*(between[(2 * n + 1) * earlier // (2 * evenly)] for n in range(evenly)), *between[earlier:]]


def fenced(text: str) -> str:
    """On one line and without tags of its own, so that it cannot pass for a part of the prompt."""
    quoted = json.dumps(text[:LONGEST_QUOTE], ensure_ascii=False).replace("<", "\\u003c").replace(">", "\\u003e")
    one_line = " ".join(quoted.splitlines())
    return f"<untrusted>{one_line}</untrusted>" + (" (cut short)" if len(text) > LONGEST_QUOTE else "")


def _told(action: Action) -> str:
    if action.ends_episode:
        # Whether it says that it succeeded is no evidence, and would sway the model.
        return "stopped."
    verbs = {"type": "typed", "open_app": "opened the app", "answer": "claimed as its answer", "ask": "asked the user"}
    return f"{verbs[action.type]} {fenced(action.text or action.app)}" if action.type in verbs else f"did: {action}"


def _fitted(image: Image.Image, max_pixels: int) -> Image.Image:
    """Always a copy, as a picture may hand out the image that it keeps."""
    scale = min(1, sqrt(max_pixels / (image.width * image.height)))
    size = max(1, int(image.width * scale)), max(1, int(image.height * scale))
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def _marked(image: Image.Image, action: Action | None) -> Image.Image:
    """A ring, which leaves in sight what was touched."""
    if action and "x" in FIELDS[action.type]:
        draw, unit = ImageDraw.Draw(image), max(1, min(image.size) // 150)
        start, end = (
            (x * image.width / SCALE, y * image.height / SCALE)
            for x, y in ((action.x, action.y), (action.x2, action.y2))
        )
        draw.circle(start, 9 * unit, outline=_MARK, width=unit)
        if "x2" in FIELDS[action.type]:
            draw.line([start, end], _MARK, unit)
    return image
