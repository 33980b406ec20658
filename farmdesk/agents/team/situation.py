"""What a team knows during an episode, and the part of it that each role is told."""

from collections import deque
from dataclasses import dataclass, field

from farmdesk.agents.memory.recall import Recalled
from farmdesk.agents.team.perception import Percept
from farmdesk.agents.team.prompts import sections
from farmdesk.records import Reflection

RECENT_ACTIONS = 5


@dataclass
class Situation:
    instruction: str
    recalled: Recalled = field(default_factory=Recalled)
    plan: str = ""
    subgoal: str = ""
    progress: str = ""
    notes: str = ""
    answers: list[str] = field(default_factory=list)
    """The owner's, each with its question."""
    recent: deque[str] = field(default_factory=lambda: deque(maxlen=RECENT_ACTIONS))
    failures: list[str] = field(default_factory=list)
    """Since an action last worked."""

    def note(self, action: str, reflection: Reflection) -> None:
        outcome = ". ".join(filter(None, (reflection.result.replace("_", " "), reflection.error)))
        self.recent.append(line := f"{action}: {outcome}")
        self.failures = [] if reflection.result == "worked" else [*self.failures, line]
        self.progress = reflection.progress or self.progress

    def for_manager(self, percept: Percept, steps_left: int, *, escalated: bool) -> str:
        stuck = "\n".join([*self.failures, "These failed in a row. Change the plan or the subgoal to get round them."])
        return self._with_basics(
            last_subgoal=self.subgoal,
            last_action=self.recent[-1] if self.recent and not escalated else "",
            the_operator_is_stuck=stuck * escalated,
            shortcuts=self.recalled.shortcuts_text,
            tips=self.recalled.tips_text,
            steps_left=str(steps_left),
            screen=str(percept),
        )

    def for_operator(self) -> str:
        return self._with_basics(
            tips=self.recalled.tips_text,
            shortcuts=self.recalled.shortcuts_text,
            recent_actions="\n".join(self.recent),
            subgoal=self.subgoal,
        )

    def for_reflector(self, action: str, expected: str, before: Percept, after: Percept) -> str:
        return sections(
            task=self.instruction,
            progress=self.progress,
            subgoal=self.subgoal,
            action=action,
            expected=expected,
            first_screen_before_it=str(before),
            second_screen_after_it=str(after),
        )

    def for_notetaker(self, percept: Percept) -> str:
        return self._with_basics(screen=str(percept))

    def _with_basics(self, **parts: str) -> str:
        basics = {"task": self.instruction, "plan": self.plan, "progress": self.progress, "notes": self.notes}
        return sections(**basics, from_the_owner="\n".join(self.answers), **parts)
