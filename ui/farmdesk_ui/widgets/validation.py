"""Checking a form, with its problems put in the form's own words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from farmdesk.errors import BadInput

Model = TypeVar("Model", bound=BaseModel)
GAP = "fill this in"
_CAUSES = dict.fromkeys(("missing", "string_too_short", "too_short"), GAP) | {"extra_forbidden": "unknown key"}
_MOST_PROBLEMS = 5


@dataclass(frozen=True, slots=True)
class Problem:
    location: tuple[int | str, ...]
    cause: str

    @property
    def is_gap(self) -> bool:
        """Whether something is merely not filled in yet."""
        return self.cause == GAP

    def told(self, captions: Mapping[str, str]) -> str:
        """With its place. Lists count from 1."""
        parts = [str(part + 1) if isinstance(part, int) else part for part in self.location if part != "[key]"]
        place = " ".join([*(captions.get(part, part) for part in parts[:1]), *parts[1:]])
        return f"{place}: {self.cause}" if place else self.cause


def problems_of(error: ValidationError) -> list[Problem]:
    return [
        Problem(each["loc"], _CAUSES.get(each["type"], each["msg"].removeprefix("Value error, ")))
        for each in error.errors()
        # A list whose items are refused is reported as too short as well.
        if not (each["type"] == "too_short" and each["input"])
    ]


def validated(model: type[Model], entered: Mapping[str, Any], captions: Mapping[str, str]) -> Model:
    """Raises `BadInput` with a line for each problem."""
    try:
        return model.model_validate(entered)
    except ValidationError as error:
        raise BadInput("\n".join(each.told(captions) for each in problems_of(error)[:_MOST_PROBLEMS])) from None
