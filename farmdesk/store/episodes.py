"""An episode in the form that is stored: what was seen, with frames named rather than held."""

from typing import Any

from pydantic import BaseModel

from farmdesk.actions import Action
from farmdesk.records import (
    Criteria,
    Deliberation,
    Ending,
    Exchange,
    Exit,
    Lesson,
    Outcome,
    Phase,
    PhaseStep,
    Step,
    Trajectory,
    Verdict,
)
from farmdesk.screen import Element, Screen
from farmdesk.store.frames import Frames
from farmdesk.tasks.criteria import criteria_of
from farmdesk.tasks.model import Task


class Seen(BaseModel):
    frame: str | None
    package: str
    elements: tuple[Element, ...]
    action: Action | None
    """None for the screen after the last step."""
    note: str
    exchange: Exchange | None = None
    deliberation: Deliberation | None = None


class Summary(BaseModel):
    number: int = 0
    """Counts from 1, in the order of storing; 0 until then."""
    task_id: str
    instruction: str
    phone_id: str
    seed: int
    outcome: Outcome
    ending: Ending
    steps: int
    reward: float | None
    phase: Phase = "task"
    stage: str
    update: int | None
    kept: bool


class Detail(BaseModel):
    verdict: Verdict
    lifecycle: tuple[PhaseStep, ...]
    duration_s: float
    screens: tuple[Seen, ...] = ()
    """Empty unless the episode was kept."""
    criteria: Criteria | None = None
    earlier: tuple[Verdict, ...] = ()
    """What other judges made of it before, oldest first."""
    stated_exit: Exit | None = None
    spare_calls: tuple[Exchange, ...] = ()
    lesson: Lesson | None = None
    """None until an agent that learns has heard of it."""


class StoredEpisode(BaseModel):
    summary: Summary
    detail: Detail
    task: dict[str, Any] | None = None
    """As it then stood. Filled when the episode leaves its run, whose manifest has it."""

    @property
    def criteria(self) -> Criteria:
        """From the task, for an episode that was stored without them."""
        if self.detail.criteria:
            return self.detail.criteria
        is_task = self.task and self.summary.phase == "task"
        return criteria_of(Task.model_validate(self.task)) if is_task else Criteria(needs_judge=True)

    @property
    def exit(self) -> Exit:
        return self.detail.stated_exit or Exit.of(self.summary.ending)

    def trajectory(self) -> Trajectory:
        """Without pictures, and without steps unless it was kept."""
        summary, detail = self.summary, self.detail
        shown = [(Screen(seen.elements, seen.package), seen) for seen in detail.screens]
        steps = (
            Step(on, seen.action, seen.note, seen.exchange, seen.deliberation) for on, seen in shown if seen.action
        )
        return Trajectory(
            summary.task_id,
            summary.instruction,
            summary.seed,
            summary.phone_id,
            tuple(steps),
            next((screen for screen, seen in shown if not seen.action), None),
            summary.ending,
            detail.verdict,
            detail.lifecycle,
            detail.duration_s,
            summary.phase,
            self.criteria,
            detail.stated_exit,
            detail.spare_calls,
        )

    @property
    def frames(self) -> list[str]:
        return [seen.frame for seen in self.detail.screens if seen.frame]


def stored_form(trajectory: Trajectory, keep_in: Frames | None, stage: str, update: int | None) -> StoredEpisode:
    """With `keep_in`, the episode is kept whole, and its frames are there before it can name them."""
    verdict = trajectory.verdict
    summary = Summary(
        task_id=trajectory.task_id,
        instruction=trajectory.instruction,
        phone_id=trajectory.phone_id,
        seed=trajectory.seed,
        outcome=verdict.outcome,
        ending=trajectory.ending,
        steps=len(trajectory.steps),
        reward=verdict.reward,
        phase=trajectory.phase,
        stage=stage,
        update=update,
        kept=keep_in is not None,
    )
    detail = Detail(
        verdict=verdict,
        lifecycle=trajectory.lifecycle,
        duration_s=trajectory.duration_s,
        screens=_keep_screens(trajectory, keep_in) if keep_in else (),
        criteria=trajectory.criteria if keep_in else None,
        stated_exit=trajectory.stated_exit,
        spare_calls=trajectory.spare_calls,
    )
    return StoredEpisode(summary=summary, detail=detail)


def _keep_screens(trajectory: Trajectory, frames: Frames) -> tuple[Seen, ...]:
    shown = [(step.screen, step.action, step.note, step.exchange, step.deliberation) for step in trajectory.steps]
    last = [(trajectory.last_screen, None, "", None, None)] if trajectory.last_screen else []
    return tuple(
        Seen(
            frame=frames.put(screen.picture.image()) if screen.picture else None,
            package=screen.package,
            elements=screen.elements,
            action=action,
            note=note,
            exchange=exchange,
            deliberation=deliberation,
        )
        for screen, action, note, exchange, deliberation in (*shown, *last)
    )
