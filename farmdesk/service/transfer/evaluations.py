"""What a report needs of a finished evaluation, and whether four of them may be compared."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from farmdesk.errors import BadInput
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.manifest import PlannedPhone
from farmdesk.service.transfer.api import TaskResult
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Evaluated:
    run: str
    agent: str
    """As people would name it."""
    identity: str
    settings: dict[str, Any]
    versions: dict[str, str]
    """Of its tasks, by id."""
    phones: list[PlannedPhone]
    judges: set[str]
    by_task: dict[str, TaskResult]
    unscored_by_cause: dict[str, int]


def read_evaluation(workspace: Workspace, run: str) -> Evaluated:
    folder = RunFolder.find(workspace, run)
    manifest, status = folder.manifest(), folder.status()
    if manifest.kind != "evaluation":
        raise BadInput(f"Run {run} is no evaluation; `farmdesk runs list` shows each run's kind")
    if status.state != "finished":
        raise BadInput(f"Run {run} has not finished (it is {status.state}); wait for it, or resume it")
    agent, summary = manifest.settings["agent"], status.summary
    if policy := next(folder.path.glob("policy-*.safetensors"), None):
        agent = f"{agent.partition('@')[0]}@{int(policy.stem.removeprefix('policy-'))}"
    by_task = {
        task: TaskResult(
            success_rate=each["success_rate"], scored=each["episodes"] - each["unscored"], unscored=each["unscored"]
        )
        for task, each in summary["by_task"].items()
    }
    return Evaluated(
        run,
        agent,
        identity(agent, folder.path),
        manifest.settings,
        {task.id: task.version for task in map(Task.model_validate, manifest.tasks)},
        folder.phones_ever(),
        set(summary.get("by_judge", ())),
        by_task,
        summary["unscored_by_cause"],
    )


def identity(agent: str, kept_in: Path) -> str:
    """That of its own copy, if it keeps one: a name such as `policy:RUN` means another agent after each update."""
    copies = sorted(
        [*kept_in.glob("policy-*.safetensors"), *kept_in.glob("model-*.json"), *kept_in.glob("team-*.json")]
    )
    return " ".join(_digest(copy, copy.stat().st_mtime_ns) for copy in copies) or agent


def require_comparable(
    base_sim: Evaluated, trained_sim: Evaluated, base_real: Evaluated, trained_real: Evaluated
) -> None:
    if len({each.run for each in (base_sim, trained_sim, base_real, trained_real)}) < 4:
        raise BadInput("A run is given twice; give four different runs")
    for each in (base_sim, trained_sim):
        if real := [phone.id for phone in each.phones if phone.kind == "adb" and not phone.served]:
            raise BadInput(f"Run {each.run} had the real phone {real[0]}; give a run on simulators alone in its place")
    for each in (base_real, trained_real):
        if any(phone.kind != "adb" for phone in each.phones):
            raise BadInput(f"Run {each.run} had simulators; give a run on ADB phones alone in its place")
    for one, other in ((base_sim, base_real), (trained_sim, trained_real)):
        if one.identity != other.identity:
            agents = f"{one.agent} and {other.agent}" if one.agent != other.agent else f"two versions of {one.agent}"
            raise _refusal(one, other, f"they played {agents}", "the same agent")
    if base_sim.identity == trained_sim.identity:
        raise _refusal(base_sim, trained_sim, f"both played {base_sim.agent}", "a base agent and a trained one")
    for one, other in ((base_sim, trained_sim), (base_real, trained_real)):
        if one.versions != other.versions and one.settings.get("conditions", "") != other.settings.get(
            "conditions", ""
        ):
            raise _refusal(one, other, "their simulators' conditions differ", "the same conditions")
        if differing := sorted(one.versions.items() ^ other.versions.items()):
            raise _refusal(one, other, f"task {differing[0][0]} differs, or is in only one", "the same tasks")
        if len(judges := one.judges | other.judges) > 1:
            raise BadInput(
                f"Runs {one.run} and {other.run} cannot be compared, as {' and '.join(sorted(judges))} scored them; "
                "have one judge score both, with `farmdesk runs judge RUN --judge NAME --all`"
            )
    for other in (trained_sim, base_real, trained_real):
        if (splits := [each.settings["split"] for each in (base_sim, other)])[0] != splits[1]:
            raise _refusal(base_sim, other, f"they drew from {' and from '.join(splits)} instances", "the same split")


def _refusal(one: Evaluated, other: Evaluated, why: str, wanted: str) -> BadInput:
    return BadInput(f"Runs {one.run} and {other.run} cannot be compared, as {why}; give runs of {wanted}")


@lru_cache(maxsize=256)
def _digest(path: Path, _modified_ns: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
