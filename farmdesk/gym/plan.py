"""What an environment will play, and on what. Bad input is refused here, before any phone is touched."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from farmdesk.agents.registry import load_agent
from farmdesk.conditions import Conditions
from farmdesk.episodes.agent import Agent
from farmdesk.errors import BadInput
from farmdesk.gym.options import Options
from farmdesk.judges.protocol import Judge
from farmdesk.judges.registry import load_judge
from farmdesk.records import Cause
from farmdesk.runs.coverage import survey
from farmdesk.runs.manifest import PlannedPhone
from farmdesk.runs.phones import plan_phones
from farmdesk.store.task_sets import resolve_tasks
from farmdesk.tasks.instances import Template, templates_of
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace

_OWN = PlannedPhone(id="simulator", kind="sim", owned=True, has_state=True)


@dataclass(frozen=True, slots=True)
class Plan:
    workspace: Workspace
    phone: PlannedPhone
    templates: list[Template]
    left_out: dict[str, str]
    """Why, by task."""
    helper: Agent
    judge: Judge | None


def plan_for(options: Options) -> Plan:
    # The caller's thread may have a loop running already.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(lambda: asyncio.run(_plan(options))).result()


async def _plan(options: Options) -> Plan:
    workspace = Workspace.locate(options.workspace)
    tasks = [_under(task, options) for task in resolve_tasks(workspace, str(options.tasks))]
    judge = load_judge(options.judge, workspace) if options.judge else None
    phone = _OWN if options.phone is None else await _find(workspace, options.phone)
    if options.conditions and not (phone.has_state and phone.kind in ("sim", "adb")):
        raise BadInput(f"Conditions are for FarmDesk's simulators, and {phone.id} is none; leave them out")
    table = await survey(workspace, tasks, [phone])
    left_out = {task: each.reason for task, [each] in table.items() if each and each.cause is Cause.NO_PHONE}
    if not judge:
        left_out = {
            task.id: "Only a judge can score it; give judge=NAME" for task in tasks if task.needs_judge
        } | left_out
    if not (playable := [task for task in tasks if task.id not in left_out]):
        why = next((f"{task}: {reason}" for task, reason in left_out.items()), "it is empty")
        raise BadInput(f"No task of {options.tasks} can be played on {phone.id} ({why}); choose other tasks")
    return Plan(workspace, phone, templates_of(playable), left_out, load_agent(options.helper, workspace), judge)


def _under(task: Task, options: Options) -> Task:
    if not options.conditions:
        return task
    return task.model_copy(update={"conditions": Conditions.of(task.conditions.model_dump() | options.conditions)})


async def _find(workspace: Workspace, phone_id: str) -> PlannedPhone:
    phone, *others = await plan_phones(workspace, "", phone_id)
    if others or phone.owned:
        raise BadInput(f"An environment has one phone, not {phone_id!r}; give one id, or none for a simulator")
    return phone
