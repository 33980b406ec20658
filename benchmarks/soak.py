"""A long training run under abuse, with the desk open: `python benchmarks/soak.py [MINUTES]`. Prints JSON.

It trains on simulators and on served phones that drop, freeze and lag, and is killed ten times at random moments of
the first two thirds, or of the first half hour, so that one life is long enough to show a leak. It resumes by itself
after half of the kills. The real desk tours its pages meanwhile, and saves labels and tasks. The exit status is 1 if
anything was lost or left.
"""

import asyncio
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress
from itertools import count, cycle
from pathlib import Path
from random import Random
from typing import Any

import psutil
from rig import private_machine, probed_desk

from farmdesk.service.api import Api
from farmdesk.service.labelling.api import Answer
from farmdesk.service.views import EpisodeRow, PhoneSettings, RunView
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace

RUN, KILLS, MINUTES = "soak", 10, 45
SIMULATORS, SERVED, SIZE = 24, 8, (360, 800)
SAMPLE_EVERY_S, PAGE_EVERY_S = 5, 5
MARK = "FARMDESK_SOAK"
"""Every process that the soak starts inherits it, however it detaches itself."""


async def tour(window: Any) -> dict[str, Any]:
    """In the desk, until its standard input closes."""
    from farmdesk_ui.window import PAGES

    api, errors, labels, tasks = window.desk.api, [], {}, []
    window.desk.failed.connect(errors.append)
    items = [each.item for each in await api.list_label_items(RUN)]
    over = asyncio.create_task(asyncio.to_thread(sys.stdin.read))
    for turn, page in zip(count(), cycle(name for other in PAGES for name in ("wall", other))):
        window.go(page)
        await api.save_label(RUN, item := items[turn % len(items)], RUN, Answer(label="pass", note=str(turn)))
        labels[item] = str(turn)
        await api.save_task(RUN, Task(id=f"task-{turn}", instruction="Open Clock"))
        tasks.append(f"task-{turn}")
        if (await asyncio.wait([over], timeout=PAGE_EVERY_S))[0]:
            return {"errors": errors, "labels": labels, "tasks": tasks}
    raise AssertionError


async def until(api: Api, run: str, condition: Callable[[RunView], object]) -> RunView:
    async with asyncio.timeout(600):
        while not condition(view := await api.get_run(run)):
            assert view.state != "failed", view.error
            await asyncio.sleep(0.25)
    return view


async def listed(api: Api, offset: int = 0) -> list[EpisodeRow]:
    rows: list[EpisodeRow] = []
    while page := (await api.list_episodes(RUN, offset + len(rows), 1000)).rows:
        rows += page
    return rows


async def abuse(api: Api, minutes: float, acknowledged: list[EpisodeRow]) -> list[dict[str, Any]]:
    rng, began, kills = Random(0), time.monotonic(), []
    for place, at_s in enumerate(sorted(rng.uniform(0, min(minutes, MINUTES) * 40) for _ in range(KILLS))):
        await asyncio.sleep(began + at_s - time.monotonic())
        saved = 0
        if place % 3 == 2:
            # A pause acknowledges a checkpoint. Until it learns again, a run shows the count at which it was killed.
            await until(api, RUN, lambda view: view.updates > kills[-1]["updates"])
            await api.pause_run(RUN)
            saved = (await until(api, RUN, lambda view: view.state == "paused")).updates
            await api.resume_run(RUN)
        before = await until(api, RUN, lambda view: view.pid)
        acknowledged += await listed(api, len(acknowledged))
        psutil.Process(before.pid).kill()
        killed_s = time.monotonic() - began
        await until(api, RUN, lambda view: view.state == "interrupted")
        if not (by_itself := place % 2 == 0):
            await api.resume_run(RUN)
        after = await until(api, RUN, lambda view, old=before.pid: view.pid not in (None, old))
        curve = (await api.curves(RUN)).curves.get("steps_per_s")
        kills.append(
            {
                "at_s": round(killed_s),
                "stage": before.stage,
                "updates": before.updates,
                "by_itself": by_itself,
                "down_s": round(time.monotonic() - began - killed_s, 1),
                "checkpoint_kept": after.updates >= saved and (curve.updates[-1] if curve else 0) >= saved,
            }
        )
        print(json.dumps(kills[-1]), file=sys.stderr)
    return kills


def started_here(folder: Path) -> list[psutil.Process]:
    found = []
    for each in psutil.process_iter():
        with suppress(psutil.Error):
            if each.environ().get(MARK) == str(folder) and each.status() != psutil.STATUS_ZOMBIE:
                found.append(each)
    return found


async def sample(folder: Path, samples: dict[tuple[str, int], list[tuple[float, int]]]) -> None:
    while True:
        for each in await asyncio.to_thread(started_here, folder):
            with suppress(psutil.Error):
                module = next((word for word in each.cmdline() if word.startswith("farmdesk.")), "desk")
                samples[module, each.pid].append((each.memory_info().rss / 1e6, each.num_fds()))
        await asyncio.sleep(SAMPLE_EVERY_S)


