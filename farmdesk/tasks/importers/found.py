"""What reading gives: a task with its place, a file's tasks, and a whole import."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from farmdesk.tasks.model import Task

Half = Literal["row", "split"]


class Found(NamedTuple):
    task: Task
    place: str
    half: Half | None = None
    """SPA-Bench keeps a cross-app task in two places: a row of its table, and a split file."""


class Reading(NamedTuple):
    format: str
    found: list[Found]


@dataclass(frozen=True)
class Imported:
    tasks: list[Task]
    formats: dict[str, str]
    """For each file that was used, its format in words."""
    halves: Mapping[str, Half] = field(default_factory=dict)
    """The cross-app tasks, by id, of which only one half was given."""

    def onto(self, existing: Iterable[Task]) -> list[Task]:
        """The tasks to save in a set that holds `existing`: a half keeps the other half that the set already has."""
        saved = {task.id: task for task in existing if task.id in self.halves}
        return [self._completed(task, saved.get(task.id)) for task in self.tasks]

    def _completed(self, task: Task, saved: Task | None) -> Task:
        if saved is None or saved.instruction != task.instruction:
            return task
        return joined(task, saved) if self.halves[task.id] == "row" else joined(saved, task)


def joined(row: Task, split: Task) -> Task:
    return row.model_copy(update={"subtasks": split.subtasks})
