"""What `gymnasium.make` may be given."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from farmdesk.errors import BadInput, explain
from farmdesk.tasks.instances import Split

Side = Annotated[int, Field(ge=8, le=4096)]


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    tasks: str | Path = "starter"
    phone: str | None = None
    """None for a simulator of the environment's own."""
    split: Split = "all"
    conditions: dict[str, Any] = {}
    """Those that are given replace each task's own."""
    observe: Literal["both", "pixels", "elements"] = "both"
    size: tuple[Side, Side] = (1080, 2400)
    reward: Literal["training", "mobilegym"] = "training"
    unscored: Literal["raise", "nan"] = "raise"
    judge: str | None = None
    helper: str = "reference"
    """The agent for the `agent` steps of setup and teardown."""
    workspace: Path | None = None
    render_mode: Literal["rgb_array"] | None = None

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            known = ", ".join(cls.model_fields)
            raise BadInput(f"The environment's options are wrong ({explain(error)}); it takes {known}") from None

    @property
    def has_pixels(self) -> bool:
        return self.observe != "elements"

    @property
    def has_elements(self) -> bool:
        return self.observe != "pixels"
