"""Which tasks suit a MobileGym, and their side effects there. A task names its state by paths under `mobilegym.`."""

from dataclasses import replace

from farmdesk.phones.mobilegym.state import is_path, lasting
from farmdesk.sim.paths import State
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.model import Task
from farmdesk.tasks.parts import Check
from farmdesk.tasks.side_effects import side_effects

_LAYER = "apps."


def is_for_mobilegym(task: Task) -> bool:
    return any(map(is_path, _paths(task)))


def lacking_on_mobilegym(task: Task) -> list[str]:
    lacking = []
    if own := next((path for path in _paths(task) if not is_path(path)), None):
        lacking.append(f"the state of FarmDesk's simulator ({own}; a path into MobileGym's begins with mobilegym.)")
    if any(parameter.state or parameter.not_in for parameter in task.parameters.values()):
        lacking.append("a state that parameters can be drawn from")
    if task.has_questions:
        lacking.append("FarmDesk's answer sheet")
    if any(step.shell for step in task.steps) or any(check.shell for check in _checks(task)):
        lacking.append("a shell")
    return lacking


def side_effects_on_mobilegym(instance: Instance, before: State, after: State) -> tuple[str, ...] | None:
    """By the simulator's rules, to which all of MobileGym is one further app."""
    task = instance.task
    checks = (each.model_copy(update={"state": _LAYER + each.state}) if each.state else each for each in task.checks)
    expected = (_LAYER + path for path in task.expected_changes)
    task = task.model_copy(update={"checks": tuple(checks), "expected_changes": tuple(expected)})
    found = side_effects(replace(instance, task=task), *({"os": {}, "apps": lasting(each)} for each in (before, after)))
    return found and tuple(change.removeprefix(_LAYER) for change in found)


def _checks(task: Task) -> list[Check]:
    return [*task.checks, *task.clean, *(check for step in task.steps for check in step.checks)]


def _paths(task: Task) -> list[str]:
    patched = (path for step in task.steps for path in step.state or ())
    return [*(check.state for check in _checks(task) if check.state), *patched, *task.expected_changes]
