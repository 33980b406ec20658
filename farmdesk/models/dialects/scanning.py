"""Finding the actions in a reply's text, in linear time. Nothing is evaluated."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from farmdesk.models.dialects.values import Unreadable

T = TypeVar("T")

# A false start may read to the end of the text, so only a bound on them keeps the time linear.
_MOST_FALSE_STARTS = 20
_MARKUP = re.compile(r"</?(?:think|thinking|answer|tool_call|conclusion)>|```[a-z]*+|<\|im_end\|>|\[EOS\]")
_BETWEEN_ACTIONS = re.compile(r"[\s,;]*+")
_OBJECT = re.compile(r'\{\s*+"')
_DECODER = json.JSONDecoder(strict=False)


def last_actions(text: str, start: re.Pattern[str], read: Callable[[str, int], tuple[T, int]]) -> tuple[str, list[T]]:
    """The last actions that stand together, and the words before them. Earlier ones were only thought about.

    `read` takes the text and where `start` matched, and gives a value and where that ends.
    """
    found: list[T] = []
    problem, false_starts, began, position = "it holds no action", 0, 0, 0
    while false_starts <= _MOST_FALSE_STARTS and (match := start.search(text, position)):
        try:
            value, end = read(text, match.start())
        except Unreadable as error:
            found, problem, position, false_starts = [], str(error), match.end(), false_starts + 1
            continue
        gap = text[position : match.start()]
        if not found or "</think>" in gap or not _BETWEEN_ACTIONS.fullmatch(plain(gap)):
            found, began = [], match.start()
        found.append(value)
        position = end
    if not found:
        raise Unreadable(problem)
    if plain(text[position:].partition("</think>")[2]):
        raise Unreadable("no action follows the thinking")
    return plain(text[:began]), found


def last_objects(text: str) -> tuple[str, list[dict[str, Any]]]:
    return last_actions(text, _OBJECT, json_at)


def json_at(text: str, position: int) -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(text, position)
    except ValueError as error:
        raise Unreadable(f"its JSON is broken ({error})") from None


def json_object(value: object) -> dict[str, Any]:
    """An object, which may have come as JSON text."""
    value = json_at(value.strip(), 0)[0] if isinstance(value, str) else value
    if not isinstance(value, dict):
        raise Unreadable(f"{value!r} is not a JSON object")
    return value


def plain(text: str) -> str:
    """Without tags and code fences, paired or not."""
    return _MARKUP.sub("", text).strip()
