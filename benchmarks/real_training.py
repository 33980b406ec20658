"""Whether RL improves a real model: `OMP_NUM_THREADS=1 python benchmarks/real_training.py [KEY=VALUE ...]`.

SmolLM2-135M is told "Wake me at 6:MM", and must open Clock and then say that it is done. Its supervised start
shows it only "Open any app", with each of three apps, so that it learns the form of a reply but not the choice.
Takes about 13 minutes of one core, and downloads 270 MB. Each KEY=VALUE replaces a training setting.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import yaml

from farmdesk.records import Outcome
from farmdesk.store.run_store import RunStore

APPS = {
    "Clock": {"role": "tab", "text": "Alarm"},
    "Contacts": {"role": "button", "text": "Search contacts"},
    "Messages": {"role": "text", "text": "Messages"},
}
SETTINGS = {
    "model": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "prompt": "Open the right app.{user}{instruction}",
    "device": "cpu",
    "precision": "fp32",
    "gradient_checkpointing": False,
    "max_tokens": 20,
    "lora_rank": 8,
    "phones": "sim:16",
    "warm_start_runs": "shown",
    "warm_start_updates": 20,
    "warm_start_steps": 6,
    "warm_start_rate": 1e-3,
    "algorithm": "grpo",
    "group_size": 8,
    "batch_steps": 32,
    "minibatch_steps": 16,
    "learning_rate": 2e-4,
    "kl_weight": 0,
    "max_staleness": 1,
    "held_out_instances": 16,
    "max_updates": 4,
    "minutes": 600,
}


def task(app: str, **parts: Any) -> dict[str, Any]:
    # With empty lists, a screen is a third as many tokens.
    lists = ("clock.alarms", "contacts.people", "messages.threads", "messages.messages", "messages.unread")
    return {
        "id": app.lower(),
        "max_steps": 2,
        "setup": [{"state": {f"apps.{path}": [] for path in lists}}],
        "checks": [{"element": APPS[app]}],
        "expected_changes": ["apps", "os"],
        **parts,
    }


def measure(folder: Path, settings: dict[str, Any]) -> dict[str, Any]:
    files = {
        "shown.yaml": [task(app, instruction="Open any app", solution=[{"open_app": app}]) for app in APPS],
        "asked.yaml": [task("Clock", instruction="Wake me at 6:{{at}}", parameters={"at": {"range": [10, 59]}})],
        "train.yaml": settings | {"tasks": "asked.yaml"},
    }
    for name, content in files.items():
        (folder / name).write_text(yaml.safe_dump(content))

    def farmdesk(*arguments: str) -> Any:
        command = [sys.executable, "-m", "farmdesk", "--workspace", str(folder), "--json", *arguments]
        return json.loads(subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout)

    began = time.monotonic()
    farmdesk("run", "--tasks", "shown.yaml", "--agent", "reference", "--phones=sim:1", "--repeats=1", "--name=shown")
    result = farmdesk("train", "train.yaml", "--name=trained")
    outcomes = defaultdict(list)
    for episode in RunStore(folder / "runs" / "trained").episodes(kept_only=False):
        if episode.summary.outcome is not Outcome.UNSCORED:
            outcomes[episode.summary.stage].append(episode.summary.outcome is Outcome.PASSED)
    sampled = outcomes.pop("training", [])
    quarter = max(1, len(sampled) // 4)
    outcomes |= {"first quarter of RL, sampled": sampled[:quarter], "last quarter of RL, sampled": sampled[-quarter:]}
    return {
        **{stage: f"{sum(passed)} of {len(passed)}" for stage, passed in outcomes.items()},
        **{key: result[key] for key in ("updates", "steps", "unscored")},
        "command_s": round(time.monotonic() - began),
    }


if __name__ == "__main__":
    given = {key: yaml.safe_load(value) for key, _, value in (each.partition("=") for each in sys.argv[1:])}
    with tempfile.TemporaryDirectory() as name:
        print(json.dumps(measure(Path(name), SETTINGS | given), indent=2))
