"""One item as a line of episodes.jsonl. Every import is read into these, and every export is written from them."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NamedTuple, Self, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    model_validator,
)

from farmdesk.actions import Action, parse_action
from farmdesk.errors import BadInput
from farmdesk.records import (
    Criteria,
    Deliberation,
    Ending,
    Exchange,
    Exit,
    Judgement,
    Outcome,
    Phase,
    PhaseStep,
    Verdict,
)
from farmdesk.screen import Element
from farmdesk.service.labelling.api import Marks
from farmdesk.store.label_sets import VERDICTS
from farmdesk.tasks.model import Task

MAX_FRAMES = 1_000
PICKED = "picked"
"""In place of the chance of an item that was not sampled. A blank would as likely mean that it is not known."""
DESCRIBED = {"verdict", "judge", "chance", "app", "difficulty", "language", "kind"}
"""The fields that a line and an item have in common, besides its name, task and instruction."""


def _action(given: Any) -> Action:
    try:
        return parse_action(given)
    except BadInput as error:
        raise ValueError(str(error)) from None


def _task(given: dict[str, Any]) -> dict[str, Any]:
    Task.model_validate(given)
    return given


def as_name(text: str) -> str:
    """As the table reader gives a cell, so that a name comes back from a table as it went."""
    if not (name := text.replace("\xa0", " ").strip()) or len(name) > 500 or min(name) < " ":
        raise ValueError("a name has 1 to 500 characters, on one line")
    return name


def in_utc(time: datetime) -> datetime:
    try:
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError("the year is out of range") from None


def _verdict(given: Any) -> Any:
    return ("pass" if given else "fail") if isinstance(given, bool) else given


def _chance(given: Any) -> float | None:
    if given == PICKED:
        return None
    if isinstance(given, bool) or not isinstance(given, int | float) or not 1e-9 <= given <= 1:
        raise ValueError(f"write a number above 0 and up to 1, or {PICKED}, not {str(given)[:60]!r}")
    return float(given)


Chance = Annotated[float | None, PlainValidator(_chance), PlainSerializer(lambda got: got or PICKED, when_used="json")]
Name = Annotated[str, AfterValidator(as_name)]
Count = Annotated[int, Field(ge=0, lt=2**63)]
Step = Annotated[int, Field(ge=1, le=MAX_FRAMES)]
PassOrFail = Annotated[Literal["pass", "fail"], BeforeValidator(_verdict)]
JsonAction = Annotated[Action, PlainValidator(_action), PlainSerializer(Action.to_json)]


def _element(element: Element) -> dict[str, Any]:
    usual = Element._field_defaults
    return {key: value for key, value in element.to_json().items() if key not in usual or value != usual[key]}


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)


class Frame(Part):
    image: str | None
    package: str = ""
    elements: tuple[Annotated[Element, PlainSerializer(_element)], ...] = ()
    thought: str = ""
    exchange: Exchange | None = None
    deliberation: Deliberation | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_a_path(cls, given: Any) -> Any:
        return {"image": given} if isinstance(given, str) else given


class RubricMark(Part):
    met: bool | None = None
    step: Step | None = None


class Label(Part):
    """What it does not state stays as its author last had it."""

    author: Name | None = None
    label: Annotated[Literal["pass", "fail", "unsure"], BeforeValidator(_verdict)] | None = None
    note: str = ""
    first_wrong_step: Step | None = None
    rubrics: list[RubricMark] = []
    action_marks: Marks = ""
    reflection_marks: Marks = ""
    at: Annotated[datetime, AfterValidator(in_utc)] | None = None
    blind: bool = False
    settles: bool = False


class Origin(Part):
    run: str = ""
    run_id: str | None = None
    number: Count = 0
    phone: str = ""
    seed: int = 0
    phase: Phase = "task"
    stage: str = "imported"
    update: Count | None = None


class LaterVerdict(Part):
    verdict: PassOrFail | None
    judgement: Judgement


class Line(Part):
    item: Name | None = None
    task: str = ""
    instruction: str
    frames: Annotated[list[Frame], Field(max_length=MAX_FRAMES)]
    actions: list[JsonAction]
    ending: Ending | None = None
    exit: Exit | None = None
    verdict: PassOrFail | None = None
    judge: str = ""
    labels: list[Label] = []
    chance: Chance = 1
    app: str = ""
    difficulty: str = ""
    language: str = ""
    kind: str = ""
    truth: Literal["people", "state"] = "people"
    criteria: Criteria | None = None
    definition: Annotated[dict[str, Any], AfterValidator(_task)] | None = None
    result: Verdict | None = None
    earlier: tuple[Verdict, ...] = ()
    later: dict[Name, LaterVerdict] = {}
    lifecycle: tuple[PhaseStep, ...] = ()
    duration_s: float = 0
    origin: Origin = Origin()

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        frames, actions = len(self.frames), len(self.actions)
        if frames - actions not in (0, 1):
            raise ValueError(
                f"there are {frames} frames for {actions} actions; "
                "give the frame on which each action was taken, and at most one more"
            )
        if frames and not self.instruction.strip():
            raise ValueError("instruction is empty; say what the agent was asked to do")
        if not frames and not self.item:
            raise ValueError("frames is empty; list the screenshots, or name the item if it has only labels")
        if self.result and "verdict" not in self.model_fields_set:
            self.verdict = verdict_of(self.result.outcome)
        return self


def verdict_of(outcome: Outcome) -> PassOrFail | None:
    return cast(PassOrFail | None, VERDICTS[outcome])


def outcome_of(verdict: str | None) -> Outcome:
    return next(outcome for outcome, word in VERDICTS.items() if word == verdict)


class Placed(NamedTuple):
    place: str
    """The file and the line, for messages."""
    line: Line
    """Its images are named from the top of the input."""


@dataclass(frozen=True, slots=True)
class Reading:
    format: str
    lines: list[Placed]
    remarks: list[str] = field(default_factory=list)


def remark(what: str, names: list[str]) -> list[str]:
    """Nothing if there are no names."""
    more = f" and {len(names) - 3:,} more" * (len(names) > 3)
    return [f"{what}: {', '.join(names[:3])}{more}."] if names else []
