"""The curriculum against tasks in turn, on `starter`, at equal numbers of updates: `python benchmarks/curriculum.py`.

Takes about 12 minutes of one core, and prints a line of JSON a run.
"""

import json

from slow_farm import Farm, without_waiting

from farmdesk.phones.simulated import SimPhone
from farmdesk.tasks.files import built_in_tasks

UPDATES = 60

if __name__ == "__main__":
    for seed in range(3):
        for curriculum in ("uniform", "progress"):
            settings = {"minutes": 600, "max_updates": UPDATES, "curriculum": curriculum, "seed": seed}
            phones = [SimPhone(f"sim-{number}") for number in range(64)]
            summary = without_waiting(Farm(settings, built_in_tasks("starter"), phones).train()).summary
            shown = {key: summary[key] for key in ("steps", "success_before_rl", "success_after")}
            print(json.dumps({"curriculum": curriculum, "seed": seed} | shown), flush=True)
