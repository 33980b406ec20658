import asyncio

import pytest
import torch

from farmdesk.agents.baselines import Reference
from farmdesk.episodes.play import play
from farmdesk.phones.simulated import SimPhone
from farmdesk.screen import Element, Screen
from farmdesk.sim import Simulator
from farmdesk.tasks.files import built_in_tasks
from farmdesk.tasks.instances import instantiate
from farmdesk_trainer.policies.builtin.network import BuiltInPolicy
from farmdesk_trainer.policies.builtin.perception import KINDS, TYPE, BuiltInPerception
from farmdesk_trainer.policies.builtin.sampler import BuiltInSampler


@pytest.fixture
def policy():
    torch.manual_seed(0)
    return BuiltInPolicy()


async def solved_steps(policy):
    steps = []
    for task in built_in_tasks("starter"):
        instance = instantiate(task, 1)
        perception = BuiltInPerception(instance.instruction)
        for step in (await play(SimPhone("sim"), instance, Reference())).steps:
            observation, ids = perception.observe(step.screen), perception.ids_of(step.action)
            steps.append((observation, step.action, perception.commit(ids)))
    return steps


async def test_the_policy_can_express_every_step_of_every_solution(policy):
    steps = await solved_steps(policy)
    assert [wanted for _, wanted, _ in steps] == [made for _, _, made in steps]


async def test_the_learner_sees_the_probabilities_that_were_sampled_whatever_shares_the_batch(policy):
    observations = [observation for observation, _, _ in await solved_steps(policy)]
    generator = torch.Generator().manual_seed(0)
    samples = [policy.sample([observation], generator)[0] for observation in observations]
    evaluation = policy.evaluate(observations, [sample.ids for sample in samples])
    assert any(len(sample.ids) == 2 for sample in samples)
    assert evaluation.log_probs.tolist() == pytest.approx([sum(sample.log_probs) for sample in samples], abs=1e-4)
    assert evaluation.values.tolist() == pytest.approx([0.1] * len(samples))


@pytest.mark.parametrize("instruction", ["", "?", "打开设置 " * 100, "word " * 500])
@pytest.mark.parametrize("count", [0, 1, 300])
def test_any_instruction_and_any_screen_give_a_valid_action(policy, instruction, count):
    field = Element("", "field", (0, 0, 10, 10), clickable=True, focused=True)
    perception = BuiltInPerception(instruction)
    samples = policy.sample([perception.observe(Screen((field,) * count))] * 200, torch.Generator().manual_seed(0))
    kinds = {perception.commit(sample.ids).type for sample in samples if sample.ids[0] < len(KINDS)}
    assert kinds <= {"complete", "back", "home", *(("type", "enter") if count else ())}
    assert all(-30 < sum(sample.log_probs) <= 0 for sample in samples)


def test_an_action_that_changed_nothing_is_not_offered_again_on_that_screen(policy):
    perception, screen = BuiltInPerception("Go on"), Simulator().screen()
    assert not perception.observe(screen).allowed[TYPE]
    perception.commit((KINDS.index("home"),))
    assert not perception.observe(screen).allowed[KINDS.index("home")]
    assert perception.observe(Screen()).allowed[KINDS.index("home")]


async def test_phones_that_ask_together_are_answered_in_one_batch_and_none_waits_for_a_slow_one(policy, monkeypatch):
    sizes, sample, sampler = [], policy.sample, BuiltInSampler(policy, torch.Generator())
    monkeypatch.setattr(sampler.policy, "sample", lambda batch, how: sizes.append(len(batch)) or sample(batch, how))
    await sampler.publish(policy, 3)
    agent, instance = sampler.actor(greedy=True), instantiate(built_in_tasks("starter")[0], 0)
    players = [agent.begin(instance) for _ in range(6)]
    await asyncio.gather(*(player.decide(Screen()) for player in players[:5]))
    await players[5].decide(Screen())
    assert (sizes, players[0].steps[0].version) == ([5, 1], 3)
