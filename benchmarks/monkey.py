"""Random actions on phones of every condition: `python benchmarks/monkey.py [ACTIONS] [FIRST_SEED] [APP]`.

A million take about ten minutes. Prints each place where an exception came from, and then one line of JSON.
"""

import json
import sys
import traceback
from collections import Counter
from itertools import cycle
from random import Random

from farmdesk.conditions import EVERYTHING
from farmdesk.sim import Simulator
from farmdesk.sim.apps import installed
from farmdesk.sim.inspection.monkey import random_action
from farmdesk.sim.session import screen_name

A_PHONE, PAINT_EVERY = 500, 50


def main(actions: int, first_seed: int, apps: list[str]) -> None:
    seen, raised, done = set(), Counter(), 0
    for seed, app in enumerate(cycle(apps), first_seed):
        sim, rng = Simulator(seed, **(EVERYTHING.model_dump() if seed % 3 == 0 else {})), Random(seed)
        try:
            for step in range(A_PHONE):
                # Mostly it stays with one app, to get deep into it.
                if screen_name(sim.snapshot()) == "launcher" and rng.random() < 0.8:
                    sim.step({"type": "open_app", "app": app})
                sim.step(random_action(sim, rng))
                seen.add(screen_name(sim.snapshot()))
                done += 1
                if step % PAINT_EVERY == 0:
                    sim.picture().image(108)
        except Exception as error:
            place = next(
                each
                for each in reversed(traceback.extract_tb(error.__traceback__))
                if "apps" in each.filename or each.name == "main"
            )
            if not raised[where := f"{place.filename}:{place.lineno}"]:
                print(f"seed {seed}, {screen_name(sim.snapshot())}: {error!r} at {where}", flush=True)
            raised[where] += 1
        if done >= actions:
            break
    screens = {f"{name}/{screen}" for name in apps for screen in installed()[name].views}
    print(
        json.dumps(
            {
                "actions": done,
                "exceptions": raised.total(),
                "screens": len(screens),
                "not_reached": sorted(screens - seen),
            }
        )
    )


if __name__ == "__main__":
    actions, first_seed = [*map(int, sys.argv[1:3]), *(1_000_000, 0)[len(sys.argv[1:3]) :]]
    main(actions, first_seed, sys.argv[3:] or list(installed()))
