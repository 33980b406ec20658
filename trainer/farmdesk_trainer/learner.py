"""One update of a policy from a batch, by PPO, GRPO or GiGPO."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor

from farmdesk.errors import FarmDeskError
from farmdesk.own_thread import OwnThread
from farmdesk_trainer.advantages import anchor_of, gae, gigpo, grpo
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.experience import Group, Rollout
from farmdesk_trainer.losses import approximate_kl, clipped_policy_loss, correction, value_loss
from farmdesk_trainer.policies.protocol import Example, Policy, PolicyStep

_MOST_GRADIENT = 1.0

T = TypeVar("T")


class Diverged(FarmDeskError):
    def __init__(self, what: str) -> None:
        super().__init__(f"Training diverged, as {what} is NaN or infinite; train again with a lower learning_rate")
        self._what = what

    def __reduce__(self) -> tuple[type["Diverged"], tuple[str]]:
        return Diverged, (self._what,)


class Team:
    """The processes that make one update together, each from the same batch and state. This one is alone."""

    def parts(self, rows: Tensor, size: int) -> Iterable[Tensor]:
        """This process's share of the rows, `size` at a time or else whole. The shares follow each other in order."""
        return torch.split(rows, size or len(rows))

    def gather(self, items: list[T]) -> list[T]:
        """Those of every process, in their order."""
        return items

    def add_gradients(self, parameters: Iterable[torch.nn.Parameter]) -> None:
        """Gives every process the sum."""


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
    def __init__(self, policy: Policy, config: TrainConfig, team: Team | None = None) -> None:
        self.policy = policy
        self.optimiser = torch.optim.Adam(policy.parameters(), config.learning_rate, (0.9, 0.99), 1e-6, fused=True)
        self.generator = torch.Generator().manual_seed(config.seed)
        self._config, self._team = config, team or Team()
        self.thread = OwnThread("learner")
        self.on_part: Callable[[], None] = lambda: None
        """Is called after each micro-batch, on the learner's thread, which tells a slow update from a stuck one."""

    async def __aenter__(self) -> None:
        """A pause leaves `async with`, and a resume enters it again."""

    async def __aexit__(self, *error: object) -> None:
        pass

    def update(self, groups: Sequence[Group], fraction_done: float, version: int) -> dict[str, float]:
        """`version` is that of the weights as they are now. Raises rather than leave weights that give NaN."""
        return self.learn([group.rollouts for group in groups], fraction_done, version)

    def learn(self, groups: Sequence[Sequence[Rollout]], fraction_done: float, version: int) -> dict[str, float]:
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

    def imitate(self, examples: Sequence[Example], optimiser: torch.optim.Optimizer | None = None) -> float:
        """One supervised step. Returns its loss."""
        policy, team, losses = self.policy, self._team, []
        units = sum(len(ids) for _, ids in examples) if policy.by_token else len(examples)
        (optimiser := optimiser or self.optimiser).zero_grad()
        for part in self._parts(torch.arange(len(examples)), self._config.micro_batch_steps):
            observations, ids = zip(*(examples[row] for row in part.tolist()), strict=True)
            loss = -policy.evaluate(observations, ids).log_probs.sum() / units
            torch.autograd.backward(loss)
            losses.append(loss.item())
        team.add_gradients(policy.parameters())
        descend(policy, optimiser)
        require_sound(policy, [examples[0][0]], [examples[0][1]])
        return sum(team.gather(losses))

    def _parts(self, rows: Tensor, size: int) -> Iterator[Tensor]:
        for part in self._team.parts(rows, size):
            yield part
            self.on_part()

    def _accumulate(self, targets: _Targets, rows: Tensor, critic_only: bool) -> dict[str, float]:
        """Adds up a minibatch's gradient. Every unit has the same weight, however it is cut and shared out."""
        config, measured = self._config, []
        unit_count = targets.counts[rows].sum()
        for part in self._parts(rows, config.micro_batch_steps):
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
            measured.append({name: term.item() for name, term in terms.items()})
        self._team.add_gradients(self.policy.parameters())
        measured = self._team.gather(measured)
        return {name: sum(part[name] for part in measured) for name in measured[0]}

    @torch.no_grad()
    def _targets(self, groups: Sequence[Sequence[Rollout]], version: int) -> tuple[_Targets, dict[str, float]]:
        config, policy = self._config, self.policy
        steps = [step for group in groups for rollout in group for step in rollout.steps]
        base, gap = None, {}
        if policy.by_token:
            counts = torch.tensor([len(step.sample.ids) for step in steps])
            sampled = torch.tensor([log_prob for step in steps for log_prob in step.sample.log_probs])
            size = config.micro_batch_steps or config.minibatch_steps
            read = []
            for part in self._parts(torch.arange(len(steps)), size):
                now = policy.evaluate(*(inputs := _inputs([steps[row] for row in part.tolist()])))
                read.append(
                    (now.log_probs, now.values, *([policy.base_log_probs(*inputs)] if config.kl_weight else []))
                )
            old, values, *bases = map(torch.cat, zip(*self._team.gather(read), strict=True))
            base = bases[0] if bases else None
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

    def _advantages(self, rollouts: Sequence[Rollout], estimates: Iterator[float]) -> list[list[float]]:
        """By rollout and step. PPO takes one of the critic's `estimates` for each step."""
        config = self._config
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
