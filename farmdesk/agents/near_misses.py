"""Whether a task's checks tell its solution from what is nearly one: a wrong value, a step short, one deletion more."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from farmdesk.actions import Action
from farmdesk.episodes.episode import Episode
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Outcome
from farmdesk.sim import Simulator
from farmdesk.sim.apps import find_app
from farmdesk.sim.paths import State, differences, with_value
from farmdesk.sim.state import lasting_changes
from farmdesk.tasks.instances import Instance, Template
from farmdesk.tasks.placeholders import names_in
from farmdesk.tasks.playback import ElementMissing, Playback


class NearMiss(NamedTuple):
    kind: str
    what: str
    passed: bool


async def near_misses(template: Template, instance: Instance) -> list[NearMiss]:
    """For a task whose checks read only state, and whose solution works. None of them should pass."""
    task, rng = instance.task, Random(instance.seed)
    if task.declines or not task.solution or not all(check.reads_state for check in task.checks):
        return []
    episode = Episode(SimPhone("simulator"), instance)
    await episode.start()
    if not (start := episode.first_state):
        return []
    route = played(start, instance, instance.values)
    goal, ends = route[-1], []
    for number, state in enumerate(route[:-1]):
        if _differs(state, goal) and _differs(state, route[number + 1]):
            ends.append(("a step short", f"stopping after {number} of its {len(route) - 1} steps", state))
    given = task.parameters_behind([task.to_json().get(key) for key in ("instruction", "setup", "checks")])
    for name in dict.fromkeys(names_in([task.instruction, *(move.to_json() for move in task.solution)])):
        # What only the solution picks at random is the agent's own choice, so no value of it is wrong.
        is_optional = task.parameters[name].is_free and name not in given
        if not (task.parameters[name].secret or is_optional) and (values := template.varied(instance, name, rng)):
            state = played(start, instance, values)[-1]
            if _differs(state, goal):
                ends.append(("a wrong value", f"with another {name}", state))
    ends += [
        ("a deletion more", f"deleting {path} as well", state) for path, state in _deletions(instance, start, goal, rng)
    ]
    return [NearMiss(kind, what, await _passes(instance, start, state)) for kind, what, state in ends]


def played(start: State, instance: Instance, values: Mapping[str, Any]) -> list[State]:
    sim, playback = Simulator.of(start), Playback(replace(instance, values=values).solution, values)
    states = [start]
    try:
        while len(states) <= instance.task.step_budget and (action := playback.next_action(sim.elements())):
            sim.step(action)
            states.append(sim.snapshot())
    except ElementMissing:
        pass
    return states


def _differs(one: State, other: State) -> bool:
    """By more than when something was done."""
    changes = [change.path for change in lasting_changes(one, other)]
    is_timing = ("time", "ends", "started", "_at")
    answers = differences(one["apps"]["answers"], other["apps"]["answers"])
    return any(not path.endswith(is_timing) for path in changes) or any(answers)


def _deletions(instance: Instance, start: State, goal: State, rng: Random) -> Iterator[tuple[str, State]]:
    """One item that the solution left alone, from each list of the task's apps."""
    for app in filter(None, map(find_app, instance.task.apps)):
        for name, items in goal["apps"][app.name].items():
            spared = (
                [item for item in items if item in start["apps"][app.name][name]] if isinstance(items, list) else []
            )
            if spared:
                victim = rng.choice(spared)
                state = with_value(goal, ("apps", app.name, name), [item for item in items if item is not victim])
                if lasting_changes(goal, state):
                    yield f"one of {app.name}.{name}", state


async def _passes(instance: Instance, start: State, end: State) -> bool:
    phone = SimPhone("simulator", Simulator.of(start))
    episode = Episode(phone, instance, as_found=True)
    await episode.start()
    # Only the state is judged, and a screen may be about what was deleted.
    await phone.write(with_value(end, ("os", "session"), start["os"]["session"]))
    await episode.step(Action("complete"))
    return (await episode.finish()).verdict.outcome is Outcome.PASSED
