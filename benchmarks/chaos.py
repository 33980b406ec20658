"""An evaluation on 32 served phones, on a bad network: `python benchmarks/chaos.py [REPEATS]`. Prints JSON.

The agent is `reference`, which always solves its task, so any failed episode is a fault that was scored.
Phones drop, go offline, freeze and lag at random, and the adb server is killed once. A service watches them.
"""

import asyncio
import json
import os
import subprocess
import sys
import time
from bisect import bisect_left
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from adbutils import adb_path
from rig import private_machine

from farmdesk.service.client import Client, private_service
from farmdesk.service.views import PhoneSettings, RunView
from farmdesk.sim import Simulator
from farmdesk.sim.adbd import ServedDevice
from farmdesk.sim.adbd.flaky import FaultEvent, run_flaky
from farmdesk.workspace import Workspace

PHONES = 32
# A real phone makes its screenshots on its own processor. Here all 32 share two cores with the run.
SIZE = (360, 800)
REPEATS = 260
KILL_ADB_AT = 0.4
TARGET_S = 10

Times = dict[str, list[float]]


async def watch(client: Client, devices: list[ServedDevice], events: list[FaultEvent]) -> tuple[RunView, Times, Times]:
    """The run's end, the times at which each phone was listed as sound, and those at which the agent changed it."""
    listed: Times = defaultdict(list)
    used: Times = defaultdict(list)
    states = {device.address: device.simulator.snapshot() for device in devices}
    killed = False
    while (run := await client.get_run("chaos")).state in ("starting", "running"):
        if not killed and (run.fraction or 0) > KILL_ADB_AT:
            killed = True
            await asyncio.to_thread(subprocess.run, [adb_path(), "kill-server"], check=True)
            events += [
                FaultEvent(address, "adb restart", edge, time.time()) for address in states for edge in (True, False)
            ]
        for phone in await client.list_phones():
            if phone.state in ("ready", "busy"):
                listed[phone.id].append(time.time())
        for device in devices:
            if states[device.address] is not (state := device.simulator.snapshot()):
                states[device.address] = state
                used[device.address].append(time.time())
        await asyncio.sleep(0.25)
    return run, listed, used


def comebacks(events: list[FaultEvent], signs: Times, until_s: float) -> dict[str, Any]:
    """From the end of each fault to the next sign of life, where the phone was then left in peace for long enough."""
    delays, troubled = [], Counter[str]()
    for place, event in enumerate(events):
        troubled[event.address] += 1 if event.started else -1
        if event.started or troubled[event.address] or event.kind == "latency":
            continue
        peace_ends_s = next((later.time_s for later in events[place + 1 :] if later.address == event.address), until_s)
        if min(peace_ends_s, until_s) - event.time_s > TARGET_S:
            times = [*signs[event.address], float("inf")]
            delays.append(times[bisect_left(times, event.time_s + 0.3)] - event.time_s)
    delays.sort()
    late = sum(delay > TARGET_S for delay in delays)
    return {
        "faults": len(delays),
        "median_s": round(delays[len(delays) // 2], 1),
        "slowest_s": round(delays[-1], 1),
        "late": late,
    }


async def follow_events(client: Client) -> None:
    async for _ in client.events():
        pass


async def main(workspace: Workspace, repeats: int) -> None:
    events: list[FaultEvent] = []
    async with AsyncExitStack() as stack:
        devices = [
            await stack.enter_async_context(ServedDevice(Simulator(seed, SIZE), port=0)) for seed in range(PHONES)
        ]
        addresses = ",".join(device.address for device in devices)
        client = await stack.enter_async_context(private_service(workspace))
        await client.add_phones(addresses, PhoneSettings(), attach_state=True)
        began = time.time()
        await client.start_run(
            "evaluation", {"tasks": "starter", "agent": "reference", "phones": addresses, "repeats": repeats}, "chaos"
        )
        stack.push_async_callback(client.stop_all_agents)
        for work in (follow_events(client), run_flaky(devices, 0, events.append)):
            stack.callback(asyncio.create_task(work).cancel)
        run, listed, used = await watch(client, devices, events)
        # Towards the end a phone may have nothing left to play.
        until_s = min(times[-1] for times in used.values())
        figures = {
            "state": run.state,
            "minutes": round((time.time() - began) / 60, 1),
            "faults": Counter(event.kind for event in events if event.started),
            "episodes_wanted": repeats * len(run.summary["by_task"]),
            "scored": run.episodes - run.unscored,
            "success_rate": run.success_rate,
            "unscored_by_cause": run.summary["unscored_by_cause"],
            "back_on_the_wall": comebacks(events, listed, until_s),
            "back_at_work": comebacks(events, used, until_s),
        }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    with private_machine() as folder:
        # FarmDesk starts the next adb server itself, which must keep to this folder.
        os.environ["HOME"] = str(folder)
        asyncio.run(main(Workspace(Path(folder, "workspace")), int(sys.argv[1]) if sys.argv[1:] else REPEATS))
