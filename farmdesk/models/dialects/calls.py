"""Calls in the style of Python, such as `click(point='1 2')`. Models leave quotes unescaped, which `ast` refuses."""

import json
import re
from typing import Any, NamedTuple

from farmdesk.models.dialects.values import Arguments, Unreadable

_NAME = re.compile(r"\W*+(\w++)\(")
_CLOSE = re.compile(r"[\s,]*+(?:\)|\Z)")
_KEYWORD = re.compile(r"[\s,]*+(\w++)\s*+=\s*+")
_BARE = re.compile(r"\[[^\[\]]*+\]|\([^()]*+\)|[\w.-]++")
_QUOTE_OR_ESCAPE = re.compile(r"\\.|['\"]", re.DOTALL)
_AFTER_VALUE = re.compile(r"\s*+(?:,\s*+\w++\s*+=|\Z|,?\s*+\)(?=\s*+(?:[<`]|\w++\(|\Z)))")
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})++|\\[nrt'\"\\]")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}


class Call(NamedTuple):
    name: str
    arguments: Arguments

    def text(self, quote: str) -> str:
        def written(value: Any) -> str:
            if not isinstance(value, str):
                return json.dumps(value, separators=(",", ":"))
            return quote + value.replace("\\", "\\\\").replace(quote, f"\\{quote}").replace("\n", "\\n") + quote

        return f"{self.name}({', '.join(f'{name}={written(value)}' for name, value in self.arguments.items())})"


def call_at(text: str, position: int) -> tuple[Call, int]:
    """The call and where it ends. Every value is given as text."""
    if not (opening := _NAME.match(text, position)):
        raise Unreadable("it holds no action")
    arguments, position = {}, opening.end()
    while not (closing := _CLOSE.match(text, position)):
        if not (keyword := _KEYWORD.match(text, position)):
            raise Unreadable(f"the arguments of {opening[1]} are not written as name=value")
        arguments[keyword[1]], position = _value_at(text, keyword.end())
    return Call(opening[1], arguments), closing.end()


def _value_at(text: str, start: int) -> tuple[str, int]:
    if bare := _BARE.match(text, start):
        return bare[0], bare.end()
    if (quote := text[start : start + 1]) not in ("'", '"'):
        raise Unreadable("an argument has no value")
    quotes = (mark for mark in _QUOTE_OR_ESCAPE.finditer(text, start + 1) if mark[0] == quote)
    for inner, mark in enumerate(quotes):
        # Once a quote has gone unescaped, `")` with more words behind it belongs to the text: say("hi") twice.
        if _AFTER_VALUE.match(text, mark.end()) or (not inner and _CLOSE.match(text, mark.end())):
            return _ESCAPE.sub(_unescaped, text[start + 1 : mark.start()]), mark.end()
    raise Unreadable("a quoted value never ends")


def _unescaped(escape: re.Match[str]) -> str:
    letter = escape[0][1]
    return str(json.loads(f'"{escape[0]}"')) if letter == "u" else _ESCAPED.get(letter, letter)
