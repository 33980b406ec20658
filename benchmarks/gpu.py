"""Memory and tokens a second, in sampling and in learning: `python benchmarks/gpu.py [--tiny] [KEY=VALUE ...]`.

The model has the sizes of Qwen3-VL-4B and random weights, so nothing is downloaded. Its prompts are a simulator's
screens under the dialect's own prompt. `--tiny` tries the script on any machine. Each KEY=VALUE replaces a setting.
"""

import asyncio
import json
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import yaml
from transformers import AutoModelForImageTextToText, Qwen3VLConfig

from farmdesk.models.dialects import find_dialect
from farmdesk.sim import Simulator
from farmdesk.tasks.files import built_in_tasks
from farmdesk.tasks.instances import instantiate
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.experience import Group, Rollout
from farmdesk_trainer.learner import Learner
from farmdesk_trainer.policies.protocol import PolicyStep, Sampler
from farmdesk_trainer.policies.vlm.local import MOST_IN_A_BATCH
from farmdesk_trainer.policies.vlm.policy import load_policy
from farmdesk_trainer.policies.vlm.sampler import open_sampler
from farmdesk_trainer.waits import Waits

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.trainer.vlm import tiny

TASKS = built_in_tasks("starter")[:MOST_IN_A_BATCH]
TEXT = {
    "vocab_size": 151_936,
    "hidden_size": 2560,
    "intermediate_size": 9728,
    "num_hidden_layers": 36,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "head_dim": 128,
    "initializer_range": 0.02,
    "rope_parameters": {"rope_type": "default", "rope_theta": 5e6, "mrope_section": [24, 20, 20]},
}
VISION = {
    "depth": 24,
    "hidden_size": 1024,
    "intermediate_size": 4096,
    "num_heads": 16,
    "out_hidden_size": 2560,
    "num_position_embeddings": 2304,
    "deepstack_visual_indexes": [5, 11, 17],
}


def enlarged(folder: Path) -> Qwen3VLConfig:
    layout = Qwen3VLConfig.from_pretrained(folder).to_dict()
    layout |= {"text_config": layout["text_config"] | TEXT, "vision_config": layout["vision_config"] | VISION}
    return Qwen3VLConfig.from_dict(layout | {"tie_word_embeddings": True})


def build(parent: Path, is_tiny: bool) -> Path:
    # With a token for each word of the prompt, it is about as long as Qwen's own tokenizer makes it.
    prompt = find_dialect("qwen3-vl").prompt
    folder = tiny.build(parent, "qwen3-vl", sorted({f" {word}" for word in prompt.split()}))
    if not is_tiny:
        (folder / "model.safetensors").unlink()
        with torch.device("cuda"):
            AutoModelForImageTextToText.from_config(enlarged(folder), dtype=torch.bfloat16).save_pretrained(folder)
    return folder


@contextmanager
def measured(device: torch.device) -> Iterator[dict[str, Any]]:
    figures: dict[str, Any] = {}
    if on_gpu := device.type == "cuda":
        torch.cuda.empty_cache()
        torch.cuda.reset_peak_memory_stats(device)
    began = time.monotonic()
    yield figures
    if on_gpu:
        torch.cuda.synchronize(device)
        figures["peak_gpu_gb"] = round(torch.cuda.max_memory_reserved(device) / 1e9, 2)
    figures["peak_process_gb"] = round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6, 2)
    figures["seconds"] = round(time.monotonic() - began, 2)


async def sample(sampler: Sampler) -> list[PolicyStep]:
    players = [sampler.actor(greedy=False).begin(instantiate(task, 0)) for task in TASKS]
    await asyncio.gather(*(player.decide(Simulator(seed).screen()) for seed, player in enumerate(players)))
    return [player.steps[0] for player in players]


async def measure(config: TrainConfig, folder: Path) -> dict[str, Any]:
    policy = load_policy(config)
    device, learner = policy.model.device, Learner(policy, config)
    async with open_sampler(policy, config, folder, Waits(), torch.Generator().manual_seed(0)) as sampler:
        # The first round pays for warming up, and the second is reported.
        for version in range(2):
            await sampler.publish(policy, version)
            with measured(device) as sampling:
                steps = await sample(sampler)
            rollouts = [Rollout([step], [0.0], number % 2, number % 2 == 1) for number, step in enumerate(steps)]
            with measured(device) as learning:
                gap = learner.update([Group(instantiate(TASKS[0], 0), 0, 0, rollouts)], 0, version)["logprob_gap"]
    read = sum(len(step.observation.prompt_ids) for step in steps)
    written = sum(len(step.sample.ids) for step in steps)
    return {
        "device": torch.cuda.get_device_name(device) if device.type == "cuda" else "cpu",
        "weights": policy.model.num_parameters(),
        "steps": len(steps),
        "prompt_tokens": read,
        "reply_tokens": written,
        "sampling": sampling | {"reply_tokens_per_s": round(written / sampling["seconds"])},
        "learning": learning | {"tokens_per_s": round((read + written) / learning["seconds"])},
        "logprob_gap": gap,
    }


if __name__ == "__main__":
    is_tiny = "--tiny" in sys.argv
    if not (is_tiny or torch.cuda.is_available()):
        sys.exit("torch sees no GPU; run this where it does, or try it with --tiny")
    given = {key: yaml.safe_load(value) for key, is_set, value in (each.partition("=") for each in sys.argv) if is_set}
    with tempfile.TemporaryDirectory() as name:
        settings = {"model": str(build(Path(name), is_tiny)), "max_tokens": 64} | given
        print(json.dumps(asyncio.run(measure(TrainConfig(**settings), Path(name))), indent=2))
