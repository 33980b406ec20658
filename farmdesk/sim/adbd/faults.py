"""Faults by name, as `sim serve --fault` takes them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any

from farmdesk.errors import BadInput
from farmdesk.sim.shell.faults import Faults

__all__ = ["Faults", "parse_faults"]

_KINDS: dict[object, tuple[str, str, Callable[[str], Any]]] = {
    bool: ("no value, true or false", "|true|false", lambda text: text != "false"),
    float: ("a number, 0 or more", r"\d{1,6}(\.\d+)?|\.\d+", float),
    int: ("a whole number, 0 or more", r"\d{1,15}", int),
    int | None: ("a whole number, 1 or more", r"[1-9]\d{0,5}", int),
    str: ("a text", r".+", str),
    str | None: ("a text", r".+", str),
    tuple[int, int] | None: (
        "a size such as 540x960",
        r"[1-9]\d{0,4}x[1-9]\d{0,4}",
        lambda text: tuple(map(int, text.split("x"))),
    ),
}


def parse_faults(texts: Iterable[str]) -> Faults:
    """Each is `NAME` or `NAME=VALUE`, where a name may have dashes for its underscores."""
    types = {field.name: field.type for field in fields(Faults) if field.init}
    values = {}
    for text in texts:
        given, _, value = text.partition("=")
        if (name := given.replace("-", "_")) not in types:
            raise BadInput(f"There is no fault {given!r}; use one of {', '.join(types)}")
        wanted, pattern, convert = _KINDS[types[name]]
        if not re.fullmatch(pattern, value):
            raise BadInput(f"The fault {name} cannot be {value!r}; give it {wanted}, as in --fault {name}=VALUE")
        values[name] = convert(value)
    return Faults(**values)
