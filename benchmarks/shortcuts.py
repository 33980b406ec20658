"""What mined shortcuts save: `python benchmarks/shortcuts.py [SET] [--team]`. Prints JSON.

No model decides here. A stand-in knows each task's reference solution, and calls any recalled shortcut that
covers its next moves. So this measures the memory, and says nothing of how well a model would choose.
With `--team` the stand-in answers the real team agent's requests over HTTP, and the team does the teaching.
"""

import argparse
import asyncio
import json
import re
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple
from unittest import mock

from farmdesk.actions import Action
from farmdesk.agents.baselines import Reference
from farmdesk.agents.memory.entries import Entry, ShortcutStep, Use
from farmdesk.agents.memory.mining import Made, Script
from farmdesk.agents.memory.playing import ShortcutPlay, lacking
from farmdesk.agents.memory.store import Memory
from farmdesk.agents.memory.teaching import Teaching
from farmdesk.agents.team.agent import TeamAgent, load_team_agent
from farmdesk.episodes.agent import Decision, Scored
from farmdesk.episodes.episode import Episode
from farmdesk.episodes.play import play
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Outcome, Trajectory
from farmdesk.screen import Screen
from farmdesk.sim import Simulator
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.files import built_in_tasks
from farmdesk.tasks.instances import Instance, Split, Template, instantiate
from farmdesk.tasks.model import Task
from farmdesk.tasks.placeholders import fill_text
from farmdesk.tasks.playback import ElementMissing, Playback, matching
from farmdesk.workspace import Workspace

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.team.scripted import FINISHED, GO_ON, Cast, act

EPISODES = 60


class Call(NamedTuple):
    entry: Entry
    arguments: dict[str, str]


class StandIn:
    """Like a model, it trusts a shortcut from its own kind of task, and gives only values that it has read."""

    def __init__(self, instance: Instance, plan: Sequence[Made], offered: Sequence[Entry]) -> None:
        self._instance, self._plan, self._offered = instance, list(plan), list(offered)
        self._read = instance.instruction.casefold()
        self._move: Playback | None = None

    @classmethod
    async def rehearsed(cls, instance: Instance, offered: Sequence[Entry]) -> "StandIn":
        return cls(instance, Script(await play(SimPhone("rehearsal"), instance, Reference()), instance).made, offered)

    def choose(self, screen: Screen) -> Action | Call:
        self._read += "\n".join(f"\n{each.text}\n{each.detail}" for each in screen.elements).casefold()
        try:
            while not (self._move and (action := self._move.next_action(screen.elements))):
                if not self._plan:
                    return Action("complete")
                if calls := [call for entry in self._offered if (call := self._call(entry, screen))]:
                    return max(calls, key=lambda call: len(_steps(call.entry)))
                self._move = Playback([self._plan.pop(0).move], self._instance.values)
        except ElementMissing:
            return Action("abort")
        return action

    def hear(self, call: Call, problem: str) -> None:
        """It goes on from wherever the shortcut stopped."""
        stopped = re.search(r"stopped at step (\d+)", problem)
        made = int(stopped[1]) - 1 if stopped else 0 if "did not start" in problem else len(_steps(call.entry))
        del self._plan[:made]
        if problem:
            self._offered.remove(call.entry)

    def _call(self, entry: Entry, screen: Screen) -> Call | None:
        arguments: dict[str, str] = {}
        steps, is_trusted = _steps(entry), entry.origin.task_id == self._instance.task.id
        fits = (self._fits(step, made, arguments, is_trusted) for step, made in zip(steps, self._plan, strict=False))
        if len(steps) > len(self._plan) or not all(fits):
            return None
        if any(value.casefold() not in self._read for value in arguments.values()):
            return None
        assert entry.shortcut
        is_whole = set(arguments) == set(entry.shortcut.arguments)
        requires = entry.shortcut.requires
        return Call(entry, arguments) if is_whole and requires and not lacking(requires, arguments, screen) else None

    def _fits(self, step: ShortcutStep, made: Made, arguments: dict[str, str], is_trusted: bool) -> bool:
        move, values = made.move, self._instance.values
        if (step.kind, step.turn) != (move.kind, move.turn):
            return False
        if not step.selector:
            return _bind(getattr(step, step.kind), fill_text(str(getattr(move, move.kind)), values), arguments)
        if not (found := matching(getattr(move, move.kind), values, made.before.elements)):
            return False
        element = made.before.elements[found[0]]
        words = {key: value for key, value in step.selector.to_json().items() if key in ("text", "detail", "id")}
        return all(
            _bind(pattern, getattr(element, key), arguments) or (is_trusted and "{{" not in pattern)
            for key, pattern in words.items()
        )


