"""How a farm fares with an agent whose teardown works 30% of the time: `python benchmarks/teardowns.py`. Prints JSON.

The 32 phones are simulators in this process that offer no state, so that, like real ones, they are never reset.
"""

import asyncio
import json
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from farmdesk.actions import Action
from farmdesk.agents.baselines import Reference
from farmdesk.episodes.agent import Player
from farmdesk.phones.protocol import ShellOutput
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Trajectory
from farmdesk.runs.crew import Crew
from farmdesk.runs.dispatch import Dispatch, Order
from farmdesk.runs.held_phone import HeldPhone
from farmdesk.runs.steward import Steward
from farmdesk.store.traces import Traces
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.instances import Instance, Template
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace

PHONES, EPISODES, WORKS = 32, 600, 0.3
ACTION_S = 0.1
BEGIN, RECOVER = "echo begin", "svc wifi enable"
TO_SWITCH = [{"open_app": "settings"}, {"tap": "Network & internet"}, {"tap": "Internet"}, {"tap": "Use Wi-Fi"}]
TASK = {
    "id": "wifi-off",
    "instruction": "Turn Wi-Fi off",
    "setup": [{"shell": BEGIN}],
    "checks": [{"shell": "settings get global wifi_on", "equals": "0"}],
    "solution": TO_SWITCH,
    "teardown": [{"agent": "Turn Wi-Fi on", "solution": TO_SWITCH}],
    "clean": [{"shell": "settings get global wifi_on", "equals": "1"}],
}
# How often the scripted recovery works. None is a task that has none.
SCENES = {"recovery_works": 1, "recovery_works_80%": 0.8, "no_recovery": None}


class Phone(SimPhone):
    kind, state = "adb", None

    def __init__(self, name: str, rng: Random, recovers: float, counts: Counter[str]) -> None:
        super().__init__(name)
        self._rng, self._recovers, self._counts = rng, recovers, counts

    async def act(self, action: Action) -> None:
        await asyncio.sleep(ACTION_S)
        await super().act(action)

    async def shell(self, command: str, *, timeout_s: float = 20) -> ShellOutput:
        if command == BEGIN:
            self._counts["started_on_a_dirty_phone"] += not self.simulator.snapshot()["os"]["settings"]["wifi"]
        fails = command == RECOVER and self._rng.random() > self._recovers
        return ShellOutput(1, "") if fails else await super().shell(command)


class Untrained(Reference):
    """A teardown that fails takes as long as one that works."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def begin(self, instance: Instance) -> Player:
        if instance.instruction == TASK["instruction"] or self._rng.random() < WORKS:
            return super().begin(instance)
        astray = Task(id="astray", instruction="-", solution=[*TO_SWITCH[:3], {"press": "back"}])
        return super().begin(Template(astray).draw(0))


async def measure(workspace: Workspace, recovers: float | None) -> dict[str, Any]:
    rng, counts, traces = Random(0), Counter[str](), Traces(open_workspace(workspace))
    task = Task.model_validate(TASK | ({} if recovers is None else {"recovery": [{"shell": RECOVER}]}))
    phones = [HeldPhone(Phone(f"p{number}", rng, recovers or 0, counts)) for number in range(PHONES)]
    steward = Steward(workspace, traces, "benchmark", [task], {phone.id: () for phone in phones})

    async def count(played: Trajectory) -> None:
        counts[f"{played.phase}_{played.verdict.cause or played.verdict.outcome}"] += 1

    template, on_each = Template(task), Crew(phones).on_each_phone
    context = SimpleNamespace(phones=phones, on_each_phone=on_each, steward=steward, show=lambda *_: None)
    orders = [Order(template, seed) for seed in range(EPISODES)]
    work, usable = asyncio.create_task(Dispatch(context, Untrained(rng), "all", count).play_all(orders, None)), []
    while not (await asyncio.wait([work], timeout=0.05))[0]:
        usable.append(1 - sum(bool(dirt.failure) for dirt in await asyncio.to_thread(traces.all)) / PHONES)
    work.result()
    return {"usable_mean": round(fmean(usable), 3), "usable_least": round(min(usable), 3), **counts}


if __name__ == "__main__":
    for scene, recovers in SCENES.items():
        with tempfile.TemporaryDirectory() as folder:
            print(json.dumps({scene: asyncio.run(measure(Workspace(Path(folder)), recovers))}), flush=True)
