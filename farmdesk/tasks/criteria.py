"""What a task tells a judge or a labeller to look for."""

from collections.abc import Callable

from farmdesk.records import Criteria, Leg
from farmdesk.tasks.model import Task


def criteria_of(task: Task, fill: Callable[[str], str] = str) -> Criteria:
    """`fill` puts an instance's values into a text."""
    return Criteria(
        statements=tuple(fill(check.judge) for check in task.checks if check.judge),
        rubrics=tuple(map(fill, task.rubrics)),
        key_components=tuple(map(fill, task.key_components)),
        legs=tuple(Leg(fill(leg.app), fill(leg.instruction), leg.uses_memory, leg.remembers) for leg in task.subtasks),
        apps=tuple(map(fill, task.used_apps)),
        needs_judge=not task.checks or any(check.judge for check in task.checks),
    )
