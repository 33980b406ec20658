"""Which checkpoints a run has. Free of torch."""

from pathlib import Path


def checkpoint_file(run_folder: Path, update: int) -> Path:
    return run_folder / "checkpoints" / f"{update:08}.safetensors"


def saved_updates(run_folder: Path) -> list[int]:
    names = (file.stem for file in run_folder.glob("checkpoints/*.safetensors"))
    return sorted(int(name) for name in names if name.isdecimal())


def prune(run_folder: Path, keep: int) -> None:
    """Leave the latest, and the one from before RL."""
    for update in saved_updates(run_folder)[:-keep]:
        if update:
            checkpoint_file(run_folder, update).unlink()
