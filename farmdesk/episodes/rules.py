"""What an operator has told the guard."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

App = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class GuardRules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    wait_s: Annotated[float, Field(ge=0, le=3600)] = 60
    """For an approval, or for the answer to an `ask`."""
    allowed: Annotated[tuple[App, ...], Field(max_length=500)] = ()
    """By name or package. If there are any, every other app is barred."""
    barred: Annotated[tuple[App, ...], Field(max_length=500)] = ()
