"""Mobile-Eval-E: one scenario a file, with rubrics for each task."""

from typing import Any

from pydantic import ValidationError

from farmdesk.errors import BadInput
from farmdesk.tasks.importers.found import Found
from farmdesk.tasks.importers.limits import check_count
from farmdesk.tasks.model import Task
from farmdesk.tasks.parts import Part, Words
from farmdesk.tasks.yaml_text import Entry, brief_cause

ROUNDS = 40
"""Where Mobile-Agent-E stops an episode. The files give no budget."""


class _Scenario(Part):
    tasks: list[Any]
    length: int | None = None
    scenario: Words | None = None
    scenario_id: int | None = None


class _Item(Part):
    task_id: Words
    instruction: Words
    type: Words | None = None
    apps: tuple[Words, ...] = ()
    rubrics: tuple[Words, ...] = ()
    human_reference_operations: tuple[str, ...] = ()


def read_scenario(entry: Entry) -> list[Found]:
    scenario = entry.validated(_Scenario)
    count = len(scenario.tasks)
    check_count(entry.source, count)
    if scenario.length not in (None, count):
        raise BadInput(
            f"{entry.place(['length'])}: length is {scenario.length}, but the file lists {count}; correct or remove it"
        )
    return [_read(entry.part("tasks", index), scenario) for index in range(count)]


def _read(entry: Entry, scenario: _Scenario) -> Found:
    item = entry.validated(_Item)
    fields = {
        "id": item.task_id,
        "instruction": item.instruction,
        "tags": [scenario.scenario] if scenario.scenario else [],
        "apps": item.apps,
        "max_steps": ROUNDS,
        "rubrics": item.rubrics,
        "extra": scenario.model_dump(include={"scenario", "scenario_id"}, exclude_none=True)
        | item.model_dump(mode="json", include={"type", "human_reference_operations"}, exclude_defaults=True),
    }
    try:
        return Found(Task.model_validate(fields), entry.place())
    except ValidationError as error:
        raise BadInput(f"{entry.place()}: {brief_cause(error)}") from None