def _steps(entry: Entry) -> Sequence[ShortcutStep]:
    return entry.shortcut.steps if entry.shortcut else ()


def _bind(pattern: str, text: str, arguments: dict[str, str]) -> bool:
    parts = re.split(r"\{\{(\w+)\}\}", pattern)
    found = re.fullmatch("(.+?)".join(map(re.escape, parts[::2])), text, re.DOTALL)
    pairs = zip(parts[1::2], found.groups(), strict=True) if found else ()
    return bool(found) and all(arguments.setdefault(name, value) == value for name, value in pairs)


@dataclass
class Played:
    trajectory: Trajectory
    decisions: int
    results: list[str]
    """Of the shortcuts that it called."""
    hear: Callable[[Scored], Awaitable[object]]


Playing = Callable[[Memory, Instance], Awaitable[Played]]


async def directly(memory: Memory, instance: Instance) -> Played:
    """A decision is each time that the stand-in is asked, whether for an action, a shortcut or the end."""
    decider = await StandIn.rehearsed(instance, memory.recall(instance.instruction, instance.task.apps).shortcuts)
    decisions = 0
    uses: list[Use] = []

    async def hear(scored: Scored) -> None:
        teaching = Teaching(memory, scored)
        await teaching.record(uses)
        await teaching.mine()

    async with Episode(SimPhone("sim"), instance) as episode:
        while not episode.done:
            decisions += 1
            if isinstance(choice := decider.choose(episode.screen), Action):
                await episode.take(Decision(choice))
                continue
            shortcut = ShortcutPlay(*choice)
            await shortcut.start(episode.screen)
            while not episode.done and (decision := shortcut.next(episode.screen)):
                await episode.take(decision)
            decider.hear(choice, shortcut.problem)
            uses += [shortcut.use] if shortcut.use else []
        return Played(await episode.finish(), decisions, [use.result for use in uses], hear)


@contextmanager
def as_a_team(workspace: Workspace) -> Iterator[Playing]:
    """A decision is a step that a model's answer chose."""

    async def playing(memory: Memory, instance: Instance) -> Played:
        phone, agent = SimPhone("sim"), load_team_agent("t", workspace, None)
        assert isinstance(agent, TeamAgent)
        is_frozen = memory.frozen_at is not None
        agent.use_memory(memory.name + f"@{memory.frozen_at}" * is_frozen, evolve=not is_frozen)
        decider = await StandIn.rehearsed(instance, memory.recall(instance.instruction, instance.task.apps).shortcuts)
        choice: Action | Call = Action("noop")

        def manage(asked: Any) -> dict[str, Any]:
            nonlocal choice
            if isinstance(choice, Call):
                problem = re.search(r"stopped a.*|did not start", asked.text.partition("## Shortcuts")[0])
                decider.hear(choice, problem[0] if problem else "")
            choice = decider.choose(phone.simulator.screen())
            ends = {"complete": FINISHED, "abort": {"status": "impossible"}}
            return ends.get(choice.type, GO_ON) if isinstance(choice, Action) else GO_ON

        def operate(asked: Any) -> Any:
            if isinstance(choice, Action):
                return {"action": choice.to_json()}
            assert choice.entry.line in asked.text
            return act("shortcut", name=choice.entry.title.partition("(")[0], arguments=choice.arguments)

        cast.script |= {"manager": [manage], "operator": [operate]}
        cast.asked.clear()
        played = await play(phone, instance, agent)
        uses = (step.deliberation.shortcut_use for step in played.steps if step.deliberation)
        decisions = sum(bool(step.exchange) for step in played.steps)
        return Played(played, decisions, [use.result for use in uses if use], agent.hear)

    with Cast() as cast:
        cast.save_team(workspace)
        yield playing


