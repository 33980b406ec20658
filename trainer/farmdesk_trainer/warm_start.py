"""Supervised learning from demonstrations, before RL."""

import asyncio
from collections.abc import Callable, Sequence

import torch

from farmdesk.uncut import uncut
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.learner import descend, require_sound
from farmdesk_trainer.policies.protocol import Example, Policy


async def imitate(
    policy: Policy,
    examples: Sequence[Example],
    config: TrainConfig,
    generator: torch.Generator,
    has_time: Callable[[], bool],
) -> list[float]:
    """Changes the policy, and returns the loss of each update. If it is cut short, the policy is as it was."""
    optimiser = torch.optim.Adam(policy.parameters(), config.warm_start_rate, fused=True)
    before = {name: tensor.clone() for name, tensor in policy.state_dict().items()}

    def update() -> float:
        rows = torch.randperm(len(examples), generator=generator)[: config.warm_start_steps]
        units = sum(len(examples[row][1]) for row in rows.tolist()) if policy.by_token else len(rows)
        optimiser.zero_grad()
        total = 0.0
        for part in torch.split(rows, config.micro_batch_steps or len(rows)):
            observations, ids = zip(*(examples[row] for row in part.tolist()), strict=True)
            loss = -policy.evaluate(observations, ids).log_probs.sum() / units
            torch.autograd.backward(loss)
            total += loss.item()
        descend(policy, optimiser)
        return total

    losses: list[float] = []
    try:
        while examples and len(losses) < config.warm_start_updates and has_time():
            losses.append(await uncut(asyncio.to_thread(update)))
        if losses:
            await uncut(asyncio.to_thread(require_sound, policy, [examples[0][0]], [examples[0][1]]))
    except BaseException:
        policy.load_state_dict(before)
        raise
    return losses
