"""A served model as agent and as judge: `python benchmarks/real_model.py --url URL --model ID`. Prints JSON.

It uses only the public commands, in a temporary workspace.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import yaml

BAD_INPUT = 2
SCORES = ("episodes", "unscored", "unscored_by_cause", "success_rate", "progress_rate", "false_complete_rate")


def measure(given: argparse.Namespace, folder: Path) -> dict[str, Any]:
    def farmdesk(*arguments: object) -> Any:
        command = [sys.executable, "-m", "farmdesk", *map(str, arguments), "--json", f"--workspace={folder / 'w'}"]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        if done.returncode == BAD_INPUT:
            sys.exit(BAD_INPUT)
        # A part that fails has said why, and must not take the others' scores with it.
        return {"failed": True} if done.returncode else json.loads(done.stdout)

    def asking(*arguments: object) -> dict[str, Any]:
        """With what the command took."""
        farmdesk("models", "reset", "served")
        began = time.monotonic()
        result = farmdesk(*arguments)
        took_s = round(time.monotonic() - began, 1)
        [usage] = farmdesk("models", "list")
        figures = (
            {key: result[key] for key in (*SCORES, "failed") if key in result} if arguments[0] == "run" else result
        )
        return figures | {"wall_s": took_s} | {key: usage[key] for key in ("requests", "tokens_in", "tokens_out")}

    settings = {key: value for key, value in vars(given).items() if key not in ("tasks", "episodes") and value}
    farmdesk("models", "add", "served", *(f"--{key.replace('_', '-')}={value}" for key, value in settings.items()))
    farmdesk("tasks", "export", "--set=starter", checked := folder / "checked.yaml")
    starter = yaml.safe_load(checked.read_text("utf-8"))
    tasks = [starter[place * len(starter) // given.tasks] for place in range(given.tasks)]
    checked.write_text(yaml.safe_dump(tasks, sort_keys=False), "utf-8")
    # Only a task without checks goes to the judge.
    bare = [{key: value for key, value in task.items() if key != "checks"} for task in tasks]
    (unchecked := folder / "unchecked.yaml").write_text(yaml.safe_dump(bare, sort_keys=False), "utf-8")
    run = ("run", f"--phones=sim:{given.concurrency}", "--seed=0")
    judged = (*run, "--tasks", unchecked, "--judge=served")
    return {
        "settings": settings,
        "tasks": [task["id"] for task in tasks],
        "tap_test": asking("models", "test", "served"),
        "as_agent": asking(*run, "--tasks", checked, "--agent=model:served"),
        "judging_solutions_that_should_pass": asking(*judged, "--agent=reference"),
        "judging_idleness_that_should_fail": asking(*judged, "--agent=idle"),
        "judge_against_state_checks": asking("judges", "measure", "served", f"--episodes={given.episodes}"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", required=True, help="of a running server; it ends in /v1")
    parser.add_argument("--model", required=True, help="the id by which the server knows the model")
    parser.add_argument("--dialect", default="generic")
    parser.add_argument("--key-env", metavar="VAR")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--timeout-s", type=float, default=600)
    parser.add_argument("--max-tokens", type=int, default=256)
    parser.add_argument("--max-pixels", type=int, help="of each screenshot; without it, the usual")
    parser.add_argument("--tasks", type=int, default=5, choices=range(1, 21), metavar="N", help="of `starter`")
    parser.add_argument("--episodes", type=int, default=40, help="on which the judge meets the state checks")
    with tempfile.TemporaryDirectory() as folder:
        try:
            scores = measure(parser.parse_args(), Path(folder))
        finally:
            # A run outlives the command that started it.
            stop = [sys.executable, "-m", "farmdesk", "runs", "stop", "--all", f"--workspace={folder}/w"]
            subprocess.run(stop, capture_output=True)
    print(json.dumps(scores, indent=2))
    sys.exit(any("failed" in part for part in scores.values()))


if __name__ == "__main__":
    main()
