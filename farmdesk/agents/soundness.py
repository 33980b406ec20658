"""Finding unsound tasks by playing them on a simulator."""

from collections.abc import Iterable

from farmdesk.agents.baselines import Idle, Reference
from farmdesk.episodes.play import play
from farmdesk.errors import BadInput
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Cause, Outcome
from farmdesk.sim.graph import successors
from farmdesk.tasks.instances import Instance, Template
from farmdesk.tasks.model import Task

_SEEDS = 5


async def check_tasks(tasks: Iterable[Task]) -> list[str]:
    """The first problem of each task that has one."""
    return [problem for task in tasks if (problem := await _first_problem(task))]


async def _first_problem(task: Task) -> str | None:
    if unknown := [screen for screen in task.route if screen not in successors()]:
        return f"{task.id}: {unknown[0]} is not a screen of the simulator"
    template = Template(task)
    for seed in range(_SEEDS):
        try:
            problem = await _problem_of(template.draw(seed))
        except BadInput as error:
            return str(error)
        if problem:
            return f"{task.id} (seed {seed}): {problem}"
    return None


async def _problem_of(instance: Instance) -> str | None:
    phone = SimPhone("simulator")
    untouched = await play(phone, instance, Idle())
    if untouched.verdict.outcome is Outcome.PASSED:
        return "it passes with no action"
    if untouched.verdict.cause not in (None, Cause.NO_JUDGE):
        return untouched.verdict.reason
    if not instance.task.solution:
        return None
    solved = await play(phone, instance, Reference())
    if solved.verdict.outcome is Outcome.FAILED:
        causes = [solved.verdict.reason, solved.steps[-1].note, *(solved.verdict.side_effects or ())]
        return f"its solution fails: {'; '.join(filter(None, causes))}"
    failed = (step for step in solved.lifecycle if not step.ok and not step.name.startswith("agent:"))
    return next((f"its {step.phase} fails at {step.name}: {step.detail}" for step in failed), None)
