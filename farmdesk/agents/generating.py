"""New tasks from an app's declaration: an edge's `asks` is the instruction, the way to it the solution, and what
taking it changes the checks. One is kept only if its solution passes and its near misses fail.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from farmdesk.agents.baselines import Idle, Reference
from farmdesk.agents.near_misses import near_misses, played
from farmdesk.conditions import Conditions
from farmdesk.episodes.play import play
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Outcome
from farmdesk.sim import session
from farmdesk.sim.inspection.walk import walk
from farmdesk.sim.look import looking
from farmdesk.sim.navigation import App, Context
from farmdesk.sim.paths import with_value
from farmdesk.sim.phrases import look_of
from farmdesk.sim.state import lasting_changes, new_state
from farmdesk.tasks.instances import Instance, Template
from farmdesk.tasks.model import Difficulty, Task
from farmdesk.tasks.proposal import Proposal, adopted
from farmdesk.tasks.proposing import from_states
from farmdesk.tasks.routes import moves_along

_MOST_MOVES: dict[Difficulty, int] = {"L1": 5, "L2": 9, "L3": 15}


async def generated_tasks(app: App, seed: int, conditions: Conditions) -> AsyncIterator[Task]:
    """Each names the data of the phone with that seed, and so always starts on it."""
    for draft, instance in await asyncio.to_thread(list, _drafts(app, seed, conditions)):
        now, later = await _proposals(instance), await _proposals(_later(instance))
        task = adopted(draft, "task", (), map(_common, now, later) if len(now) == len(later) else ())
        if task.checks and await _is_sound(task):
            yield task
        await asyncio.sleep(0)


async def _proposals(instance: Instance) -> list[Proposal]:
    phone = SimPhone("simulator")
    await play(phone, instance, Reference())
    proposals = from_states(instance.start, phone.simulator.snapshot(), instance)
    return [each for each in proposals if each.advised and each.key != "setup"]


def _later(instance: Instance) -> Instance:
    """An agent takes its time, and notifications use up numbers meanwhile. No check may depend on either."""
    system = instance.start["os"]
    moved = system | {"time": system["time"] + 61, "next_id": system["next_id"] + 7}
    return replace(instance, start=with_value(instance.start, ("os",), moved))


def _common(proposal: Proposal, other: Proposal) -> Proposal:
    """Of a new record, only the fields that came out the same both times, and so not the id of another new one."""
    match proposal.value, other.value:
        case {"state": path, "contains": dict(fields)}, {"contains": dict(others)}:
            kept = {key: value for key, value in fields.items() if others.get(key) == value}
            return proposal.model_copy(update={"value": {"state": path, "contains": kept or fields}})
    return proposal


def _drafts(app: App, seed: int, conditions: Conditions) -> Iterator[tuple[Task, Instance]]:
    start = new_state(seed, conditions)
    for edge, (visit, event) in walk(app, start, Random(seed)).taken.items():
        # What changed on the way there would be checked though it was not asked for.
        if not edge.asks or visit.shared or lasting_changes(start, visit.state):
            continue
        with looking(look_of(start, app.name)):
            instruction = edge.asks(Context(visit.state, app, visit.frame, value=event.value))
        goal = session.follow(visit.state, event)
        if (moves := moves_along(app, start, (*visit.path, event))) and lasting_changes(start, goal):
            with suppress(ValueError):
                task = Task(
                    id=f"{app.name}-{edge.source}-{edge.name}-{start['os']['data_language']}{seed}".replace("_", "-"),
                    instruction=instruction,
                    tags=("generated",),
                    apps=(app.name,),
                    difficulty=next((level for level, most in _MOST_MOVES.items() if len(moves) <= most), "L4"),
                    conditions=conditions,
                    start_seed=seed,
                    goal_screen=f"{app.name}/{edge.source}",
                    solution=tuple(moves),
                )
                instance = Template(task).draw(0)
                if _leads_to(instance, {_shape(each.path) for each in lasting_changes(start, goal)}):
                    yield task, instance


def _shape(path: str) -> str:
    """New records are numbered as they come, and notifications take numbers too."""
    return re.sub(r"\.n\d+", ".+", path)


def _leads_to(instance: Instance, changes: set[str]) -> bool:
    end = played(instance.start, instance, instance.values)[-1]
    return {_shape(each.path) for each in lasting_changes(instance.start, end)} == changes


async def _is_sound(task: Task) -> bool:
    template = Template(task)
    instance = template.draw(0)
    tries = ((instance, Reference()), (_later(instance), Reference()), (instance, Idle()))
    outcomes = [(await play(SimPhone("simulator"), *each)).verdict.outcome for each in tries]
    is_told = outcomes == [Outcome.PASSED, Outcome.PASSED, Outcome.FAILED]
    return is_told and not any(miss.passed for miss in await near_misses(template, instance))
