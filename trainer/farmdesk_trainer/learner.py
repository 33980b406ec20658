"""One update of a policy from a batch, by PPO or GRPO."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

import torch

from farmdesk.errors import FarmDeskError
from farmdesk_trainer.advantages import gae, standardised
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.experience import Group
from farmdesk_trainer.losses import approximate_kl, clipped_policy_loss, value_loss
from farmdesk_trainer.policies.protocol import Policy

_MOST_GRADIENT = 1.0


class Learner:
    def __init__(self, policy: Policy, config: TrainConfig) -> None:
        self.policy = policy
        self.optimiser = torch.optim.Adam(policy.parameters(), config.learning_rate, (0.9, 0.99), 1e-6, fused=True)
        self.generator = torch.Generator().manual_seed(config.seed)
        self._config = config

    def update(self, groups: Sequence[Group], fraction_done: float) -> dict[str, float]:
        config = self._config
        self.optimiser.param_groups[0]["lr"] = config.learning_rate * (1 - 0.9 * min(fraction_done, 1))
        steps = [step for group in groups for rollout in group.rollouts for step in rollout.steps]
        old_log_probs = torch.tensor([sum(step.sample.log_probs) for step in steps])
        advantages = torch.tensor([advantage for group in groups for advantage in self._advantages(group)])
        returns = advantages + torch.tensor([step.sample.value for step in steps])
        if config.algorithm == "ppo":
            # Not centred: while other tasks improve, that would push an unsolved one away from whatever it tries.
            advantages = advantages / (advantages.std(correction=0) + 0.02)
        measures = defaultdict(list)
        for _ in range(config.epochs):
            order = torch.randperm(len(steps), generator=self.generator)
            for rows in order.chunk(max(1, round(len(steps) / config.minibatch_steps))):
                chosen = [steps[row] for row in rows.tolist()]
                now = self.policy.evaluate([step.observation for step in chosen], [step.sample.ids for step in chosen])
                terms = {
                    "loss/policy": clipped_policy_loss(
                        now.log_probs, old_log_probs[rows], advantages[rows], config.clip
                    ),
                    "entropy": now.entropies.mean(),
                    "kl": approximate_kl(now.log_probs.detach(), old_log_probs[rows]),
                }
                loss = terms["loss/policy"] - config.entropy_weight * terms["entropy"]
                if config.algorithm == "ppo":
                    terms["loss/value"] = value_loss(now.values, returns[rows])
                    loss = loss + config.value_weight * terms["loss/value"]
                descend(self.policy, self.optimiser, loss)
                for name, term in terms.items():
                    measures[name].append(term.item())
        return {name: fmean(values) for name, values in measures.items()}

    def _advantages(self, group: Group) -> list[float]:
        """By step, through all the group's rollouts."""
        config, rollouts = self._config, group.rollouts
        if config.algorithm == "grpo":
            relative = standardised([sum(rollout.rewards) for rollout in rollouts])
            return [advantage for advantage, rollout in zip(relative, rollouts, strict=True) for _ in rollout.steps]
        values = [[step.sample.value for step in rollout.steps] for rollout in rollouts]
        return [
            advantage
            for rollout, estimates in zip(rollouts, values, strict=True)
            for advantage in gae(rollout.rewards, estimates, config.gamma, config.gae_lambda)
        ]


def descend(policy: Policy, optimiser: torch.optim.Optimizer, loss: torch.Tensor) -> None:
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    if not torch.nn.utils.clip_grad_norm_(policy.parameters(), _MOST_GRADIENT, foreach=True).isfinite():
        raise FarmDeskError("Training diverged, as a gradient is not finite; train again with a lower learning_rate")
    optimiser.step()
