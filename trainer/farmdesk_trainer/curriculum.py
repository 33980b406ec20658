"""Which task to play next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from pydantic import BaseModel

_FAST, _SLOW = 0.1, 0.02
# Spread evenly, so that a task which is forgotten, or has come within reach, is noticed.
_EVEN_SHARE = 0.3
_UNSOLVED_WEIGHT = 0.1


class TaskRecord(BaseModel):
    """Moving averages: of success over some ten episodes, and of the return over ten and over fifty."""

    episodes: int = 0
    success: float = 0
    fast: float = 0
    slow: float = 0

    def add(self, success: bool, earned: float) -> None:
        self.episodes += 1
        self.success += max(_FAST, 1 / self.episodes) * (success - self.success)
        self.fast += max(_FAST, 1 / self.episodes) * (earned - self.fast)
        self.slow += max(_SLOW, 1 / self.episodes) * (earned - self.slow)

    @property
    def promise(self) -> float:
        """How fast it is being learnt or forgotten, and a little for not being solved."""
        return abs(self.fast - self.slow) + _UNSOLVED_WEIGHT * (1 - self.success) if self.episodes else 1


class Curriculum:
    def __init__(self, task_ids: Sequence[str], records: dict[str, TaskRecord], rng: Random | None, turn: int) -> None:
        """It adds to `records`. With no `rng`, tasks take turns."""
        self._saved, self._rng, self._turn = records, rng, turn
        self._records = {task_id: records.setdefault(task_id, TaskRecord()) for task_id in task_ids}
        self._played: Counter[str] = Counter()

    def add(self, task_id: str) -> None:
        """It takes the next place."""
        self._records[task_id] = self._saved.setdefault(task_id, TaskRecord())

    def candidates(self) -> Iterator[int]:
        """Every task's place, the one that is due first. A phone may be unable to play that."""
        count = len(self._records)
        first = self._rng.choices(range(count), self.shares())[0] if self._rng else self._turn
        return ((first + later) % count for later in range(count))

    def took(self, place: int) -> None:
        self._turn = place + 1

    def note(self, task_id: str, success: bool, earned: float) -> None:
        self._records[task_id].add(success, earned)
        self._played[task_id] += 1

    def shares(self) -> list[float]:
        """By task: its chance of being drawn."""
        promises = [record.promise + 1e-9 if self._rng else 1 for record in self._records.values()]
        total = sum(promises)
        return [_EVEN_SHARE / len(promises) + (1 - _EVEN_SHARE) * promise / total for promise in promises]

    def standing(self) -> dict[str, dict[str, float | None]]:
        return {
            task_id: {
                "share": share,
                "success": record.success if record.episodes else None,
                "episodes": record.episodes,
            }
            for (task_id, record), share in zip(self._records.items(), self.shares(), strict=True)
        }

    def points(self) -> dict[str, float]:
        """Of the tasks played since the last call."""
        played, self._played = self._played, Counter()
        points = {f"task_success/{task_id}": self._records[task_id].success for task_id in played}
        return points | {f"task_share/{task_id}": times / played.total() for task_id, times in played.items()}
