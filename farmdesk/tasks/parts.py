"""The parts that a task is written from: selectors, moves, checks, steps and parameters."""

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
from farmdesk.tasks.placeholders import names_in, unquotable

SCRIPT_TIMEOUT_S = 60
AGENT_TIMEOUT_S = 600


def _checked_command(command: str) -> str:
    if why := unquotable(command):
        raise ValueError(why)
    return command


def _no_truth_value(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("give a whole number")
    return value


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | int | float) else value


Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Command = Annotated[Words, AfterValidator(_checked_command)]
Name = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$", max_length=100)]
Budget = Annotated[int, Field(ge=1, le=1000), BeforeValidator(_no_truth_value)]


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
    nth: Annotated[int, Field(ge=1)] | None = None
    """Which of several that fit, from the top."""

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
    turn: Literal["on", "off"] | None = None
    """For a `tap` on a switch, which is then left alone if it is so already."""

    @model_validator(mode="after")
    def _turns_only_by_a_tap(self) -> Self:
        if self.turn and not self.tap:
            raise ValueError("only a tap takes turn")
        return self

    @field_validator("action")
    @classmethod
    def _is_an_action(cls, action: dict[str, JsonValue] | None) -> dict[str, JsonValue] | None:
        try:
            return None if action is None else parse_action(action).to_json()
        except BadInput as error:
            raise ValueError(str(error)) from None


class Check(OneOf):
    """One condition of the goal. `state` needs a matcher; `shell` without one passes on exit status 0."""

    KINDS = ("state", "shell", "element", "no_element", "key_text", "judge")
    MATCHERS: ClassVar[tuple[str, ...]] = ("equals", "contains", "lacks")

    state: Words | None = None
    shell: Command | None = None
    element: Target | None = None
    no_element: Target | None = None
    key_text: Annotated[tuple[Words, ...], Field(min_length=1), BeforeValidator(_as_list)] | None = None
    judge: Words | None = None
    equals: JsonValue = None
    contains: JsonValue = None
    lacks: JsonValue = None

    @property
    def matcher(self) -> str | None:
        return next((name for name in self.MATCHERS if getattr(self, name) is not None), None)

    @property
    def reads_screen(self) -> bool:
        return self.kind in ("element", "no_element", "key_text")

    @model_validator(mode="before")
    @classmethod
    def _has_no_empty_matcher(cls, data: Any) -> Any:
        # A whole dump has every key, with null for those that were not given.
        if isinstance(data, dict) and not data.keys() >= set(cls.MATCHERS):
            for name in cls.MATCHERS:
                if data.get(name, "") is None:
                    raise ValueError(f'{name} is empty; for text, write it in quotes, like "null" or ""')
        return data

    @model_validator(mode="after")
    def _has_a_fitting_matcher(self) -> Self:
        given = [getattr(self, name) for name in self.MATCHERS if getattr(self, name) is not None]
        if len(given) > 1 or (self.kind == "state" and not given):
            raise ValueError(f"give exactly one of {', '.join(self.MATCHERS)}")
        if given and self.kind not in ("state", "shell"):
            raise ValueError(f"{self.kind} checks take no {self.matcher}")
        if given and self.kind == "shell" and isinstance(given[0], list | dict):
            raise ValueError(f'a command\'s output is text; put the value in quotes, like {self.matcher}: "[0]"')
        return self


def anchored(checks: tuple[Check, ...]) -> tuple[Check, ...]:
    """For checks that may be asked on any screen, where nearly everything is absent."""
    if any(check.no_element for check in checks) and not any(check.element or check.key_text for check in checks):
        raise ValueError("no_element holds on any other screen too; add an element that only the right screen shows")
    return checks


class LifecycleStep(OneOf):
    """One step of setup or teardown."""

    KINDS = ("shell", "launch", "state", "actions", "wait_for", "agent")

    shell: Command | None = None
    launch: Words | None = None
    state: dict[Words, JsonValue] | None = None
    actions: tuple[Move, ...] | None = None
    wait_for: Words | None = None
    agent: Words | None = None
    checks: Annotated[tuple[Check, ...], AfterValidator(anchored)] = ()
    """What an `agent` step is judged on. In teardown, the task's `clean` stands in for none."""
    solution: tuple[Move, ...] = ()
    """How the reference agent does an `agent` step."""
    max_steps: Budget | None = None
    timeout_s: Annotated[float, Field(gt=0, le=3600)] | None = None

    @property
    def limit_s(self) -> float:
        return self.timeout_s or (AGENT_TIMEOUT_S if self.agent else SCRIPT_TIMEOUT_S)

    @model_validator(mode="after")
    def _judges_only_an_agent(self) -> Self:
        if not self.agent and (self.checks or self.solution or self.max_steps):
            raise ValueError("only an agent step takes checks, solution or max_steps")
        return self


class Parameter(OneOf):
    """Where a value is drawn from: a list, whole numbers, a list in a simulator's state, or a named secret."""

    KINDS = ("choices", "range", "state", "secret")

    choices: Annotated[tuple[JsonValue, ...], Field(min_length=1)] | None = None
    range: tuple[int, int] | None = None
    state: Words | None = None
    secret: Name | None = None
    """The secret's name. Its value is never in a task."""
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
        if self.secret and (self.where or self.not_in):
            raise ValueError("a secret takes no where or not_in")
        if self.range and not 0 <= self.range[1] - self.range[0] < 100_000:
            raise ValueError("range is [lowest, highest], with at most 100,000 numbers")
        return self


class Needs(Part):
    """What a phone must have to be given the task."""

    packages: tuple[Words, ...] = ()
    locale: Annotated[str, Field(pattern=r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*$")] | None = None
    """A language, with or without its region, such as `zh` or `en-GB`."""
    tags: tuple[Words, ...] = ()


class Subtask(Part):
    """One app's share of a cross-app task, as SPA-Bench splits it."""

    app: Words
    instruction: Words
    uses_memory: bool = False
    remembers: Words | None = None
    """What later subtasks need from this one."""
