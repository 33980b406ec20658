"""The task format. docs/tasks.md describes it for authors."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    field_validator,
    model_validator,
)

from farmdesk.actions import parse_action
from farmdesk.errors import BadInput
from farmdesk.tasks.placeholders import names_in, quoted_in_shell

Difficulty = Literal["L1", "L2", "L3", "L4"]
STEP_BUDGETS: dict[Difficulty, int] = {"L1": 15, "L2": 30, "L3": 45, "L4": 60}


def _checked_command(command: str) -> str:
    if quoted_in_shell(command):
        raise ValueError("a parameter stands within quotes; remove them, as FarmDesk quotes the value itself")
    return command


Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Command = Annotated[Words, AfterValidator(_checked_command)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    def to_json(self) -> dict[str, Any]:
        """As written in a file: only what differs from the defaults."""
        return self.model_dump(mode="json", exclude_defaults=True)


class OneOf(Part):
    """A part that is written with exactly one of several keys."""

    KINDS: ClassVar[tuple[str, ...]]

    @property
    def kind(self) -> str:
        return next(kind for kind in self.KINDS if getattr(self, kind) is not None)

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in self.KINDS) != 1:
            raise ValueError(f"give exactly one of {', '.join(self.KINDS)}")
        return self


class Selector(Part):
    """Finds an element by every field given. Plain text is short for `{text: ...}`."""

    text: str | None = None
    id: str | None = None
    role: str | None = None
    detail: str | None = None
    checked: bool | None = None

    @model_validator(mode="after")
    def _selects_something(self) -> Self:
        if self.text is None and self.id is None and self.role is None and self.detail is None:
            raise ValueError("give at least one of text, id, role, detail")
        return self

    def __str__(self) -> str:
        return ", ".join(f"{key} {value!r}" for key, value in self.to_json().items())


Target = Annotated[Selector, BeforeValidator(lambda value: {"text": value} if isinstance(value, str) else value)]


class Move(OneOf):
    """One thing done through the screen. `tap` and `long_press` scroll until their element shows."""

    KINDS = ("tap", "long_press", "type", "press", "open_app", "action")

    tap: Target | None = None
    long_press: Target | None = None
    type: str | None = None
    press: Literal["back", "home", "recent", "enter"] | None = None
    open_app: Words | None = None
    action: dict[str, JsonValue] | None = None

    @field_validator("action")
    @classmethod
    def _is_an_action(cls, action: dict[str, JsonValue] | None) -> dict[str, JsonValue] | None:
        try:
            return None if action is None else parse_action(action).to_json()
        except BadInput as error:
            raise ValueError(str(error)) from None


class LifecycleStep(OneOf):
    """One step of setup or teardown."""

    KINDS = ("shell", "launch", "state", "actions", "wait_for", "agent")

    shell: Command | None = None
    launch: Words | None = None
    state: dict[Words, JsonValue] | None = None
    actions: tuple[Move, ...] | None = None
    wait_for: Words | None = None
    agent: Words | None = None
    timeout_s: float = Field(60, gt=0, le=3600)


class Check(OneOf):
    """One condition of the goal. `state` needs a matcher; `shell` without one passes on exit status 0."""

    KINDS = ("state", "shell", "element", "judge")
    MATCHERS: ClassVar[tuple[str, ...]] = ("equals", "contains", "lacks")

    state: Words | None = None
    shell: Command | None = None
    element: Target | None = None
    judge: Words | None = None
    equals: JsonValue = None
    contains: JsonValue = None
    lacks: JsonValue = None

    @property
    def matcher(self) -> str | None:
        return next((name for name in self.MATCHERS if getattr(self, name) is not None), None)

    @model_validator(mode="after")
    def _has_a_fitting_matcher(self) -> Self:
        given = [getattr(self, name) for name in self.MATCHERS if getattr(self, name) is not None]
        if len(given) > 1 or (self.kind == "state" and not given):
            raise ValueError(f"give exactly one of {', '.join(self.MATCHERS)}")
        if given and self.kind in ("element", "judge"):
            raise ValueError(f"{self.kind} checks take no {self.matcher}")
        if given and self.kind == "shell" and isinstance(given[0], list | dict):
            raise ValueError(f'a command\'s output is text; put the value in quotes, like {self.matcher}: "[0]"')
        return self


class Parameter(OneOf):
    """Where a value is drawn from: a list, whole numbers, or a list in a simulator's state."""

    KINDS = ("choices", "range", "state")

    choices: Annotated[tuple[JsonValue, ...], Field(min_length=1)] | None = None
    range: tuple[int, int] | None = None
    state: Words | None = None
    where: dict[str, JsonValue] = {}
    """Keeps only the records that have these field values."""
    not_in: Words | None = None
    """A state path, whose value or values are never drawn."""
    key: Words = "name"
    """The field that stands for a record: in `not_in`, and when values are held out."""

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if any(names_in(self.to_json())):
            raise ValueError("a parameter cannot refer to another")
        if self.range and not 0 <= self.range[1] - self.range[0] < 100_000:
            raise ValueError("range is [lowest, highest], with at most 100,000 numbers")
        return self


class Task(Part):
    """A template. With a seed it gives an instance: one wording, parameter values and a start state."""

    id: Annotated[Words, Field(max_length=200)]
    instruction: Words
    wordings: tuple[Words, ...] = ()
    """Further ways to say the instruction."""
    apps: tuple[Words, ...] = ()
    difficulty: Difficulty = "L1"
    max_steps: Annotated[int, Field(ge=1, le=1000)] | None = None
    parameters: dict[Annotated[str, Field(pattern=r"^[A-Za-z_]\w*$")], Parameter] = {}
    setup: tuple[LifecycleStep, ...] = ()
    checks: tuple[Check, ...] = ()
    expected_changes: tuple[Words, ...] = ()
    """State paths that may change, besides what the state checks ask for. `list.+` is one new record."""
    goal_screen: Words | None = None
    """`app/screen` on a simulator, where the goal is reached. Training may pay for nearing it."""
    via_screens: tuple[Words, ...] = ()
    """Screens that must be seen on the way there, in order."""
    solution: tuple[Move, ...] = ()
    teardown: tuple[LifecycleStep, ...] = ()
    rubrics: tuple[Words, ...] = ()
    key_components: tuple[Words, ...] = ()

    @property
    def step_budget(self) -> int:
        return self.max_steps or STEP_BUDGETS[self.difficulty]

    @property
    def route(self) -> tuple[str, ...]:
        return (*self.via_screens, self.goal_screen) if self.goal_screen else self.via_screens

    @property
    def needs_state(self) -> bool:
        """Whether it can run only on a phone whose state can be read and written."""
        return (
            any(parameter.state or parameter.not_in for parameter in self.parameters.values())
            or any(step.state is not None for step in self.setup + self.teardown)
            or any(check.state for check in self.checks)
        )

    @property
    def needs_judge(self) -> bool:
        """Whether only a model judge can score it, or can tell that its setup worked."""
        return not self.checks or any(check.judge for check in self.checks) or any(step.agent for step in self.setup)

    @model_validator(mode="after")
    def _declares_its_parameters(self) -> Self:
        if unknown := sorted(set(names_in(self.to_json())) - set(self.parameters)):
            raise ValueError(f"{{{{{unknown[0]}}}}} is not a parameter of this task; declare it under parameters")
        return self
