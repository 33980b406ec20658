"""What `farmdesk train --minutes 5` reaches on seeds 0, 1 and 2: `python benchmarks/learning.py [TRAIN OPTIONS]`.

Takes about 17 minutes, and prints one line of JSON a seed. Options are passed on, such as `--algorithm grpo`.
"""

import asyncio
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean
from typing import Any

from farmdesk.service.local import open_service
from farmdesk.workspace import Workspace

WINDOW_S = 10
CURVE_AT_S = (10, 30, 60, 120, 300)


async def measure(workspace: Workspace, seed: int) -> dict[str, Any]:
    command = [sys.executable, "-m", "farmdesk", "--workspace", str(workspace.root), "--json"]
    began = time.monotonic()
    train = [*command, "train", "--minutes", "5", "--seed", str(seed), *sys.argv[1:]]
    result = json.loads(subprocess.run(train, check=True, stdout=subprocess.PIPE).stdout)
    elapsed_s = round(time.monotonic() - began)
    async with open_service(workspace) as service:
        curve = (await service.curves(result["run"])).curves["success"]
    points = list(zip(curve.seconds, curve.values, strict=True))
    windows = {end: [value for seconds, value in points if end - WINDOW_S < seconds <= end] for end in CURVE_AT_S}
    return result | {
        "seed": seed,
        "gain_by_rl": result["success_after"] - result["success_before_rl"],
        "training_success_at_s": {end: round(fmean(values), 3) for end, values in windows.items() if values},
        "command_s": elapsed_s,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(3):
            print(json.dumps(asyncio.run(measure(Workspace(Path(folder)), seed))), flush=True)
