"""Checking a form, with its problems put in the form's own words."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from farmdesk.errors import BadInput

Model = TypeVar("Model", bound=BaseModel)
_EMPTY = ("missing", "string_too_short", "too_short")
_MOST_PROBLEMS = 5


def validated(model: type[Model], entered: Mapping[str, Any], captions: Mapping[str, str]) -> Model:
    """Raises `BadInput` with a line for each problem. Lists count from 1."""
    try:
        return model.model_validate(entered)
    except ValidationError as error:
        lines = []
        for problem in error.errors()[:_MOST_PROBLEMS]:
            parts = [str(part + 1) if isinstance(part, int) else part for part in problem["loc"]]
            place = " ".join([*(captions.get(part, part) for part in parts[:1]), *parts[1:]])
            cause = "fill this in" if problem["type"] in _EMPTY else problem["msg"].removeprefix("Value error, ")
            lines.append(f"{place}: {cause}" if place else cause)
        raise BadInput("\n".join(lines)) from None
