"""The counters of a training run, which its checkpoints hold."""

from typing import Any

from pydantic import BaseModel

from farmdesk.records import Trajectory
from farmdesk_trainer.curriculum import TaskRecord


class HeldOutScore(BaseModel):
    """Strict success. Templates whose parameters cannot be held out are apart, as training has seen their like."""

    with_parameters: float | None
    without_parameters: float | None
    by_task: dict[str, float | None]

    @property
    def headline(self) -> float | None:
        """Where no template has parameters, only the start states are held out."""
        return self.without_parameters if self.with_parameters is None else self.with_parameters


class Progress(BaseModel):
    seed: int
    updates: int = 0
    steps: int = 0
    episodes: int = 0
    draws: int = 0
    seconds: float = 0
    warmed: bool = False
    imitated: int = 0
    tested: list[str] | None = None
    """The tasks of all three tests, whichever phones join or leave between them."""
    held_out: dict[str, HeldOutScore] = {}
    dropped_by_task: dict[str, int] = {}
    """Groups that were over age when their turn came."""
    no_signal: int = 0
    """Groups that were skipped, as all their tries did alike."""
    unscored_by_cause: dict[str, int] = {}
    validation: dict[int, float | None] = {}
    """By update."""
    tasks: dict[str, TaskRecord] = {}
    proposed_at: int = 0
    """The update at which new tasks were last asked for."""

    @property
    def best_update(self) -> int | None:
        """The later of two that tie."""
        return max(((score, at) for at, score in self.validation.items() if score is not None), default=(0, None))[1]

    def count_unscored(self, trajectory: Trajectory) -> None:
        if cause := trajectory.verdict.cause:
            self.unscored_by_cause[cause.value] = self.unscored_by_cause.get(cause.value, 0) + 1

    def next_seed(self) -> int:
        self.draws += 1
        return self.seed * 10**9 + self.draws

    def summary(self) -> dict[str, Any]:
        """The run's result. A test that has not been played yet gives null."""
        scores = {f"success_{name}": self.held_out.get(name) for name in ("untrained", "before_rl", "after")}
        return {
            "steps": self.steps,
            "updates": self.updates,
            **{key: score and score.headline for key, score in scores.items()},
            "success_rate": next((score.headline for score in reversed(scores.values()) if score), None),
            "without_parameters": {key: score and score.without_parameters for key, score in scores.items()},
            "by_task": self.held_out["after"].by_task if "after" in self.held_out else {},
            "warm_start_examples": self.imitated,
            "best_update": self.best_update,
            "success_best_validation": None if self.best_update is None else self.validation[self.best_update],
            "groups_without_signal": self.no_signal,
            "unscored": sum(self.unscored_by_cause.values()),
            "unscored_by_cause": dict(self.unscored_by_cause),
            "dropped_by_task": self.dropped_by_task,
        }
