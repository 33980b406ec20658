"""Everything that a run was started with. It is written once."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel

FORMAT = 1


class PlannedPhone(BaseModel):
    id: str
    kind: str
    owned: bool = False
    """A simulator that exists only within the run."""
    has_state: bool
    tags: tuple[str, ...] = ()


class Manifest(BaseModel):
    format: int = FORMAT
    id: str
    """Unlike its name, never given to another run."""
    kind: str
    created: datetime
    settings: dict[str, Any]
    versions: dict[str, str]
    phones: list[PlannedPhone]
    tasks: list[dict[str, Any]]

    def task(self, task_id: str) -> dict[str, Any] | None:
        return next((task for task in self.tasks if task["id"] == task_id), None)
