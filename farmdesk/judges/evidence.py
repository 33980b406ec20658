"""What a judge is shown of an episode."""

import hashlib
from dataclasses import dataclass

from farmdesk.actions import Action
from farmdesk.records import CheckResult, Criteria, Ending, Phase, Trajectory
from farmdesk.screen import Screen
from farmdesk.store.episodes import StoredEpisode
from farmdesk.store.frames import Frames, StoredPicture


@dataclass(frozen=True, slots=True)
class Evidence:
    instruction: str
    criteria: Criteria
    screens: tuple[Screen, ...]
    """From the first to the last. Action n was taken on screen n."""
    actions: tuple[Action, ...]
    ending: Ending
    phase: Phase
    """In setup and teardown it only matters that the goal holds at the end, whatever brought it about."""
    checks: tuple[CheckResult, ...]
    """For the judge that reads state checks. No model is shown them."""
    side_effects: tuple[str, ...] | None
    key: str = ""
    """The same for the same evidence. Empty for an episode that is not stored."""

    @property
    def may_have_held(self) -> bool:
        """At the start. Not if the judge shares the goal with a check that did not hold then."""
        is_shared = self.criteria.needs_judge
        return self.phase == "task" and not (is_shared and any(not check.held_at_start for check in self.checks))

    @classmethod
    def played(cls, trajectory: Trajectory) -> "Evidence":
        last = [trajectory.last_screen] if trajectory.last_screen else []
        return cls(
            trajectory.instruction,
            trajectory.criteria,
            (*(step.screen for step in trajectory.steps), *last),
            tuple(step.action for step in trajectory.steps),
            trajectory.ending,
            trajectory.phase,
            trajectory.verdict.checks,
            trajectory.verdict.side_effects,
        )

    @classmethod
    def stored(cls, episode: StoredEpisode, frames: Frames) -> "Evidence":
        summary, seen, verdict = episode.summary, episode.detail.screens, episode.detail.verdict
        screens = tuple(
            Screen(each.elements, each.package, StoredPicture(frames, each.frame) if each.frame else None)
            for each in seen
        )
        actions = tuple(each.action for each in seen if each.action)
        course = (actions, summary.ending, summary.phase, verdict.checks, verdict.side_effects)
        shown = [(each.frame, each.package, each.elements) for each in seen]
        key = hashlib.sha256(ascii((summary.instruction, episode.criteria, shown, course)).encode()).hexdigest()[:32]
        return cls(summary.instruction, episode.criteria, screens, *course, key)