async def sequence(memory: Memory, instances: Sequence[Instance], playing: Playing = directly) -> dict[str, Any]:
    """One after another. Unless the memory is frozen, each episode teaches it."""
    episodes = []
    for number, instance in enumerate(instances, 1):
        episodes.append(played := await playing(memory, instance))
        if memory.frozen_at is None:
            await played.hear(Scored("sequence", number, played.trajectory, instance, simulated=True))
    results = [result for each in episodes for result in each.results]
    return {
        "episodes": len(episodes),
        "passed": sum(each.trajectory.verdict.outcome is Outcome.PASSED for each in episodes),
        "decisions": round(mean(each.decisions for each in episodes), 2),
        "actions": round(mean(len(each.trajectory.steps) for each in episodes), 2),
        "shortcuts_called": len(results),
        "shortcuts_failed": len(results) - results.count("worked"),
    }


async def compared(memory: Memory, instances: Sequence[Instance], playing: Playing = directly) -> dict[str, Any]:
    without, given = await sequence(memory.at(0), instances, playing), await sequence(memory, instances, playing)
    return {"without": without, "with": given, "cut": round(1 - given["decisions"] / without["decisions"], 3)}


def drawn(tasks: Sequence[Task], split: Split, rounds: int) -> list[Instance]:
    templates = [Template(task) for task in tasks]
    return [template.draw(seed, split) for seed in range(rounds) for template in templates]


def starter(task_id: str) -> Task:
    return next(task for task in built_in_tasks("starter") if task.id == task_id)


async def planted(memory: Memory) -> list[str]:
    """It reaches the right screen with the right switch on, but on the way it changes something else."""
    instance = instantiate(starter("dark-theme-on"), 0, "train")
    teaching = Teaching(
        memory, Scored("planted", 1, await play(SimPhone("sim"), instance, Reference()), instance, True)
    )
    detour = [{"tap": "Sound & vibration"}, {"tap": "Do Not Disturb"}, {"press": "back"}]
    steps = [{"open_app": "Settings"}, *detour, {"tap": "Display"}, {"tap": "Dark theme"}]
    await teaching.propose({"name": "planted", "requires": {}, "steps": steps}, {})
    return teaching.remarks


@contextmanager
def renamed(old: str, new: str) -> Iterator[None]:
    """An update that relabels a row, on every simulator and every fork."""
    screen = Simulator.screen

    def updated(simulator: Simulator) -> Screen:
        shown = screen(simulator)
        elements = (each._replace(text=new) if each.text == old else each for each in shown.elements)
        return replace(shown, elements=tuple(elements))

    with mock.patch.object(Simulator, "screen", updated):
        yield


async def app_change(memory: Memory, playing: Playing = directly) -> dict[str, Any]:
    task, old, new = starter("ringtone"), "Phone ringtone", "Call tone"
    await sequence(memory, drawn([task], "train", 1), playing)
    updated = Task.model_validate_json(task.model_dump_json().replace(old, new))
    with renamed(old, new):
        after = await sequence(memory, drawn([updated], "held-out", 6), playing)
    return {"shortcuts": {entry.title: entry.why for entry in memory.read()[1]}, "after": after}


async def main(task_set: str, with_team: bool) -> None:
    with tempfile.TemporaryDirectory() as folder, as_a_team(workspace := Workspace(Path(folder))) as team:
        database, playing = open_workspace(workspace), team if with_team else directly
        tasks = [task for task in built_in_tasks(task_set) if not task.declines]
        memory, rounds = Memory(database, "measured"), 1 if with_team else max(1, EPISODES // len(tasks))
        found = {"while_learning": await compared(memory, drawn(tasks, "train", rounds), playing)}
        frozen = memory.at(memory.version)
        found["held_out"] = await compared(frozen, drawn(tasks, "held-out", rounds), playing)
        if task_set == "bench-train":
            unseen = drawn(built_in_tasks("bench-test"), "held-out", 1)
            found["unseen_templates"] = await compared(frozen, unseen, playing)
        found["shortcuts"] = {"admitted": len(frozen.read()[1]), "planted": await planted(Memory(database, "planted"))}
        found["app_change"] = await app_change(Memory(database, "changed"), playing)
    print(json.dumps(found, indent=2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", default="starter")
    parser.add_argument("--team", action="store_true")
    given = parser.parse_args()
    asyncio.run(main(given.set, given.team))
