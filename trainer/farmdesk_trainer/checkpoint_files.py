"""Which checkpoints a run has. Free of torch."""

from pathlib import Path

from farmdesk.errors import BadInput
from farmdesk.runs.folder import RunFolder
from farmdesk.workspace import Workspace


def checkpoint_file(run_folder: Path, update: int) -> Path:
    return run_folder / "checkpoints" / f"{update:08}.safetensors"


def saved_updates(run_folder: Path) -> list[int]:
    names = (file.stem for file in run_folder.glob("checkpoints/*.safetensors"))
    return sorted(int(name) for name in names if name.isdecimal())


def find_checkpoint(workspace: Workspace, reference: str) -> Path:
    """`RUN@UPDATE`, or `RUN` for its latest."""
    name, pinned, wanted = reference.partition("@")
    folder = RunFolder.find(workspace, name).path
    if not (updates := saved_updates(folder)):
        raise BadInput(f"Run {name} has no checkpoint; name a training run that has got past its first test")
    if pinned and not (wanted.isdecimal() and int(wanted) in updates):
        raise BadInput(f"Run {name} has no checkpoint at update {wanted!r}; it has {', '.join(map(str, updates))}")
    return checkpoint_file(folder, int(wanted) if pinned else updates[-1])


def prune(run_folder: Path, keep: int) -> None:
    """Leave the latest, and the one from before RL."""
    for update in saved_updates(run_folder)[:-keep]:
        if update:
            checkpoint_file(run_folder, update).unlink()
