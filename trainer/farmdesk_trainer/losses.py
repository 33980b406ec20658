"""The learner's objectives, term by term. Every tensor has one axis: the steps, or their tokens."""

import torch
from torch import Tensor


def clipped_policy_loss(
    log_probs: Tensor, old_log_probs: Tensor, advantages: Tensor, low: float, high: float
) -> Tensor:
    ratios = (log_probs - old_log_probs).exp()
    return -torch.minimum(ratios * advantages, ratios.clamp(1 - low, 1 + high) * advantages)


def correction(old_log_probs: Tensor, sampled_log_probs: Tensor, cap: float) -> Tensor:
    """The weight of a token that the sampler drew with another probability than the learner would have."""
    return (old_log_probs - sampled_log_probs).exp().clamp(max=cap)


def value_loss(values: Tensor, returns: Tensor) -> Tensor:
    return 0.5 * (values - returns).square()


def approximate_kl(to_log_probs: Tensor, from_log_probs: Tensor) -> Tensor:
    """KL from the policy that sampled to another, by an estimator that is never negative."""
    # One token that has become very unlikely would else overflow.
    log_ratios = (to_log_probs - from_log_probs).clamp(max=20)
    return log_ratios.exp() - 1 - log_ratios
