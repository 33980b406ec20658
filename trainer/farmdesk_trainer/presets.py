"""Settings that go together. Each is laid under what the user gives."""

from typing import Any, NamedTuple


class Preset(NamedTuple):
    title: str
    about: str
    settings: dict[str, Any]


FOR_ANY_MODEL: dict[str, Any] = {
    "phones": "sim:16",
    "minutes": 120,
    "learning_rate": 1e-5,
    "batch_steps": 128,
    "minibatch_steps": 64,
    "micro_batch_steps": 1,
    "epochs": 1,
    "warm_start_updates": 0,
    "warm_start_steps": 16,
    "warm_start_rate": 2e-4,
    "entropy_weight": 0,
    "kl_weight": 0.01,
    "max_staleness": 2,
    "held_out_instances": 3,
    "keep_every": 20,
    "checkpoint_seconds": 300,
}
"""What differs from the built-in policy's defaults as soon as a `model` is named."""

PRESETS = {
    "cpu": Preset("CPU", "The built-in policy, on simulators. It learns the starter tasks in minutes.", {}),
    "darwin-ppo": Preset(
        "Darwin's PPO",
        "UI-TARS-7B with a critic that starts at 0.1 and values a cut-off 0. It suits real phones, which cannot fork.",
        {"model": "ByteDance-Seed/UI-TARS-1.5-7B", "algorithm": "ppo", "sampler": "vllm", "minutes": 480},
    ),
    "mobilegym-grpo": Preset(
        "MobileGym's GRPO",
        "Qwen3-VL-4B in 12 groups of 8 forked simulators. The learning rate is ten times the paper's, for LoRA.",
        {
            "model": "Qwen/Qwen3-VL-4B-Instruct",
            "algorithm": "grpo",
            "sampler": "vllm",
            "phones": "sim:96",
            "minutes": 480,
            "group_size": 8,
            "batch_steps": 960,
            "minibatch_steps": 480,
            "clip": 0.2,
            "clip_high": 0.28,
            "kl_weight": 0.01,
            "entropy_weight": 0.01,
            "temperature": 0.7,
        },
    ),
}
