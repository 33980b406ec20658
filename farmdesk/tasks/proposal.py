"""What a demonstration offers to add to a task."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import JsonValue

from farmdesk.records import Phase
from farmdesk.tasks.model import Task
from farmdesk.tasks.parts import Move, Part


class Proposal(Part):
    key: Literal["checks", "expected_changes", "setup", "clean", "apps", "start_seed"]
    value: JsonValue
    """One more item of that key's list, or the value of `start_seed`."""
    caption: str
    advised: bool = True


def adopted(task: Task, phase: Phase, moves: Sequence[Move], proposals: Iterable[Proposal]) -> Task:
    """Moves replace the solution, or are one more step of setup or teardown."""
    data, written = task.to_json(), [move.to_json() for move in moves]
    if written:
        data |= {"solution": written} if phase == "task" else {phase: [*data.get(phase, ()), {"actions": written}]}
    for proposal in proposals:
        if proposal.key == "start_seed":
            data[proposal.key] = proposal.value
        elif proposal.value not in data.setdefault(proposal.key, []):
            data[proposal.key].append(proposal.value)
    return Task.model_validate(data)
