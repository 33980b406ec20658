"""The learner's objectives. Every tensor has one axis, the steps."""

import torch
from torch import Tensor


def clipped_policy_loss(log_probs: Tensor, old_log_probs: Tensor, advantages: Tensor, clip: float) -> Tensor:
    ratios = (log_probs - old_log_probs).exp()
    return -torch.minimum(ratios * advantages, ratios.clamp(1 - clip, 1 + clip) * advantages).mean()


def value_loss(values: Tensor, returns: Tensor) -> Tensor:
    return 0.5 * (values - returns).square().mean()


def approximate_kl(log_probs: Tensor, old_log_probs: Tensor) -> Tensor:
    """KL from the policy that sampled to the present one, by an estimator that is never negative."""
    log_ratios = log_probs - old_log_probs
    return (log_ratios.exp() - 1 - log_ratios).mean()
