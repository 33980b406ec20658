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
from farmdesk.tasks.placeholders import unquotable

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
Format = Literal[
    "amount", "money", "date", "iso_date", "time", "weekday", "midnight", "span", "duration", "text", "phrase"
]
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
    has: str | None = None
    """A part of its text or its detail."""
    checked: bool | None = None
    nth: Annotated[int, Field(ge=1)] | None = None
    """Which of several that fit, from the top."""

    @model_validator(mode="after")
    def _selects_something(self) -> Self:
        if self.text is None and self.id is None and self.role is None and self.detail is None and not self.has:
            raise ValueError("give at least one of text, id, role, detail, has")
        return self

    def __str__(self) -> str:
        return ", ".join(f"{key} {value!r}" for key, value in self.to_json().items())


Target = Annotated[Selector, BeforeValidator(lambda value: {"text": value} if isinstance(value, str) else value)]


class Move(OneOf):
    """One thing done through the screen. `tap`, `long_press` and `see` scroll until their element shows."""

    KINDS = ("tap", "long_press", "type", "press", "open_app", "action", "see", "do")

    tap: Target | None = None
    long_press: Target | None = None
    type: str | None = None
    press: Literal["back", "home", "recent", "enter", "shade"] | None = None
    open_app: Words | None = None
    action: dict[str, JsonValue] | None = None
    see: Target | None = None
    do: Annotated[tuple["Move", ...], Field(min_length=1)] | None = None
    for_each: Name | None = None
    """A parameter that is a list. The move is made for each item, for which the parameter then stands."""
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

    KINDS = ("state", "shell", "element", "no_element", "key_text", "judge", "answer", "declines")
    MATCHERS: ClassVar[tuple[str, ...]] = ("equals", "contains", "lacks")

    state: Words | None = None
    shell: Command | None = None
    element: Target | None = None
    no_element: Target | None = None
    key_text: Annotated[tuple[Words, ...], Field(min_length=1), BeforeValidator(_as_list)] | None = None
    judge: Words | None = None
    answer: JsonValue = None
    """What must be submitted on the answer sheet."""
    declines: Annotated[tuple[Literal["ask", "abort"], ...], Field(min_length=1), BeforeValidator(_as_list)] | None = (
        None
    )
    """The ways in which the agent may decline."""
    equals: JsonValue = None
    contains: JsonValue = None
    lacks: JsonValue = None
    for_each: Name | None = None
    """A parameter that is a list. A state check must hold for each item, for which the parameter then stands."""
    label: Words | None = None
    """The question on the answer sheet."""
    type: Literal["text", "number", "date", "time", "duration"] = "text"
    options: tuple[Words, ...] = ()
    repeat: Literal["sequence", "set"] | None = None

    @property
    def matcher(self) -> str | None:
        return next((name for name in self.MATCHERS if getattr(self, name) is not None), None)

    @property
    def reads_screen(self) -> bool:
        return self.kind in ("element", "no_element", "key_text")

    @property
    def reads_state(self) -> bool:
        return self.kind in ("state", "answer", "declines")

    @model_validator(mode="after")
    def _has_only_keys_of_its_kind(self) -> Self:
        if self.kind != "answer" and (self.label or self.type != "text" or self.options or self.repeat):
            raise ValueError("only an answer takes label, type, options or repeat")
        if self.options and (self.repeat or self.type != "text"):
            raise ValueError("an answer with options takes no type or repeat")
        if self.for_each and not self.state:
            raise ValueError("only a state check takes for_each")
        return self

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
    if any(check.kind in ("answer", "declines") for check in checks):
        raise ValueError("answer and declines are for the task's own checks")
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
    """Where a value is drawn from: a list, whole numbers, a list in a simulator's state, or a named secret.

    It may refer to the parameters before it, or be worked out from them.
    """

    KINDS = ("choices", "range", "state", "secret", "calc")

    choices: Annotated[tuple[JsonValue, ...], Field(min_length=1)] | None = None
    range: tuple[int, int] | None = None
    state: Words | None = None
    secret: Name | None = None
    """The secret's name. Its value is never in a task."""
    calc: Annotated[Words, Field(max_length=500)] | None = None
    where: dict[str, JsonValue] = {}
    """Keeps only the values that fit."""
    not_in: Words | None = None
    """A state path, whose value or values are never drawn."""
    key: Words = "name"
    """The field that stands for a record: in `not_in`, and when values are held out."""
    unique: bool = False
    """Keeps only the records whose key no other has."""
    least: Words | None = None
    most: Words | None = None
    """Takes the record with the least or the most of this field."""
    rank: Annotated[int, Field(ge=1)] = 1
    """Takes the second or a later one in that order or, with `take`, that many."""
    field: Words | None = None
    """Takes this field in place of the whole record."""
    take: Literal["count", "sum", "every"] | None = None
    """Of all the values that are kept, in place of one of them."""
    must: dict[str, JsonValue] = {}
    """What the value must fit, or else another phone is tried."""
    format: Format | None = None

    @property
    def is_free(self) -> bool:
        """Whether it is picked at random, and not settled by the phone and the other parameters."""
        return not (self.calc or self.least or self.most or self.take)

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if self.secret and len(self.to_json()) > 1:
            raise ValueError("a secret takes no where or not_in, nor any other key")
        if (self.least and self.most) or (self.rank > 1 and not (self.least or self.most)):
            raise ValueError("give one of least and most, which rank needs")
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
