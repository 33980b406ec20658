"""A short imitation of the tasks' own solutions, which gives RL some successes to start from."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from time import monotonic
from typing import Any

import torch

from farmdesk.agents.baselines import Reference
from farmdesk.episodes.agent import Helper, Player
from farmdesk.episodes.play import episode_for, play_through
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Outcome, Trajectory
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.masking import Mask
from farmdesk_trainer.learner import descend
from farmdesk_trainer.policies.protocol import Policy

_LEARNING_RATE = 3e-3
_MOST_STEPS = 512


async def imitate(
    policy: Policy, instances: Sequence[Instance], updates: int, generator: torch.Generator, deadline: float
) -> list[float]:
    """Changes the policy, and returns the loss of each update. Solutions are played on a simulator."""
    examples = [example for instance in instances for example in await _demonstration(policy, instance)]
    optimiser = torch.optim.Adam(policy.parameters(), _LEARNING_RATE, fused=True)

    def update() -> float:
        rows = torch.randperm(len(examples), generator=generator)[:_MOST_STEPS].tolist()
        observations, ids = zip(*(examples[row] for row in rows), strict=True)
        loss = -policy.evaluate(observations, ids).log_probs.mean()
        descend(policy, optimiser, loss)
        return loss.item()

    return [await asyncio.to_thread(update) for _ in range(updates) if examples and monotonic() < deadline]


async def _demonstration(policy: Policy, instance: Instance) -> list[tuple[Any, tuple[int, ...]]]:
    """Each solution that passed, those of setup and teardown too, up to an action that the policy could not choose."""
    played: list[Trajectory] = []

    async def collect(trajectory: Trajectory, _: Player) -> None:
        played.append(trajectory)

    # Nothing of it is kept or shown, and the policy must see what it will see in training.
    helper, unmasked = Helper(Reference(), collect), replace(instance, mask=Mask())
    played.append(await play_through(episode_for(SimPhone("demonstrator"), unmasked, helper), helper))
    examples = []
    for trajectory in played:
        perception = policy.perceive(trajectory.instruction)
        for step in trajectory.steps if trajectory.verdict.outcome is Outcome.PASSED else ():
            observation = perception.observe(step.screen)
            if not (ids := perception.ids_of(step.action)):
                break
            examples.append((observation, ids))
            perception.commit(ids)
    return examples
