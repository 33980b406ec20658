"""Whether stops leave a phone that is never reset as it began: `python benchmarks/stops.py [EPISODES]`. Prints JSON.

One served phone, with no state attached, plays a task that creates a file and a contact, through a real adb server.
The run is paused, stopped or killed again and again, in setup, in the task and in teardown.
"""

import asyncio
import json
import os
import signal
import sys
import time
from collections import Counter
from itertools import cycle, product
from pathlib import Path
from random import Random

from rig import private_machine, until

from farmdesk.service.local import Service, open_service
from farmdesk.sim import Simulator
from farmdesk.sim.adbd import ServedDevice
from farmdesk.sim.shell.files import files_of
from farmdesk.sim.state import lasting_changes
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace

RUN, MARK = "stops", "/sdcard/phase"
EPISODES_BETWEEN_STOPS = 4
LONGEST_DELAY_S = {"setup": 0.06, "task": 0.8, "teardown": 0.1}
NAME = "Aaa {{n}}"
TASK = Task.model_validate(
    {
        "id": "add-contact",
        "instruction": f"Add the contact {NAME}",
        "parameters": {"n": {"range": [100, 999]}},
        "setup": [
            {"shell": f"echo setup > {MARK}"},
            {"launch": "contacts"},
            {"actions": [{"tap": "Search contacts"}, {"press": "back"}, {"press": "back"}]},
            {"wait_for": "Search contacts"},
            {"shell": f"echo task > {MARK}"},
        ],
        "checks": [{"element": NAME}, {"element": {"detail": "Delete"}}],
        "solution": [{"tap": {"detail": "Create contact"}}, {"type": NAME}, {"tap": "Save"}],
        "teardown": [
            {"shell": f"echo teardown > {MARK}"},
            {"actions": [{"open_app": "contacts"}, {"tap": NAME}, {"tap": {"detail": "Delete"}}, {"tap": "Delete"}]},
            {"shell": f"rm {MARK}"},
        ],
        "clean": [{"element": "Search contacts"}, {"no_element": NAME}],
    }
)


async def state_is(service: Service, *states: str) -> None:
    while (await service.get_run(RUN)).state not in states:
        await asyncio.sleep(0.05)


async def main(workspace: Workspace, episodes: int) -> None:
    rng, began = Random(0), time.monotonic()
    injected, dirty_after = Counter[str](), Counter[str]()
    async with ServedDevice(Simulator(0, (360, 800)), port=0) as device, open_service(workspace) as service:
        first, files = device.simulator.snapshot(), files_of(device.simulator)

        def phase() -> str:
            return files.snapshot().get(MARK, b"").decode().strip()

        def left() -> list[str]:
            return [change.path for change in lasting_changes(first, device.simulator.snapshot())] + [*files.snapshot()]

        await service.add_phone(device.address)
        await service.import_tasks("one", [TASK])
        settings = {"tasks": "one", "agent": "reference", "phones": device.address, "repeats": episodes}
        await service.start_run("evaluation", settings, RUN)
        try:
            plan = cycle(product(("pause", "stop", "kill"), LONGEST_DELAY_S))
            for due in range(1, episodes - EPISODES_BETWEEN_STOPS, EPISODES_BETWEEN_STOPS):
                while (run := await service.get_run(RUN)).episodes < due:
                    assert run.state in ("starting", "running"), run
                    await asyncio.sleep(0.1)
                how, wanted = next(plan)
                await until(lambda wanted=wanted: phase() != wanted)
                await until(lambda wanted=wanted: phase() == wanted)
                await asyncio.sleep(rng.uniform(0, LONGEST_DELAY_S[wanted]))
                injected[f"{how} in {phase() or 'between episodes'}"] += 1
                if how == "kill":
                    assert run.pid
                    os.kill(run.pid, signal.SIGKILL)
                else:
                    await (service.pause_run if how == "pause" else service.stop_run)(RUN)
                await state_is(service, "paused", "stopped", "interrupted")
                dirty_after[how] += bool(left())
                await service.resume_run(RUN)
            await state_is(service, "finished", "failed")
        finally:
            run = await service.stop_run(RUN)
        figures = {
            "state": run.state,
            "episodes": run.episodes,
            "unscored": run.unscored,
            "success_rate": run.success_rate,
            "injected": dict(sorted(injected.items())),
            "dirty_until_the_next_lease_after": dirty_after,
            "left_at_the_end": left(),
            "minutes": round((time.monotonic() - began) / 60, 1),
        }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    with private_machine() as folder:
        asyncio.run(main(Workspace(Path(folder, "workspace")), int(sys.argv[1]) if sys.argv[1:] else 200))
