"""The built-in policy trained on `bench-train` and scored on `bench-test`: `python benchmarks/generalising.py`.

Takes about 15 minutes, and prints a line of JSON for the training run and for each evaluation.
"""

import json
import subprocess
import sys
import tempfile
from typing import Any

# A longer warm start than the default, as there are nine times the templates of `starter`.
SETTINGS = "{tasks: bench-train, minutes: 8, warm_start_updates: 150, held_out_instances: 2}"


def farmdesk(workspace: str, *arguments: str) -> Any:
    command = [sys.executable, "-m", "farmdesk", "--workspace", workspace, "--json", *arguments]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile("w", suffix=".yaml") as config:
        print(SETTINGS, file=config, flush=True)
        trained = farmdesk(folder, "train", config.name, "--name", "trained")
        print(json.dumps({key: value for key, value in trained.items() if not isinstance(value, dict)}), flush=True)
        farmdesk(
            folder, "run", "--tasks", "bench-test", "--agent", "policy:trained", "--phones", "sim:16", "--name", "test"
        )
        report = farmdesk(folder, "runs", "report", "test")
        print(json.dumps({"overall": report["overall"], "by_difficulty": report["slices"]["difficulty"]}))
