"""Finding unsound tasks by playing them on a simulator."""

from collections.abc import Iterable

from farmdesk.agents.baselines import Idle, Reference
from farmdesk.episodes.play import play
from farmdesk.errors import BadInput
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Cause, Ending, Outcome
from farmdesk.sim.graph import successors
from farmdesk.sim.paths import NoRecord, value_at
from farmdesk.tasks.instances import Instance, Template
from farmdesk.tasks.model import Task
from farmdesk.tasks.placeholders import fill_text

_SEEDS = 5


async def check_tasks(tasks: Iterable[Task]) -> list[str]:
    """The first problem of each task that has one."""
    return [problem for task in tasks if (problem := await _first_problem(task))]


def route_problem(task: Task) -> str | None:
    unknown = (screen for screen in task.route if screen not in successors())
    return next((f"{task.id}: {screen} is not a screen of the simulator" for screen in unknown), None)


async def _first_problem(task: Task) -> str | None:
    if problem := route_problem(task):
        return problem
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
    played = await play(phone, instance, Reference()) if instance.task.solution else untouched
    verdict = played.verdict
    if verdict.cause not in (None, Cause.NO_JUDGE):
        return verdict.reason
    if played is not untouched and (verdict.outcome is Outcome.FAILED or played.ending is not Ending.COMPLETE):
        causes = ["" if verdict.cause else verdict.reason, played.steps[-1].note, *(verdict.side_effects or ())]
        return f"its solution fails: {'; '.join(filter(None, causes)) or 'the steps ran out'}"
    for path in instance.task.expected_changes:
        try:
            value_at(phone.simulator.snapshot(), fill_text(path, instance.values).removesuffix(".+"))
        except NoRecord:
            continue
        except KeyError as missing:
            return f"the expected change {path} names no {missing} in the state"
    failed = (step for step in played.lifecycle if not step.ok and not step.name.startswith("agent:"))
    return next((f"its {step.phase} fails at {step.name}: {step.detail}" for step in failed), None)
