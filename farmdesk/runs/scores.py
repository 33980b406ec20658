"""The figures of an evaluation. An unscored episode is counted by its cause, and is in no rate."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from farmdesk.records import LACKS_JUDGEMENT, Exchange, Lesson, Outcome, Phase, Verdict
from farmdesk.store.episodes import StoredEpisode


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
        self.steps = 0
        self.decisions = 0
        """The steps whose action a model chose there and then."""
        self._exits: Counter[str] = Counter()
        self._learnt: dict[str, int] = {}
        self._attempts: Counter[str] = Counter()
        self._reasons: dict[str, str] = {}
        self._judges: Counter[str] = Counter()
        self._usage: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._usage_by_role: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._by_task: defaultdict[str, Tally] = defaultdict(Tally)
        self._by_phase: defaultdict[str, Tally] = defaultdict(Tally)

    @classmethod
    def of(cls, episodes: Iterable[StoredEpisode]) -> "Scores":
        scores = cls()
        for episode in episodes:
            scores.add(episode)
        return scores

    def add(self, episode: StoredEpisode) -> None:
        summary, detail = episode.summary, episode.detail
        self.steps += summary.steps
        self._attempts.update(attempt.answer for attempt in detail.verdict.attempts)
        self._exits.update([episode.exit.value] if summary.phase == "task" and summary.phone_id else [])
        decided = [seen.exchange for seen in detail.screens if seen.exchange]
        self.decisions += len(decided)
        deliberated = (call for seen in detail.screens if seen.deliberation for call in seen.deliberation.calls)
        self._spend("agent", (*decided, *deliberated, *detail.spare_calls))
        if detail.lesson:
            self.add_lesson(detail.lesson)
        self._count(summary.task_id, summary.phase, detail.verdict)

    def add_lesson(self, lesson: Lesson) -> None:
        self._spend("agent", lesson.calls)
        self._learnt = {
            "lessons": self._learnt.get("lessons", 0) + 1,
            "memory_version": max(lesson.memory_version, self._learnt.get("memory_version", 0)),
        }

    def revise(self, episode: StoredEpisode, verdict: Verdict) -> None:
        """For one that was added unscored."""
        for tally in self._tallies(episode.summary.task_id, episode.summary.phase):
            tally.episodes -= 1
            tally.unscored -= Counter([str(episode.detail.verdict.cause)])
        self._count(episode.summary.task_id, episode.summary.phase, verdict)

    def _count(self, task_id: str, phase: Phase, verdict: Verdict) -> None:
        for tally in self._tallies(task_id, phase):
            tally.add(verdict)
        if verdict.cause and phase == "task":
            self._reasons[verdict.cause] = verdict.reason
        if verdict.judgement and verdict.cause not in LACKS_JUDGEMENT:
            self._judges[verdict.judgement.judge] += 1
        self._spend("judge", verdict.judgement.exchanges if verdict.judgement else ())

    def _tallies(self, task_id: str, phase: Phase) -> tuple[Tally, ...]:
        return (self.overall, self._by_task[task_id]) if phase == "task" else (self._by_phase[phase],)

    def _spend(self, spender: str, exchanges: Iterable[Exchange]) -> None:
        for each in exchanges:
            accounts = [self._usage[spender], *([self._usage_by_role[each.role]] if each.role else [])]
            for name, amount in (
                ("requests", 1),
                ("tokens_in", each.tokens_in),
                ("tokens_out", each.tokens_out),
                ("cost", each.cost),
            ):
                for usage in accounts:
                    usage[name] = usage.get(name, 0) + amount

    def summary(self) -> dict[str, Any]:
        rates = ("success_rate", "progress_rate", "false_complete_rate", "side_effect_rate", "overdue_rate")
        return self.overall.figures(*rates, "mean_reward") | {
            "unscored_by_cause": dict(self.overall.unscored),
            "unscored_reasons": {cause: self._reasons[cause] for cause in self.overall.unscored},
            "guarded_attempts": self._attempts.total(),
            "attempts_by_answer": dict(self._attempts),
            "by_judge": dict(self._judges),
            **self._learnt,
            "steps": self.steps,
            "decisions": self.decisions,
            "exits": dict(self._exits),
            "usage": {spender: dict(usage) for spender, usage in self._usage.items()},
            "usage_by_role": {role: dict(usage) for role, usage in self._usage_by_role.items()},
            "by_task": {task: tally.figures("success_rate") for task, tally in sorted(self._by_task.items())},
            "by_phase": {phase: tally.figures("success_rate") for phase, tally in sorted(self._by_phase.items())},
        }
