"""How soon a default training run pauses, and what `kill -9` costs it: `python benchmarks/steering.py`. Prints JSON."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from farmdesk.service.api import Api
from farmdesk.service.local import open_service
from farmdesk.service.views import EpisodeRow, RunView
from farmdesk.workspace import Workspace

RUN = "steered"
PAUSES = 10
KILLS = 3


async def until(api: Api, condition: Callable[[RunView], bool]) -> RunView:
    async with asyncio.timeout(120):
        while not condition(view := await api.get_run(RUN)):
            await asyncio.sleep(0.02)
    return view


async def episodes(api: Api) -> list[EpisodeRow]:
    rows: list[EpisodeRow] = []
    while page := (await api.list_episodes(RUN, len(rows), 1000)).rows:
        rows += page
    return rows


async def pauses(api: Api, workspace: Workspace, rng: Random) -> dict[str, float]:
    """At random moments from the start on, so that loading, the tests and the warm start get their share."""
    acknowledged, paused, by_command = [], [], []
    for _ in range(PAUSES):
        await asyncio.sleep(rng.uniform(1, 7))
        began = time.monotonic()
        await api.pause_run(RUN)
        acknowledged.append(time.monotonic() - began)
        await until(api, lambda view: view.state == "paused")
        paused.append(time.monotonic() - began)
        await api.resume_run(RUN)
    for _ in range(PAUSES):
        await asyncio.sleep(rng.uniform(1, 3))
        began = time.monotonic()
        command = [sys.executable, "-m", "farmdesk", "--workspace", str(workspace.root), "runs", "pause", RUN]
        subprocess.run(command, check=True, capture_output=True)
        by_command.append(time.monotonic() - began)
        await api.resume_run(RUN)
    times = {"acknowledged": acknowledged, "paused_with_checkpoint": paused, "whole_command": by_command}
    return {f"slowest_{name}_s": round(max(values), 2) for name, values in times.items()}


async def kill(api: Api, rng: Random) -> dict[str, object]:
    await asyncio.sleep(rng.uniform(5, 20))
    pid = (await api.get_run(RUN)).pid
    assert pid
    began = time.monotonic()
    os.kill(pid, signal.SIGKILL)
    killed = await until(api, lambda view: view.state == "interrupted")
    interrupted_s = round(time.monotonic() - began, 2)
    stored = await episodes(api)
    await api.resume_run(RUN)
    await until(api, lambda view: view.updates > killed.updates + 2)
    for row in stored:
        for step in (await api.get_episode(RUN, row.number)).steps if row.kept else ():
            await api.run_frame(RUN, step.frame or "", 100)
    updates = (await api.curves(RUN)).curves["success"].updates
    return {
        "shown_as_interrupted_s": interrupted_s,
        "stored_episodes": len(stored),
        "all_intact": (await episodes(api))[: len(stored)] == stored,
        "one_point_an_update": updates == list(range(1, len(updates) + 1)),
    }


async def main(workspace: Workspace) -> None:
    rng = Random(0)
    async with open_service(workspace) as api:
        await api.start_run("training", {}, RUN)
        try:
            figures = {
                "pause": await pauses(api, workspace, rng),
                "kills": [await kill(api, rng) for _ in range(KILLS)],
            }
        finally:
            await api.stop_run(RUN)
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Workspace(Path(folder))))
