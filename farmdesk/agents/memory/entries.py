"""What a memory holds."""

import json
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from farmdesk.errors import BadInput, explain
from farmdesk.tasks.parts import Move, Name, Part, Selector, Target
from farmdesk.tasks.placeholders import fill_text, names_in

LONGEST_TEXT = 1500
MOST_STEPS = 30


def _plain(text: str) -> str:
    text = " ".join(text.split())
    if any(character < " " or "\ud800" <= character <= "\udfff" for character in text):
        raise ValueError("it holds a control character")
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"it has {len(text)} characters, and {LONGEST_TEXT} is the most")
    return text


Line = Annotated[str, AfterValidator(_plain)]
Coordinate = Annotated[int, Field(ge=0, le=20_000)] | Annotated[str, Field(pattern=r"^\{\{[A-Za-z_]\w*\}\}$")]
"""A number is in the phone's pixels, as Mobile-Agent-E writes it. An argument runs from 0 to 1000, like any point."""
State = Literal["active", "disabled", "retired", "rejected", "deleted"]
"""Only an active entry is offered. An operator disables or deletes, failures retire, and a trial rejects."""
Mark = Literal["pin", "unpin", "disable", "enable", "delete"]


class Landmarks(Part):
    """How a screen is known. With neither field, any screen will do."""

    app: str = ""
    """The package in front."""
    shows: tuple[Target, ...] = ()

    def __str__(self) -> str:
        shown = self.shows and f"the screen shows {', '.join(map(label, self.shows))}"
        return " and ".join(filter(None, (self.app and f"{self.app} is in front", shown or "")))


class ShortcutStep(Move):
    """A task's move, or a touch at a point. Its texts may hold `{{argument}}`."""

    KINDS = ("tap", "long_press", "type", "press", "open_app", "action", "see", "tap_at", "swipe")  # type: ignore[assignment]

    tap_at: tuple[Coordinate, Coordinate] | None = None
    swipe: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    app: str = ""
    """The package that must be in front."""
    scrolls: bool = False
    """Whether the list may be scrolled to find the element."""

    @property
    def selector(self) -> Selector | None:
        return self.tap or self.long_press or self.see

    @model_validator(mode="after")
    def _is_one_plain_move(self) -> Self:
        if self.do or self.for_each:
            raise ValueError("a shortcut's step takes no do or for_each")
        if self.action and self.action["type"] in ("complete", "abort", "ask", "answer"):
            raise ValueError(f"only the agent may {self.action['type']}")
        return self

    def __str__(self) -> str:
        if self.selector:
            return f"{f'turn {self.turn}' if self.turn else self.kind.replace('_', ' ')} {label(self.selector)}"
        value = getattr(self, self.kind)
        if isinstance(value, dict | tuple):
            parts = value.values() if isinstance(value, dict) else (self.kind.replace("_", " "), *value)
            return " ".join(map(str, parts))
        return f"{self.kind.replace('_', ' ')} {json.dumps(value, ensure_ascii=False) if self.type else value}"


class Shortcut(Part):
    name: Annotated[str, Field(pattern=r"^\w[\w .-]*$", max_length=100), AfterValidator(str.strip)]
    arguments: tuple[Name, ...] = ()
    description: Line = ""
    precondition: Line = ""
    """In words, which only a model can check."""
    requires: Landmarks | None = None
    """Checked against the screen's elements. Without it, a model is always asked."""
    steps: Annotated[tuple[ShortcutStep, ...], Field(min_length=1, max_length=MOST_STEPS)]
    ends: Landmarks | None = None
    """What the screen shows once it has worked."""

    @property
    def needs_model(self) -> bool:
        return self.requires is None or bool(self.precondition)

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.arguments)})"

    @property
    def condition(self) -> str:
        return "; ".join(filter(None, (self.precondition, str(self.requires or ""))))

    @cached_property
    def essence(self) -> str:
        """The same for two that do the same, whatever they and their arguments are called."""
        steps = json.dumps([step.to_json() | {"scrolls": None} for step in self.steps], sort_keys=True)
        return fill_text(steps, {name: f"<{place}>" for place, name in enumerate(dict.fromkeys(names_in(steps)))})

    @model_validator(mode="after")
    def _declares_its_arguments(self) -> Self:
        if len(set(self.arguments)) < len(self.arguments):
            raise ValueError("an argument is named twice")
        played = self.model_dump(mode="json", include={"steps", "requires", "ends"})
        if unknown := sorted(set(names_in(played)) - set(self.arguments)):
            raise ValueError(f"{{{{{unknown[0]}}}}} is not one of its arguments")
        try:
            fill_text(json.dumps(played), dict.fromkeys(self.arguments, ""))
        except BadInput:
            raise ValueError("an argument is plain text, so it has no fields") from None
        return self


class Origin(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: Literal["written", "imported", "learnt", "mined"] = "written"
    file: str = ""
    run: str = ""
    episode: int | None = None
    task_id: str = ""
    seed: int | None = None

    def __str__(self) -> str:
        source = f"episode {self.episode} of {self.run}" if self.run else self.file
        if self.kind == "written":
            return "Written by an operator" + f", after {source}" * bool(source)
        return f"{self.kind.capitalize()} from {source}"


class Record(BaseModel):
    """A shortcut's plays, or the scored episodes whose prompts held a tip. It starts again when the entry changes."""

    worked: int = 0
    failed: int = 0
    declined: int = 0
    """Times that a shortcut was called and did not start."""
    streak: int = 0
    """Failures since it last worked."""
    last_failure: str = ""


class Entry(BaseModel):
    """A tip or a shortcut, as one version of its memory has it."""

    model_config = ConfigDict(frozen=True)

    id: int = 0
    version: int = 0
    """The one that last changed it."""
    tip: Line = ""
    shortcut: Shortcut | None = None
    state: State = "active"
    pinned: bool = False
    origin: Origin = Origin()
    tried: bool = False
    """The shortcut has passed its trial on a simulator."""
    why: str = ""
    """What was last done to it, and for what reason."""

    @property
    def title(self) -> str:
        return self.shortcut.signature if self.shortcut else self.tip

    @property
    def line(self) -> str:
        """As a prompt has it."""
        if not (shortcut := self.shortcut):
            return f"[{self.id}] {self.tip}"
        needs = f" Needs: {shortcut.condition}" if shortcut.condition else ""
        return f"- {shortcut.signature}: {shortcut.description}{needs}"

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if bool(self.tip) == bool(self.shortcut):
            raise ValueError("give either a tip's text or a shortcut")
        return self


class Use(BaseModel):
    """How an entry fared once."""

    entry: Entry
    result: Literal["worked", "failed", "misused", "declined"]
    """`misused` is a failure that a wrong argument would explain."""
    detail: str = ""


def label(selector: Selector) -> str:
    words = selector.text or selector.detail or selector.has
    return f'"{words}"' if words else f"#{selector.id}" if selector.id else f"a {selector.role}"


def parse_shortcut(data: Any) -> Shortcut:
    try:
        return Shortcut.model_validate(data)
    except ValidationError as error:
        raise BadInput(f"The shortcut is wrong ({explain(error)}); correct it") from None


def new_tip(text: str, origin: Origin) -> Entry:
    if not text.strip():
        raise BadInput("The tip is empty; write what an agent should know")
    try:
        return Entry(tip=text, origin=origin)
    except ValidationError as error:
        raise BadInput(f"The tip is wrong ({explain(error).removeprefix('tip: ')}); correct it") from None
