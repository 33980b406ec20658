"""The learner on a policy so small that its gradients can be worked out by hand."""

import math

import pytest
import torch

from farmdesk.screen import Element
from farmdesk_trainer import learner
from farmdesk_trainer.advantages import anchor_of, gae, gigpo, grpo
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.experience import Group, Rollout
from farmdesk_trainer.losses import clipped_policy_loss, correction
from farmdesk_trainer.policies.protocol import Evaluation, PolicyStep, Sample


class Table(torch.nn.Module):
    """Token n has the log-probability `table[n]`, whatever came before."""

    by_token = True

    def __init__(self):
        super().__init__()
        self.table = torch.nn.Parameter(torch.tensor([0.5, 0.25, 0.125, 0.125]).log())
        self.critic = torch.nn.Sequential(torch.nn.Linear(1, 1))
        torch.nn.init.constant_(self.critic[0].bias, 0.1)

    def evaluate(self, observations, ids):
        chosen = self.table[[token for step in ids for token in step]]
        return Evaluation(chosen, 0 * chosen, self.critic(torch.zeros(len(ids), 1))[:, 0])

    def base_log_probs(self, observations, ids):
        return torch.full([sum(map(len, ids))], math.log(0.25))


def one_step(reward, *tokens_and_chances, cut_off=False, version=0):
    ids, chances = zip(*tokens_and_chances, strict=True)
    step = PolicyStep(None, Sample(ids, tuple(map(math.log, chances)), 0), version)
    return Rollout([step], [0], reward, reward == 1, cut_off)


@pytest.fixture
def gradient(monkeypatch):
    """Gives the table's and the critic's gradient, and the measures, of one update."""
    monkeypatch.setattr(learner, "descend", lambda *_: None)

    def of(rollouts, **settings):
        policy = Table()
        config = TrainConfig(**{"model": "table", "algorithm": "grpo", "kl_weight": 0} | settings)
        measures = learner.Learner(policy, config).update([Group(None, 0, 0, rollouts)], 0, 0)
        grads = [each.grad for each in (policy.table, policy.critic[0].bias)]
        return *(None if each is None else each.tolist() for each in grads), measures

    return of


@pytest.mark.parametrize("micro_batch_steps", [0, 1, 2])
def test_every_token_weighs_the_same_however_long_its_reply_and_however_the_batch_is_cut(gradient, micro_batch_steps):
    rollouts = [one_step(1, (0, 0.5), (1, 0.25), (1, 0.25)), one_step(0, (2, 0.125))]
    table, _, measures = gradient(rollouts, micro_batch_steps=micro_batch_steps)
    assert table == pytest.approx([-1 / 4, -2 / 4, 1 / 4, 0])
    assert (measures["loss/policy"], measures["logprob_gap"]) == pytest.approx((-0.5, 0), abs=1e-6)


def test_a_token_is_weighted_by_the_capped_ratio_of_learner_to_sampler(gradient):
    rollouts = [one_step(1, (0, 0.4), (1, 0.025)), one_step(0, (2, 0.25), version=-1)]
    table, _, measures = gradient(rollouts)
    assert table == pytest.approx([-1.25 / 3, -2 / 3, 0.5 / 3, 0])
    assert measures["logprob_gap"] == pytest.approx((math.log(1.25) + math.log(10)) / 2)


def test_the_kl_term_pulls_towards_the_base_model(gradient):
    table, _, measures = gradient([one_step(0, (0, 0.5)), one_step(0, (2, 0.125))], kl_weight=0.1)
    # The slope of r - 1 - log r, with r the base's chance over the policy's, is 1 - r.
    assert table == pytest.approx([0.1 * (1 - 0.5) / 2, 0, 0.1 * (1 - 2) / 2, 0])
    assert measures["kl/base"] == pytest.approx(((0.5 - 1 + math.log(2)) + (2 - 1 - math.log(2))) / 2)


@pytest.mark.parametrize(("cut_off", "target"), [("zero", 0), ("bootstrap", 0.097)])
def test_the_critic_learns_the_return_and_a_cut_off_by_the_setting(gradient, cut_off, target):
    rollouts = [one_step(1, (0, 0.5)), one_step(0, (1, 0.25), cut_off=True)]
    table, critic, measures = gradient(rollouts, algorithm="ppo", cut_off=cut_off)
    assert critic == pytest.approx([((0.1 - 1) + (0.1 - target)) / 2])
    assert measures["loss/value"] == pytest.approx((0.9**2 + (0.1 - target) ** 2) / 4)
    spread = (1 - target) / 2 + 0.02
    assert table[:2] == pytest.approx([-0.9 / spread / 2, (0.1 - target) / spread / 2], abs=1e-6)


def test_during_its_warm_up_only_the_critic_learns(gradient):
    table, critic, _ = gradient([one_step(1, (0, 0.5))], algorithm="ppo", critic_warm_up=1)
    assert (table, critic) == (None, pytest.approx([-0.9]))


def test_the_clip_reaches_further_up_than_down():
    ratios = torch.tensor([1.25, 1.3, 0.75])
    losses = clipped_policy_loss(ratios.log(), torch.zeros(3), torch.tensor([1.0, 1, -1]), 0.2, 0.28)
    assert losses.tolist() == pytest.approx([-1.25, -1.28, 0.8])
    assert correction(ratios.log(), torch.zeros(3), 1.28).tolist() == pytest.approx([1.25, 1.28, 0.75])


def test_a_bootstrapped_cut_off_on_a_worked_example():
    assert gae([0, 0], [0.5, 0.6], gamma=0.9, lam=0.5, last=0.8) == pytest.approx([0.04 + 0.45 * 0.12, 0.12])


def test_gigpo_on_a_worked_example():
    # The first try goes straight to the goal, the second by way of C and back, and the third is stuck on C.
    rewards = [[0, 1], [0, 0, 0, 1], [0, 0]]
    screens = ["AB", "ACAB", "AC"]
    won, lost = 1 / math.sqrt(2), -math.sqrt(2)
    # With gamma 0.5 the returns from A are 0.5, 0.125, 0.5 and 0: their mean is 9/32, and their deviation √51/32.
    best, detour, stuck = (each / math.sqrt(51) for each in (7, -5, -9))
    expected = [[won + best, won], [won + detour, won + 1, won + best, won], [lost + stuck, lost - 1]]
    for found, wanted in zip(gigpo(rewards, screens, gamma=0.5, weight=1), expected, strict=True):
        assert found == pytest.approx(wanted)
    assert gigpo(rewards, screens, gamma=0.5, weight=0) == grpo(rewards)


def test_screens_match_whatever_the_time_but_not_with_a_switch_turned():
    def screen(time, on):
        return [Element(time, "text", (0, 0, 9, 9), "clock"), Element("Wi-Fi", "switch", (0, 9, 9, 19), checked=on)]

    assert anchor_of(screen("9:41", True)) == anchor_of(screen("9:42", True)) != anchor_of(screen("9:41", False))
