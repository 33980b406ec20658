"""Whether a value fits what a task says of it: a value, some fields of a record, or comparisons like `{above: 3}`."""

import json
import operator
from collections.abc import Callable
from typing import Any


def _has(value: Any, part: Any) -> bool:
    if isinstance(value, str):
        return str(part).casefold() in value.casefold()
    return isinstance(value, list) and any(fits(item, part) for item in value)


def _ordered(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def holds(value: Any, bound: Any) -> bool:
        are_alike = any(isinstance(value, kind) and isinstance(bound, kind) for kind in (str, int | float))
        return are_alike and compare(value, bound)

    return holds


COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "above": _ordered(operator.gt),
    "below": _ordered(operator.lt),
    "at_least": _ordered(operator.ge),
    "at_most": _ordered(operator.le),
    "not": lambda value, other: not fits(value, other),
    "has": _has,
    "in": lambda value, values: isinstance(values, list) and value in values,
    "set": lambda value, items: _are_lists(value, items) and sorted(map(repr, value)) == sorted(map(repr, items)),
    "size": lambda value, size: isinstance(value, list | str) and fits(len(value), size),
}


def _are_lists(*values: Any) -> bool:
    return all(isinstance(value, list) for value in values)


def is_comparison(pattern: Any) -> bool:
    return isinstance(pattern, dict) and bool(pattern) and pattern.keys() <= COMPARISONS.keys()


def fits(value: Any, pattern: Any) -> bool:
    if not isinstance(pattern, dict):
        return bool(value == pattern)
    if isinstance(value, dict) and pattern.keys() <= value.keys():
        return all(fits(value[key], inner) for key, inner in pattern.items())
    return is_comparison(pattern) and all(COMPARISONS[key](value, inner) for key, inner in pattern.items())


def misfit(pattern: Any, example: Any) -> str | None:
    """Why no value like the example could tell anything against a pattern."""
    if example is None:
        return None
    if is_comparison(pattern) and not (isinstance(example, dict) and pattern.keys() <= example.keys()):
        alike = (inner for key, inner in pattern.items() if key in ("above", "below", "at_least", "at_most", "not"))
        return next(filter(None, (misfit(inner, example) for inner in alike)), None)
    if type(pattern) is not type(example) and {type(pattern), type(example)} != {int, float}:
        return f"{shown(pattern)} is another kind of value than {shown(example)}"
    for key in pattern if isinstance(pattern, dict) else ():
        if why := misfit(pattern[key], example[key]) if key in example else f"there is no field {key}":
            return why
    return None


def shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
