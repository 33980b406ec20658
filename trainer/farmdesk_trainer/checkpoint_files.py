"""Which checkpoints a run has. Free of torch."""

from pathlib import Path

from farmdesk.errors import BadInput
from farmdesk.runs.folder import RunFolder
from farmdesk.workspace import Workspace, replacing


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
    return int(mark.read_bytes()) if mark.exists() else None


def find_checkpoint(workspace: Workspace, reference: str) -> Path:
    """`RUN@UPDATE`, `RUN@best`, or `RUN` for its latest."""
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
    return checkpoint_file(folder, int(wanted) if pinned else updates[-1])


def prune(run_folder: Path, keep: int) -> None:
    """Leave the latest, the best, and the one from before RL."""
    for update in saved_updates(run_folder)[:-keep]:
        if update not in (0, best_update(run_folder)):
            checkpoint_file(run_folder, update).unlink()
