import math

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from farmdesk.sim import Simulator
from farmdesk_trainer.advantages import gae, standardised
from farmdesk_trainer.losses import approximate_kl, clipped_policy_loss
from farmdesk_trainer.shaping import Shaping
from tests.sim.driver import press, tap


def test_gae_on_a_worked_example():
    assert gae([0, 1], [0.5, 0.6], gamma=0.9, lam=0.5) == pytest.approx([0.04 + 0.45 * 0.4, 0.4])


def test_a_cut_off_is_valued_0_however_hopeful_the_critic():
    assert gae([0], [0.9], gamma=1, lam=1) == [-0.9]


@given(st.lists(st.tuples(st.floats(-1, 1), st.floats(-1, 1)), min_size=1, max_size=20))
def test_gae_with_lambda_1_is_the_discounted_return_less_the_value(steps):
    rewards, values = zip(*steps, strict=True)
    returns = [sum(0.9**later * reward for later, reward in enumerate(rewards[step:])) for step in range(len(steps))]
    expected = [total - value for total, value in zip(returns, values, strict=True)]
    assert gae(rewards, values, 0.9, 1) == pytest.approx(expected, abs=1e-9)


def test_a_groups_advantages_are_relative_and_a_group_with_no_signal_gives_none():
    assert standardised([1, 0, 1, 0]) == [1, -1, 1, -1]
    assert standardised([0.3, 0.1 + 0.2]) == [0, 0]
    assert standardised([1]) == [0]


def test_the_clip_stops_the_gradient_only_where_the_update_has_gone_far_enough():
    log_probs = torch.tensor([1.5, 1.5, 0.5, 0.5, 1.0]).log().requires_grad_()
    clipped_policy_loss(log_probs, torch.zeros(5), torch.tensor([1.0, -1, 1, -1, 1]), 0.2, 0.2).mean().backward()
    assert (5 * log_probs.grad).tolist() == pytest.approx([0, 1.5, -0.5, 0, -1])


def test_the_kl_estimate_is_exact_when_samples_come_in_proportion():
    old, new = torch.tensor([0.5, 0.5]), torch.tensor([0.9, 0.1])
    assert approximate_kl(new.log(), old.log()).mean().item() == pytest.approx(
        0.5 * math.log(0.5 / 0.9) + 0.5 * math.log(5)
    )


def test_shaping_pays_once_for_each_new_best_distance():
    sim = Simulator()
    shaping = Shaping(["settings/internet"], sim.snapshot(), 0.3)
    credits = []
    for move in ("Settings", "Display", "back", "network", "back", "network", "Internet", "back"):
        press(sim, move) if move == "back" else tap(sim, move)
        credits.append(shaping.credit(sim.snapshot()))
    assert credits == pytest.approx([0.1, 0, 0, 0.1, 0, 0, 0.1, 0])


def test_shaping_pays_for_the_screens_of_a_route_only_in_their_order():
    sim = Simulator()
    shaping = Shaping(["contacts/list", "clock/alarms"], sim.snapshot(), 0.4)
    credits = []
    for move in ("Clock", "home", "Contacts", "home", "Clock"):
        press(sim, move) if move == "home" else tap(sim, move)
        credits.append(shaping.credit(sim.snapshot()))
    assert credits == pytest.approx([0, 0, 0.2, 0.1, 0.1])
