"""Which of a model's files are on this machine. Nothing here uses the network."""

from importlib.util import find_spec
from pathlib import Path


def is_described(model: str) -> bool:
    """Whether it can be checked, or refused, with nothing fetched."""
    return not _is_on_hub(model) or _snapshot(model) is not None


def is_downloaded(model: str) -> bool:
    if not _is_on_hub(model):
        return True
    names = [file.stem for file in snapshot.glob("model*.safetensors")] if (snapshot := _snapshot(model)) else []
    # A part is called model-00001-of-00004.
    parts = names[0].rpartition("-of-")[2] if names else ""
    return len(names) >= (int(parts) if parts.isdecimal() else 1)


def cache_folder() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE)


def _is_on_hub(model: str) -> bool:
    if Path(model).is_dir() or not find_spec("transformers"):
        return False
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    try:
        validate_repo_id(model)
    except ValueError:
        return False
    return True


def _snapshot(model: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    return Path(file).parent if isinstance(file := try_to_load_from_cache(model, "config.json"), str) else None
