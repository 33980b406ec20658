"""Supervised learning from demonstrations, before RL."""

from collections.abc import Callable, Sequence

import torch

from farmdesk.uncut import uncut
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.learner import Learner
from farmdesk_trainer.policies.protocol import Example


async def imitate(
    learner: Learner, examples: Sequence[Example], config: TrainConfig, has_time: Callable[[], bool]
) -> list[float]:
    """Changes the policy, and returns the loss of each update. If it is cut short, the policy is as it was."""
    policy = learner.policy
    optimiser = torch.optim.Adam(policy.parameters(), config.warm_start_rate, fused=True)
    before = {name: tensor.clone() for name, tensor in policy.state_dict().items()}

    def update() -> float:
        rows = torch.randperm(len(examples), generator=learner.generator)[: config.warm_start_steps]
        return learner.imitate([examples[row] for row in rows.tolist()], optimiser)

    losses: list[float] = []
    try:
        while examples and len(losses) < config.warm_start_updates and has_time():
            losses.append(await uncut(learner.thread.run(update)))
    except BaseException:
        policy.load_state_dict(before)
        raise
    return losses
