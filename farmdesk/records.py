"""Frozen records of what happened in an episode."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from farmdesk.actions import Action
from farmdesk.screen import Screen

Phase = Literal["setup", "task", "teardown"]


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNSCORED = "unscored"


class Ending(StrEnum):
    COMPLETE = "complete"
    ABORT = "abort"
    CUT_OFF = "cut_off"
    FAULT = "fault"


class Cause(StrEnum):
    """Why an episode is unscored."""

    PHONE = "phone"
    TAKEN_OVER = "taken_over"
    SETUP = "setup"
    CHECK = "check"
    NO_JUDGE = "no_judge"
    ALREADY_DONE = "already_done"
    NO_PHONE = "no_phone"
    DIRTY = "dirty"
    SWITCHED_OFF = "switched_off"


@dataclass(frozen=True, slots=True)
class Step:
    """A screen, and the action that was taken on it."""

    screen: Screen
    action: Action
    note: str = ""
    """What the agent said about it, or why the phone refused it."""


@dataclass(frozen=True, slots=True)
class CheckResult:
    name: str
    passed: bool
    found: str
    held_at_start: bool = False


@dataclass(frozen=True, slots=True)
class PhaseStep:
    """How one step went, or one check of cleanliness."""

    phase: Literal["setup", "teardown", "recovery"]
    name: str
    ok: bool
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Verdict:
    """The automatic judgement. The measures are None for an unscored episode."""

    outcome: Outcome
    reason: str
    cause: Cause | None = None
    checks: tuple[CheckResult, ...] = ()
    side_effects: tuple[str, ...] | None = None
    """State paths that changed though the task does not expect it; None where that cannot be known."""
    progress: float | None = None
    reward: float | None = None
    """MobileGym's reward."""
    false_complete: bool | None = None
    overdue: bool | None = None


@dataclass(frozen=True, slots=True)
class Trajectory:
    task_id: str
    instruction: str
    seed: int
    phone_id: str
    steps: tuple[Step, ...]
    last_screen: Screen | None
    """What the phone showed after the last step; None if it could not be seen."""
    ending: Ending
    verdict: Verdict
    lifecycle: tuple[PhaseStep, ...]
    duration_s: float
    phase: Phase = "task"
    """An agent's step of setup or teardown is an episode of its own."""
