"""What a user says that a judge is. Light to import, as the desk builds its form from it."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

SETTINGS = {
    "vlm": ("model", "frames", "max_pixels", "prompt"),
    "spa-bench": ("model", "frames", "max_pixels", "prompt", "ocr"),
    "vote": ("members",),
    "key-text": ("ocr",),
    "state": (),
    "own": ("model", "frames", "max_pixels", "prompt"),
}
"""Of each built-in kind."""
PLUGIN_SETTINGS = ("model", "options")
READY_MADE = ("key-text", "state")
"""The kinds that need no set-up, and so are judges by those names."""
OWN = "own"
"""The kind that is the agent's own verdict. `own:MODEL` is such a judge, with no set-up."""
MOST_FRAMES = 100
LEAST_PIXELS, MOST_PIXELS = 10_000, 20_000_000


def settings_of(kind: str) -> tuple[str, ...]:
    return SETTINGS.get(kind, PLUGIN_SETTINGS)


def _pairs(options: Any) -> Any:
    """Users type options as a list of KEY=VALUE."""
    if not isinstance(options, list):
        return options
    if malformed := [line for line in options if line.strip() and "=" not in line]:
        raise ValueError(f"{malformed[0]!r} is not KEY=VALUE")
    return {key.strip(): value.strip() for key, value in (line.split("=", 1) for line in options if line.strip())}


class Definition(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: str = "vlm"
    model: str = ""
    frames: Annotated[int, Field(ge=0, le=MOST_FRAMES)] = 8
    """The most screenshots sent besides the first and the last."""
    max_pixels: Annotated[int, Field(ge=LEAST_PIXELS, le=MOST_PIXELS)] = 640_000
    """Of each. The model's own limit holds as well."""
    prompt: Annotated[str, Field(max_length=50_000)] = ""
    """Replaces the built-in guidance. The rules of evidence and the form of the reply are always added."""
    ocr: bool = False
    """Read the pixels even of a screen that has elements."""
    members: tuple[str, ...] = ()
    options: Annotated[dict[str, str], BeforeValidator(_pairs)] = {}

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        own = settings_of(self.kind)
        if foreign := sorted(self.model_dump(exclude_defaults=True).keys() - {"kind", *own}):
            raise ValueError(
                f"the kind {self.kind} has no {' or '.join(foreign)}; it takes {', '.join(own) or 'nothing'}"
            )
        if self.kind in SETTINGS and "model" in own and not self.model:
            raise ValueError(f"the kind {self.kind} needs a model; name one, or add one first")
        if self.kind == "vote" and len(self.members) < 2:
            raise ValueError("a vote needs members; name two or more judges")
        return self
