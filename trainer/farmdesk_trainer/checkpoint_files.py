"""Which checkpoints a run has, and which of them are sound. Free of torch."""

import logging
from contextlib import suppress
from pathlib import Path

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.runs.dependants import named_updates, unfinished_runs
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.unattended.alerts import Alerts
from farmdesk.runs.unattended.values import Finding
from farmdesk.store.checkpoint_seal import damage
from farmdesk.workspace import Workspace, replacing

log = logging.getLogger(__name__)


def checkpoint_file(run_folder: Path, update: int) -> Path:
    return run_folder / "checkpoints" / f"{update:08}.safetensors"


def saved_updates(run_folder: Path) -> list[int]:
    names = (file.stem for file in run_folder.glob("checkpoints/*.safetensors"))
    return sorted(int(name) for name in names if name.isdecimal())


def mark_best(run_folder: Path, update: int) -> None:
    with replacing(run_folder / "checkpoints" / "best") as file:
        file.write(str(update).encode())


def best_update(run_folder: Path) -> int | None:
    mark = run_folder / "checkpoints" / "best"
    return int(said) if mark.exists() and (said := mark.read_bytes()).isdigit() else None


def find_checkpoint(workspace: Workspace, reference: str) -> Path:
    """`RUN@UPDATE`, `RUN@best`, or `RUN` for its latest that is sound."""
    name, pinned, wanted = reference.partition("@")
    folder = RunFolder.find(workspace, name).path
    if not (updates := saved_updates(folder)):
        raise BadInput(f"Run {name} has no checkpoint; name a training run that has got past its first test")
    if wanted == "best":
        if (best := best_update(folder)) is None:
            raise BadInput(f"Run {name} has no best checkpoint, as it has no validation set; name its latest, {name}")
        wanted = str(best)
    if pinned and not (wanted.isdecimal() and int(wanted) in updates):
        raise BadInput(f"Run {name} has no checkpoint at update {wanted!r}; it has {', '.join(map(str, updates))}")
    if not pinned:
        return checkpoint_file(folder, _latest_sound(workspace, folder))
    if why := damage(file := checkpoint_file(folder, int(wanted))):
        raise BadInput(f"{file} is damaged ({why}); name another of {', '.join(map(str, updates))}")
    return file


def resume_from(workspace: Workspace, run_folder: Path) -> Path | None:
    """For the run itself. Damaged checkpoints after the one that it returns are set aside."""
    if not saved_updates(run_folder):
        return None
    sound = _latest_sound(workspace, run_folder)
    for file in (checkpoint_file(run_folder, update) for update in saved_updates(run_folder) if update > sound):
        file.replace(file.with_name(f"damaged-{file.stem}"))
    if (best_update(run_folder) or 0) > sound:
        (run_folder / "checkpoints" / "best").unlink()
    return checkpoint_file(run_folder, sound)


def _latest_sound(workspace: Workspace, run_folder: Path) -> int:
    damaged: dict[Path, str] = {}
    for update in reversed(saved_updates(run_folder)):
        file = checkpoint_file(run_folder, update)
        if why := damage(file):
            damaged[file] = why
            continue
        for other, why in damaged.items():
            finding = Finding(
                f"The checkpoint of update {int(other.stem):,} cannot be used, as {why}",
                f"That of update {update:,} takes its place. Check the disk, if no crash explains it",
            )
            log.warning("Run %s: %s. %s", run_folder.name, *finding)
            # The run's folder may be read-only to whoever plays its policy.
            with suppress(OSError, FarmDeskError):
                subject = f"{other.name} of {other.stat().st_mtime:.0f}"
                Alerts(RunFolder(workspace, run_folder.name)).report_event("checkpoint", finding, subject)
        return update
    raise BadInput(
        f"Every checkpoint of run {run_folder.name} is damaged ({next(iter(damaged.values()))}); "
        f"restore {run_folder / 'checkpoints'} from a backup, or start a new run"
    )


def prune(workspace: Workspace, run_folder: Path, keep: int) -> None:
    """Leave the latest, the best, the one from before RL, and those that an unfinished run names."""
    if old := set(saved_updates(run_folder)[:-keep]) - {0, best_update(run_folder)}:
        for update in old - named_updates(run_folder.name, unfinished_runs(workspace)):
            checkpoint_file(run_folder, update).unlink()
