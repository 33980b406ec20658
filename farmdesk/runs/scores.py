"""The figures of an evaluation. An unscored episode is counted by its cause, and is in no rate."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from farmdesk.records import Outcome, Phase, Verdict


@dataclass(slots=True)
class Mean:
    total: float = 0
    count: int = 0

    def add(self, value: float | None) -> None:
        if value is not None:
            self.total += value
            self.count += 1

    @property
    def value(self) -> float | None:
        return self.total / self.count if self.count else None


@dataclass(slots=True)
class Tally:
    episodes: int = 0
    unscored: Counter[str] = field(default_factory=Counter)
    means: defaultdict[str, Mean] = field(default_factory=lambda: defaultdict(Mean))

    def add(self, verdict: Verdict) -> None:
        self.episodes += 1
        if verdict.outcome is Outcome.UNSCORED:
            self.unscored[str(verdict.cause)] += 1
            return
        self.means["success_rate"].add(verdict.outcome is Outcome.PASSED)
        self.means["progress_rate"].add(verdict.progress)
        self.means["false_complete_rate"].add(verdict.false_complete)
        self.means["side_effect_rate"].add(None if verdict.side_effects is None else bool(verdict.side_effects))
        self.means["overdue_rate"].add(verdict.overdue)
        self.means["mean_reward"].add(verdict.reward)

    def figures(self, *means: str) -> dict[str, Any]:
        counts = {"episodes": self.episodes, "unscored": self.unscored.total()}
        return counts | {name: self.means[name].value for name in means}


class Scores:
    def __init__(self) -> None:
        self.overall = Tally()
        self._by_task: defaultdict[str, Tally] = defaultdict(Tally)
        self._by_phase: defaultdict[str, Tally] = defaultdict(Tally)

    def add(self, task_id: str, phase: Phase, verdict: Verdict) -> None:
        for tally in (self.overall, self._by_task[task_id]) if phase == "task" else (self._by_phase[phase],):
            tally.add(verdict)

    def summary(self) -> dict[str, Any]:
        rates = ("success_rate", "progress_rate", "false_complete_rate", "side_effect_rate", "overdue_rate")
        return self.overall.figures(*rates, "mean_reward") | {
            "unscored_by_cause": dict(self.overall.unscored),
            "by_task": {task: tally.figures("success_rate") for task, tally in sorted(self._by_task.items())},
            "by_phase": {phase: tally.figures("success_rate") for phase, tally in sorted(self._by_phase.items())},
        }