def flatness(samples: dict[tuple[str, int], list[tuple[float, int]]]) -> dict[str, Any]:
    """For the longest life of each kind of process, the medians of its fifths."""
    figures = {}
    for (module, _), life in sorted(samples.items(), key=lambda each: len(each[1])):
        if (fifth := len(life) // 5) > 0:
            parts = [life[place * fifth : (place + 1) * fifth] for place in range(5)]
            figures[module] = {
                "minutes": round(len(life) * SAMPLE_EVERY_S / 60, 1),
                "mb": [round(statistics.median(mb for mb, _ in part)) for part in parts],
                "open_files": [round(statistics.median(files for _, files in part)) for part in parts],
            }
    return figures


def integrity(database: Path) -> bool:
    with closing(sqlite3.connect(database)) as connection:
        is_whole = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return is_whole and not connection.execute("PRAGMA foreign_key_check").fetchall()


async def soak(folder: Path, workspace: Workspace, minutes: float) -> dict[str, Any]:
    from farmdesk.service.local import open_service
    from farmdesk.sim import Simulator
    from farmdesk.sim.adbd import ServedDevice
    from farmdesk.sim.adbd.flaky import FaultEvent, run_flaky

    faults: list[FaultEvent] = []
    acknowledged: list[EpisodeRow] = []
    samples: dict[tuple[str, int], list[tuple[float, int]]] = defaultdict(list)
    async with AsyncExitStack() as stack:
        devices = [await stack.enter_async_context(ServedDevice(Simulator(seed, SIZE))) for seed in range(SERVED)]
        addresses = ",".join(device.address for device in devices)
        api = await stack.enter_async_context(open_service(workspace, one_shot=True))
        stack.push_async_callback(api.stop_all_agents)
        await api.add_phones(addresses, PhoneSettings(), attach_state=True)
        await api.start_run("evaluation", {"tasks": "starter", "agent": "idle", "phones": "sim:2"}, "to-label")
        await until(api, "to-label", lambda view: view.state == "finished")
        await api.queue_for_labels(RUN, "to-label")
        desk = subprocess.Popen([sys.executable, __file__, "desk"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        stack.callback(desk.terminate)
        for work in (run_flaky(devices, 0, faults.append), sample(folder, samples)):
            stack.callback(asyncio.create_task(work).cancel)

        ends_at = time.monotonic() + minutes * 60
        settings = {"phones": f"sim:{SIMULATORS},{addresses}", "minutes": minutes, "held_out_instances": 4}
        await api.start_run("training", settings, RUN)
        kills = await abuse(api, minutes, acknowledged)
        await asyncio.sleep(ends_at - time.monotonic())
        await api.stop_run(RUN)
        run = await until(api, RUN, lambda view: view.state in ("stopped", "finished"))
        assert run.updates, f"{minutes:g} minutes were too few for an update between the kills"
        toured = json.loads((await asyncio.to_thread(desk.communicate))[0])

        episodes, curves = await listed(api), (await api.curves(RUN)).curves
        for row in episodes:
            for step in (await api.get_episode(RUN, row.number)).steps if row.kept else ():
                await api.run_frame(RUN, step.frame or "", 50)
        notes = {each.item: each.answer.note for each in await api.list_label_items(RUN, RUN) if each.answer}
        updates = curves["steps_per_s"].updates
        return {
            "updates": run.updates,
            "episodes": len(episodes),
            "episodes_on_served_phones": sum(row.phone_id in addresses.split(",") for row in episodes),
            "unscored": run.unscored,
            "success_of_last_50_updates": round(statistics.mean(curves["success"].values[-50:]), 3),
            "faults": Counter(event.kind for event in faults if event.started),
            "kills": kills,
            "acknowledged": {"episodes": len(acknowledged), "labels_and_tasks_each": len(toured["tasks"])},
            "desk_errors": Counter(toured["errors"]),
            "processes": flatness(samples),
            "holds": {
                "episodes_kept": episodes[: len(acknowledged)] == acknowledged,
                "checkpoints_kept": all(kill["checkpoint_kept"] for kill in kills),
                "one_point_an_update": updates == list(range(1, len(updates) + 1)),
                "labels_kept": notes == toured["labels"],
                "tasks_kept": set(await api.find_task_ids(RUN)) == set(toured["tasks"]),
            },
        }


def main(minutes: float) -> None:
    with private_machine() as folder:
        workspace = Workspace(folder / "workspace")
        os.environ |= {"HOME": str(folder), "FARMDESK_WORKSPACE": str(workspace.root), MARK: str(folder)}
        figures = asyncio.run(soak(folder, workspace, minutes))
        _, left = psutil.wait_procs(started_here(folder), timeout=10)
        figures["left"] = [" ".join(each.cmdline()) for each in left if each.status() != psutil.STATUS_ZOMBIE]
        figures["databases"] = len(databases := list(workspace.root.rglob("*.db")))
        figures["holds"] |= {"databases_whole": all(map(integrity, databases)), "none_left": not figures["left"]}
    print(json.dumps(figures, indent=2))
    sys.exit(not all(figures["holds"].values()))


if __name__ == "__main__":
    if sys.argv[1:] == ["desk"]:
        probed_desk(tour)
    else:
        main(float(sys.argv[1]) if sys.argv[1:] else MINUTES)
