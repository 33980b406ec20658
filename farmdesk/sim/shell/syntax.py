"""Reads a command line: quoting, lists, pipes and redirects."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from farmdesk.sim.shell.command import Failure


class Piece(NamedTuple):
    """Part of a word."""

    text: str
    quoted: bool
    is_variable: bool = False


Word = tuple[Piece, ...]


class Redirect(NamedTuple):
    operator: str
    """With the descriptor in front, as in `0<`, `1>>`, `2>&` and `&>`."""
    target: Word


@dataclass(slots=True)
class Simple:
    words: list[Word] = field(default_factory=list)
    redirects: list[Redirect] = field(default_factory=list)


@dataclass(slots=True)
class Pipeline:
    after: str
    """What joins it to the pipeline before: `;`, `&&` or `||`."""
    commands: list[Simple] = field(default_factory=lambda: [Simple()])
    negated: bool = False


_GAP = re.compile(r"(?:[ \t]|\\\n)*(?:#[^\n]*)?")
_OPERATOR = re.compile(r"&&|\|\||[;|\n]|&>|[12]?>[>&]?|<")
_VARIABLE = r"\$(?P<name>\?|[A-Za-z_]\w*|\d)|\$\{(?P<braced>\?|\w+)\}"
_BARE = re.compile(
    rf"""'(?P<single>[^']*)'|"(?P<double>(?:[^"\\]|\\.)*)"|\\(?P<escaped>.)|{_VARIABLE}"""
    r"""|(?P<plain>[^ \t\n'"\\$`;&|<>()]+|\$(?![({])|\\)""",
    re.DOTALL | re.ASCII,
)
_IN_DOUBLE_QUOTES = re.compile(
    rf"""\\(?P<escaped>[$`"\\\n])|{_VARIABLE}|(?P<plain>[^\\$`]+|\$(?![({{])|\\)""", re.DOTALL | re.ASCII
)


def parse(line: str) -> list[Pipeline]:
    pipelines = [Pipeline(";")]
    tokens = _tokens(f"{line}\n")
    for token in tokens:
        pipeline = pipelines[-1]
        command = pipeline.commands[-1]
        is_empty = not command.words and not command.redirects
        if token == (Piece("!", False),) and is_empty and len(pipeline.commands) == 1:
            pipeline.negated = not pipeline.negated
        elif isinstance(token, tuple):
            command.words.append(token)
        elif "<" in token or ">" in token:
            target = next(tokens, "\n")
            if isinstance(target, str):
                raise _unexpected(target)
            command.redirects.append(Redirect({"<": "0", ">": "1"}.get(token[0], "") + token, target))
        elif is_empty:
            if token != "\n":
                raise _unexpected(token)
        elif token == "|":
            pipeline.commands.append(Simple())
        else:
            pipelines.append(Pipeline(token.replace("\n", ";")))
    if pipelines.pop() != Pipeline(";"):
        raise _unexpected("\n")
    return pipelines


def _tokens(line: str) -> Iterator[str | Word]:
    """Operators as text, and words as their pieces."""
    position = 0
    while (gap := _GAP.match(line, position)) and (position := gap.end()) < len(line):
        if operator := _OPERATOR.match(line, position):
            position = operator.end()
            yield operator[0]
            continue
        pieces, end = _pieces(_BARE, line, position)
        if end == position:
            raise _unexpected(line[position])
        position = end
        yield tuple(pieces)


def _pieces(pattern: re.Pattern[str], text: str, position: int) -> tuple[list[Piece], int]:
    """As many pieces as follow each other from `position`, and where they end."""
    pieces: list[Piece] = []
    while match := pattern.match(text, position):
        position = match.end()
        kind = match.lastgroup
        value = match[kind or 0]
        if kind == "double":
            inner, end = _pieces(_IN_DOUBLE_QUOTES, value, 0)
            if end < len(value):
                raise _unexpected(value[end])
            pieces += inner or [Piece("", True)]
        elif (kind, value) != ("escaped", "\n"):
            quoted = pattern is _IN_DOUBLE_QUOTES or kind in ("single", "escaped")
            pieces.append(Piece(value, quoted, kind in ("name", "braced")))
    return pieces, position


def _unexpected(token: str) -> Failure:
    if token in ("'", '"'):
        return Failure("no closing quote")
    if token in ("$", "`", "(", ")", "&"):
        return Failure(f"syntax error: unexpected '{token}'; this shell has no substitutions, subshells or jobs")
    return Failure(f"syntax error: unexpected '{token.strip() or 'end of line'}'")
