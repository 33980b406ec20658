"""One update of a policy from a batch, by PPO, GRPO or GiGPO."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from statistics import fmean
from typing import Any, NamedTuple

import torch
from torch import Tensor

from farmdesk.errors import FarmDeskError
from farmdesk_trainer.advantages import anchor_of, gae, gigpo, grpo
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.experience import Group
from farmdesk_trainer.losses import approximate_kl, clipped_policy_loss, correction, value_loss
from farmdesk_trainer.policies.protocol import Policy, PolicyStep

_MOST_GRADIENT = 1.0


class Diverged(FarmDeskError):
    def __init__(self, what: str) -> None:
        super().__init__(f"Training diverged, as {what} is NaN or infinite; train again with a lower learning_rate")


class _Targets(NamedTuple):
    """What stays fixed during an update."""

    steps: list[PolicyStep]
    counts: Tensor
    """By step: its number of units."""
    returns: Tensor
    """By step. The rest is by unit."""
    advantages: Tensor
    old: Tensor
    weights: Tensor
    base: Tensor | None


class Learner:
    def __init__(self, policy: Policy, config: TrainConfig) -> None:
        self.policy = policy
        self.optimiser = torch.optim.Adam(policy.parameters(), config.learning_rate, (0.9, 0.99), 1e-6, fused=True)
        self.generator = torch.Generator().manual_seed(config.seed)
        self._config = config

    def update(self, groups: Sequence[Group], fraction_done: float, version: int) -> dict[str, float]:
        """`version` is that of the weights as they are now. Raises rather than leave weights that give NaN."""
        config = self._config
        self.optimiser.param_groups[0]["lr"] = config.learning_rate * (1 - 0.9 * min(fraction_done, 1))
        targets, gap = self._targets(groups, version)
        critic_only = config.algorithm == "ppo" and version < config.critic_warm_up
        measures = defaultdict(list)
        for _ in range(config.epochs):
            order = torch.randperm(len(targets.steps), generator=self.generator)
            for rows in order.chunk(max(1, round(len(order) / config.minibatch_steps))):
                self.optimiser.zero_grad()
                for name, value in self._accumulate(targets, rows, critic_only).items():
                    measures[name].append(value)
                descend(self.policy, self.optimiser)
        require_sound(self.policy, *_inputs(targets.steps[: config.micro_batch_steps or 16]))
        return gap | {name: fmean(values) for name, values in measures.items()}

    def _accumulate(self, targets: _Targets, rows: Tensor, critic_only: bool) -> dict[str, float]:
        """Adds up a minibatch's gradient. Every unit has the same weight, however the parts are cut."""
        config, totals = self._config, defaultdict[str, float](float)
        unit_count = targets.counts[rows].sum()
        for part in torch.split(rows, config.micro_batch_steps or len(rows)):
            now = self.policy.evaluate(*_inputs([targets.steps[row] for row in part.tolist()]))
            units = _units(targets.counts, part)
            old, high = targets.old[units], config.clip_high or config.clip
            by_unit = {
                "loss/policy": targets.weights[units]
                * clipped_policy_loss(now.log_probs, old, targets.advantages[units], config.clip, high),
                "entropy": now.entropies,
                "kl": approximate_kl(now.log_probs.detach(), old),
            }
            if targets.base is not None:
                by_unit["kl/base"] = approximate_kl(targets.base[units], now.log_probs)
            terms = {name: values.sum() / unit_count for name, values in by_unit.items()}
            loss = terms["loss/policy"] - config.entropy_weight * terms["entropy"]
            loss = loss + config.kl_weight * terms.get("kl/base", 0)
            if config.algorithm == "ppo":
                terms["loss/value"] = value_loss(now.values, targets.returns[part]).sum() / len(rows)
                loss = loss + config.value_weight * terms["loss/value"]
            torch.autograd.backward(loss, inputs=list(self.policy.critic.parameters()) if critic_only else None)
            for name, term in terms.items():
                totals[name] += term.item()
        return totals

    @torch.no_grad()
    def _targets(self, groups: Sequence[Group], version: int) -> tuple[_Targets, dict[str, float]]:
        config, policy = self._config, self.policy
        steps = [step for group in groups for rollout in group.rollouts for step in rollout.steps]
        base, gap = None, {}
        if policy.by_token:
            counts = torch.tensor([len(step.sample.ids) for step in steps])
            sampled = torch.tensor([log_prob for step in steps for log_prob in step.sample.log_probs])
            size = config.micro_batch_steps or config.minibatch_steps
            parts = [_inputs(steps[start : start + size]) for start in range(0, len(steps), size)]
            old, _, values = map(torch.cat, zip(*(policy.evaluate(*part) for part in parts), strict=True))
            base = torch.cat([policy.base_log_probs(*part) for part in parts]) if config.kl_weight else None
            if (fresh := torch.tensor([step.version == version for step in steps]).repeat_interleave(counts)).any():
                gap["logprob_gap"] = (old - sampled)[fresh].abs().mean().item()
        else:
            counts = torch.ones(len(steps), dtype=torch.int64)
            old = sampled = torch.tensor([sum(step.sample.log_probs) for step in steps])
            values = torch.tensor([step.sample.value for step in steps])
        estimates = iter(values.tolist())
        advantages = torch.tensor([each for group in groups for each in chain(*self._advantages(group, estimates))])
        returns = advantages + values
        if config.algorithm == "ppo":
            # Not centred: while other tasks improve, that would push an unsolved one away from whatever it tries.
            advantages = advantages / (advantages.std(correction=0) + 0.02)
        weights = correction(old, sampled, config.correction_cap)
        return _Targets(steps, counts, returns, advantages.repeat_interleave(counts), old, weights, base), gap

    def _advantages(self, group: Group, estimates: Iterator[float]) -> list[list[float]]:
        """By rollout and step. PPO takes one of the critic's `estimates` for each step."""
        config, rollouts = self._config, group.rollouts
        rewards = [rollout.rewards for rollout in rollouts]
        if config.algorithm == "grpo":
            return grpo(rewards)
        if config.algorithm == "gigpo":
            anchors = [[anchor_of(step.elements) for step in rollout.steps] for rollout in rollouts]
            return gigpo(rewards, anchors, config.step_gamma, config.step_weight)
        advantages = []
        for rollout, earned in zip(rollouts, rewards, strict=True):
            values = list(islice(estimates, len(earned)))
            last = values[-1] if rollout.cut_off and config.cut_off == "bootstrap" else 0
            advantages.append(gae(earned, values, config.gamma, config.gae_lambda, last))
        return advantages


def descend(policy: Policy, optimiser: torch.optim.Optimizer) -> None:
    if not torch.nn.utils.clip_grad_norm_(policy.parameters(), _MOST_GRADIENT, foreach=True).isfinite():
        raise Diverged("a gradient")
    optimiser.step()


@torch.no_grad()
def require_sound(policy: Policy, observations: Sequence[Any], ids: Sequence[tuple[int, ...]]) -> None:
    """Weights that are all finite can still overflow."""
    if not all(output.isfinite().all() for output in policy.evaluate(observations, ids)):
        raise Diverged("the policy's output")


def _inputs(steps: Sequence[PolicyStep]) -> tuple[list[Any], list[tuple[int, ...]]]:
    return [step.observation for step in steps], [step.sample.ids for step in steps]


def _units(counts: Tensor, rows: Tensor) -> Tensor:
    """The places of these steps' units, among those of all steps."""
    own = counts[rows]
    shifts = counts.cumsum(0)[rows] - own.cumsum(0)
    return shifts.repeat_interleave(own) + torch.arange(int(own.sum()))
