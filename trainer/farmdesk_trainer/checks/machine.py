"""Whether the machine has room for a run. `weights` is a model's number of them, or None for the built-in policy."""

import math
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from farmdesk.service.training.api import Finding
from farmdesk.workspace import Workspace
from farmdesk_trainer.checks.model_files import cache_folder
from farmdesk_trainer.config import TrainConfig

GB = 1e9
_BUILT_IN_RAM, _BUILT_IN_CHECKPOINT = 1 * GB, 7e6
_LIBRARIES_RAM, _VLLM_RAM, _CUDA_CONTEXT = 1.5 * GB, 4 * GB, 1 * GB
_PROMPT_TOKENS, _PIXELS_A_TOKEN, _VOCABULARY, _REPLIES_AT_ONCE = 1000, 28 * 28, 150_000, 16
_SMALLER = "lower micro_batch_steps or max_pixels, or choose a smaller model"


class Gpu(NamedTuple):
    name: str
    total: float
    free: float


def gigabytes(size: float) -> str:
    return f"{size / GB:,.1f} GB" if size >= GB / 10 else f"{size / 1e6:.0f} MB"


def find_gpus() -> list[Gpu]:
    """Those that torch would see, in its order."""
    query = ["nvidia-smi", "--query-gpu=index,uuid,memory.total,memory.free,name", "--format=csv,noheader,nounits"]
    try:
        listed = subprocess.run(query, capture_output=True, text=True, timeout=10, check=True).stdout
        rows = [line.split(", ", 4) for line in listed.splitlines()]
        gpus = {(index, uuid): Gpu(name, int(total) << 20, int(free) << 20) for index, uuid, total, free, name in rows}
    except (OSError, ValueError, subprocess.SubprocessError):
        return []
    if (visible := os.environ.get("CUDA_VISIBLE_DEVICES")) is None:
        return list(gpus.values())
    return [gpu for wanted in visible.split(",") for names, gpu in gpus.items() if wanted.strip() in names]


def learner_bytes(config: TrainConfig, weights: int, *, on_gpu: bool) -> float:
    """A transformer's layers times their width, which sets what it holds for a token, goes as the root of its size."""
    width = 2 if config.precision == "bf16" or (config.precision == "auto" and on_gpu) else 4
    tokens = _PROMPT_TOKENS + (config.history_images + 1) * config.max_pixels / _PIXELS_A_TOKEN + config.max_tokens
    context = tokens * math.sqrt(weights) * width
    step = context * (3 if config.gradient_checkpointing else 40) + config.max_tokens * _VOCABULARY * 12
    sampling = _REPLIES_AT_ONCE * context if config.sampler == "local" else 0
    steps = config.micro_batch_steps or config.minibatch_steps
    return weights * width + 16 * _adapter_weights(config, weights) + steps * step + sampling


def check_memory(config: TrainConfig, weights: int | None) -> Iterator[Finding]:
    needed, remedy = _BUILT_IN_RAM, "close other programs"
    if weights:
        starts_vllm = config.sampler == "vllm" and not config.server_url
        # Each step of a batch keeps its screenshots.
        screens = (config.max_staleness + 1) * config.batch_steps * (config.history_images + 1) * config.max_pixels * 3
        needed, remedy = _LIBRARIES_RAM + screens + _VLLM_RAM * starts_vllm, f"{remedy}, {_SMALLER}"
        gpus, place = [] if config.device == "cpu" else find_gpus(), int(config.device.partition(":")[2] or 0)
        if place < len(gpus):
            yield from _check_gpu(config, weights, gpus[place], starts_vllm)
        elif gpus:
            words = f"There is no {config.device}, as nvidia-smi lists {len(gpus)}; set device to one from cuda:0"
            yield Finding(topic="GPU", level="problem", words=words)
        else:
            needed += learner_bytes(config, weights, on_gpu=False)
            if config.device != "cpu":
                outcome = "the model trains on the CPU, slowly" if config.device == "auto" else "cuda may not work"
                words = f"nvidia-smi finds no GPU, so {outcome}; check the driver, or set device to cpu."
                yield Finding(topic="GPU", level="warning", words=words)
    yield _room("Memory", "of RAM", needed, psutil.virtual_memory().available, remedy)


def check_disk(workspace: Workspace, config: TrainConfig, weights: int | None, downloads: bool) -> Iterator[Finding]:
    # With the optimiser's two moments.
    checkpoint = 12 * _adapter_weights(config, weights) if weights else _BUILT_IN_CHECKPOINT
    # The best, the one before RL, and the one being written.
    parts = {"checkpoints": (config.keep_checkpoints + 3) * checkpoint, "frames": config.frames_budget_mb * 1e6}
    folder = _existing(workspace.runs)
    if weights and downloads:
        if (cache := _existing(cache_folder())).stat().st_dev == folder.stat().st_dev:
            parts["the model"] = 2 * weights
        else:
            remedy = "free some space, or set HF_HOME to a folder on another disk"
            yield _room("Disk", f"for the model in {cache}", 2 * weights, shutil.disk_usage(cache).free, remedy)
    if (free := shutil.disk_usage(folder).free) < checkpoint / 2:
        words = f"{folder} has {gigabytes(free)} free, which is too little for one checkpoint; free some space"
        yield Finding(topic="Disk", level="problem", words=words)
    else:
        what = f"at most ({', '.join(f'{name} {gigabytes(size)}' for name, size in parts.items())})"
        remedy = "free some space, or lower frames_budget_mb or keep_checkpoints"
        yield _room("Disk", what, sum(parts.values()), free, remedy)


def _check_gpu(config: TrainConfig, weights: int, gpu: Gpu, starts_vllm: bool) -> Iterator[Finding]:
    needed, what, remedy = _CUDA_CONTEXT + learner_bytes(config, weights, on_gpu=True), f"of {gpu.name}", _SMALLER
    if starts_vllm:
        share, least = config.server_memory * gpu.total, 2 * weights + 2 * _CUDA_CONTEXT
        if share < least:
            words = f"vLLM needs about {gigabytes(least)}, and its share is {gigabytes(share)}; raise server_memory."
            yield Finding(topic="GPU", level="warning", words=words)
        needed, what = needed + share, f"{what}, with vLLM's {gigabytes(share)}"
        remedy = f"use a vLLM on another GPU, {remedy}"
    yield _room("GPU", what, needed, gpu.free, remedy)


def _room(topic: str, what: str, needed: float, free: float, remedy: str) -> Finding:
    words = f"The run needs about {gigabytes(needed)} {what}, and {gigabytes(free)} is free"
    if needed <= free:
        return Finding(topic=topic, level="ok", words=f"{words}.")
    return Finding(topic=topic, level="warning", words=f"{words}; {remedy}.")


def _adapter_weights(config: TrainConfig, weights: int) -> float:
    return 30 * config.lora_rank * math.sqrt(weights)


def _existing(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if each.exists())
