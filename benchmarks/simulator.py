"""The simulator's speed and memory, on one core: `python benchmarks/simulator.py [MOBILEGYM_URL]`.

The work is the reference solutions of the benchmark's templates, each on a phone of its own that no earlier pass has
seen. Only steps that change the screen are timed. Takes four minutes, and prints JSON.
"""

import gc
import io
import json
import multiprocessing
import os
import sys
import tracemalloc
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import fmean, median
from time import perf_counter
from typing import NamedTuple

import psutil
from mobilegym_step import mobilegym_step_ms

from farmdesk.actions import Action
from farmdesk.sim import Simulator
from farmdesk.sim.apps import installed
from farmdesk.sim.inspection.monkey import random_action
from farmdesk.sim.paths import State
from farmdesk.tasks.files import built_in_tasks
from farmdesk.tasks.instances import Template
from farmdesk.tasks.placeholders import fill_value
from farmdesk.tasks.playback import Playback

ALIVE, USED = 10_000, 200


class Script(NamedTuple):
    app: str
    start: State
    steps: list[tuple[Action, bool]]
    """Each with whether it changes the screen."""


def scripts(seed: int) -> list[Script]:
    made = []
    for task in (*built_in_tasks("bench-train"), *built_in_tasks("bench-test")):
        instance = Template(task).draw(seed)
        sim = Simulator.of(instance.start)
        for step in task.setup:
            sim.patch(fill_value(step.state or {}, instance.values))
        start, steps, playback, shown = sim.snapshot(), [], Playback(instance.solution, instance.values), sim.elements()
        while action := playback.next_action(shown):
            sim.step(action)
            steps.append((action, shown != (shown := sim.elements())))
        made.append(Script(task.apps[0], start, steps))
    return made


def recorded(seed: int) -> list[Script]:
    """In another process, so that finding the actions warms no cache here."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return [
            each._replace(start=Simulator.of(each.start).snapshot()) for each in pool.submit(scripts, seed).result()
        ]


def with_elements(work: list[Script]) -> dict[str, float]:
    times = []
    for _, start, steps in work:
        sim = Simulator.of(start)
        for action, changes in steps:
            began = perf_counter()
            sim.step(action)
            sim.elements()
            times += [perf_counter() - began] * changes
    return {"steps": len(times), "steps_a_second": round(1 / fmean(times))}


def with_jpeg(work: list[Script]) -> dict[str, object]:
    whole, encoding = defaultdict(list), []
    for app, start, steps in work:
        sim = Simulator.of(start)
        for action, changes in steps:
            began = perf_counter()
            sim.step(action)
            if changes:
                image = sim.screenshot()
                painted = perf_counter()
                image.save(io.BytesIO(), "JPEG", quality=80)
                whole[app].append((ended := perf_counter()) - began)
                encoding.append(ended - painted)
    times = [each for of_app in whole.values() for each in of_app]
    return {
        "step_ms": round(1000 * fmean(times), 2),
        "encoding_ms": round(1000 * fmean(encoding), 2),
        "times_the_encoding": round(fmean(times) / fmean(encoding), 2),
        "step_ms_by_app": {app: round(1000 * fmean(each), 1) for app, each in sorted(whole.items())},
    }


def fork_ms() -> float:
    sim, times = used(Simulator()), []
    for _ in range(2000):
        began = perf_counter()
        sim.fork()
        times.append(perf_counter() - began)
    return round(1000 * median(times), 4)


def used(sim: Simulator) -> Simulator:
    """In every app."""
    rng = Random(sim.snapshot()["os"]["seed"])
    for app in installed():
        sim.step({"type": "open_app", "app": app})
        for _ in range(5):
            sim.step(random_action(sim, rng))
    sim.elements()
    return sim


def memory() -> dict[str, float]:
    """The growth of the process for fresh phones, and what dropping them frees for used ones."""
    gc.collect()
    before, phones = psutil.Process().memory_info().rss, [Simulator(seed) for seed in range(ALIVE)]
    for sim in phones:
        sim.elements()
    fresh = (psutil.Process().memory_info().rss - before) / ALIVE
    tracemalloc.start()
    others = [used(Simulator(ALIVE + seed)) for seed in range(USED)]
    held = tracemalloc.get_traced_memory()[0]
    del others
    gc.collect()
    freed = (held - tracemalloc.get_traced_memory()[0]) / USED
    tracemalloc.stop()
    return {"alive": len(phones), "fresh_kb": round(fresh / 1000, 1), "used_kb": round(freed / 1000)}


if __name__ == "__main__":
    passes = [recorded(seed) for seed in range(3)]
    theirs = {"on_all_cores": mobilegym_step_ms(sys.argv[1])} if sys.argv[1:] else {}
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    theirs |= {"on_one_core": mobilegym_step_ms(sys.argv[1])} if sys.argv[1:] else {}
    gc.collect()
    gc.freeze()
    figures = {"first_pass_with_jpeg": with_jpeg(passes[0]), "with_jpeg": with_jpeg(passes[1])}
    figures["with_elements"] = with_elements(passes[2])
    print(json.dumps(figures | {"mobilegym_step_ms": theirs, "fork_ms": fork_ms(), "memory": memory()}, indent=1))
