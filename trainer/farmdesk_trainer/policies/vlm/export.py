"""A checkpoint as a folder that plain transformers, PEFT and vLLM load."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from safetensors import SafetensorError

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.runs.folder import RunFolder
from farmdesk.workspace import Workspace
from farmdesk_trainer.checkpoint_files import find_checkpoint
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.policies.vlm.family import CARD, check_model, model_file
from farmdesk_trainer.policies.vlm.speech import USUAL_SCREEN, Speech

_VIDEO_SETTINGS = "video_preprocessor_config.json"


def export(workspace: Workspace, reference: str, out: Path, *, merged: bool) -> dict[str, Any]:
    """Whole or not at all. Returns its card."""
    file = find_checkpoint(workspace, reference)
    run = file.parent.parent.name
    config = TrainConfig.model_validate(RunFolder(workspace, run).manifest().settings)
    if not config.model:
        raise BadInput(f"Run {run} trained the built-in policy, which only FarmDesk plays; use it as policy:{run}")
    out = out.resolve()
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise BadInput(f"{out} already exists, and would be overwritten; name a new or empty folder")
    check_model(config)
    card = {"kind": "merged model" if merged else "adapter", "run": run, "update": int(file.stem)} | _usage(config)
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=out.parent) as drafts:
        (draft := Path(drafts, "model")).mkdir()
        try:
            _write(config, file, draft, merged)
        except SafetensorError as error:
            raise FarmDeskError(f"{out} could not be written ({error}); check the disk's free space") from None
        (draft / CARD).write_text(json.dumps(card, indent=2), "utf-8")
        (draft / "README.md").write_text(_page(card), "utf-8")
        if out.exists():
            out.rmdir()
        draft.rename(out)
    return card


def _write(config: TrainConfig, file: Path, folder: Path, merged: bool) -> None:
    from farmdesk_trainer.checkpoints import Checkpoint
    from farmdesk_trainer.policies.vlm.policy import load_policy, precision_of

    # First, as a live run prunes its checkpoints. And on the CPU, as it may fill the GPU.
    checkpoint = Checkpoint(file)
    precision = precision_of(config) if merged else "bf16"
    policy = load_policy(config.model_copy(update={"device": "cpu", "precision": precision}))
    checkpoint.load_policy(policy)
    if merged:
        policy.model.merge_and_unload().save_pretrained(folder)
    else:
        policy.write_adapter(folder)
    policy.encoder.processor.save_pretrained(folder)
    if policy.speech.sees_pixels:
        # The processor was loaded without its part for video, which falls back on these two files.
        policy.encoder.processor.image_processor.save_pretrained(folder)
        if video := model_file(config.model, _VIDEO_SETTINGS):
            shutil.copyfile(video, folder / _VIDEO_SETTINGS)


def _usage(config: TrainConfig) -> dict[str, Any]:
    speech = Speech(config)
    sizes = "{}x{} is sent as {}x{}".format(*USUAL_SCREEN, *speech.usual_size)
    return {
        "base_model": config.model,
        "dialect": config.dialect,
        "points": speech.dialect.convention,
        "shown": f"screenshots; {sizes}" if speech.sees_pixels else "the element list, as text",
        **config.model_dump(include={"max_pixels", "history_images", "max_tokens", "temperature", "lora_rank"}),
        "prompt": config.prompt or speech.dialect.prompt,
    }


def _page(card: dict[str, Any]) -> str:
    """Indented, so that names and the prompt stay text."""
    facts = "\n".join(f"{key}: {value}" for key, value in card.items() if key != "prompt")
    facts, prompt = ("\n".join(f"    {line}" for line in text.splitlines()) for text in (facts, card["prompt"]))
    return (
        f"# A phone agent, trained with FarmDesk\n\nIt keeps the licence of its base model.\n\n{facts}\n\n"
        f"## Prompt\n\nWhat precedes `{{user}}` is the system message.\n\n{prompt}\n"
    )
