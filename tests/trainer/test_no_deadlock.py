"""A run goes on, or says why it waits, whatever its groups, its phones and its judge are doing."""

import asyncio
from dataclasses import replace

import pytest
import torch

from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Cause, Exchange, Judgement, Outcome
from farmdesk.runs.crew import Crew
from farmdesk.runs.held_phone import HeldPhone
from farmdesk.tasks.model import Task
from farmdesk.tasks.parts import LifecycleStep
from farmdesk_trainer import rewards
from farmdesk_trainer.trainer import Trainer
from tests.lasting_phone import LastingPhone
from tests.runs.helpers import until
from tests.trainer.context import ONE_TAP, Context

TINY = {"batch_steps": 6, "minibatch_steps": 6, "held_out_instances": 0, "minutes": 60, "warm_start_updates": 0}
LOOK = Task(id="look", instruction="Look around", max_steps=2)
ODD = Task(id="odd", instruction="Look away", max_steps=2)
ANSWER = Judgement(Outcome.PASSED, "Seen", exchanges=(Exchange("pass", 0, 1, 1),))
SILENCE = Judgement(Outcome.UNSCORED, "It is down", Cause.JUDGE)


class Judge:
    version, hosts, concurrency = "j@1", frozenset({"127.0.0.1"}), 1

    def __init__(self):
        self.says, self.asked = lambda evidence: ANSWER, 0

    async def judge(self, evidence):
        self.asked += 1
        await asyncio.sleep(0.01)
        return self.says(evidence)


@pytest.fixture(autouse=True)
def judge(monkeypatch):
    torch.set_num_threads(1)
    monkeypatch.setattr(rewards, "FIRST_RETRY_S", 0.01)
    monkeypatch.setattr(rewards, "LONGEST_RETRY_S", 0.02)
    judge = Judge()
    monkeypatch.setattr("farmdesk_trainer.trainer.load_judge", lambda *_: judge)
    return judge


def with_phones(count, folder, settings, tasks):
    return Context(folder, TINY | settings, tasks, [HeldPhone(SimPhone(f"sim-{number}")) for number in range(count)])


def trained(context):
    return asyncio.wait_for(Trainer(context).run(), 30)


async def test_a_validation_begins_while_a_group_still_has_tries_to_start(tmp_path):
    other = Task(**ONE_TAP.to_json() | {"id": "other"})
    settings = {"algorithm": "grpo", "group_size": 64, "validation_ids": ["other"], "validate_every": 1}
    context = with_phones(2, tmp_path, settings | {"max_updates": 3, "validation_instances": 1}, [ONE_TAP, other])
    await trained(context)
    assert len(context.curve("validation")) == 4


async def test_a_group_that_no_phone_is_left_to_play_makes_way_for_others(tmp_path):
    on_state = Task(id="state", instruction="Stay", max_steps=30, checks=ONE_TAP.checks, setup=[{"state": {}}])
    settings = {"algorithm": "grpo", "group_size": 16, "max_staleness": 0, "max_updates": 2}
    crew = Crew([HeldPhone(SimPhone("sim")), HeldPhone(LastingPhone("real"))])
    context = Context(tmp_path, TINY | settings, [on_state, ONE_TAP], crew.phones)
    context.on_each_phone, leaving = crew.on_each_phone, []

    def leave(phone, instruction, *_):
        if instruction == on_state.instruction and not leaving:
            leaving.append(asyncio.create_task(crew.remove(phone)))

    context.show = leave
    crew.phones[1].take_over()
    training = asyncio.create_task(trained(context))
    await until(lambda: leaving)
    crew.phones[-1].hand_back()
    await training
    assert (context.summary["updates"], context.episodes[-1].phone_id) == (2, "real")


async def test_episodes_that_the_judge_always_refuses_are_unscored_and_hold_up_nothing(tmp_path, judge):
    judge.says = lambda evidence: SILENCE if evidence.instruction == ODD.instruction else ANSWER
    context = with_phones(1, tmp_path, {"judge": "j", "max_updates": 2, "held_out_instances": 1}, [ODD, LOOK])
    await trained(context)
    assert (context.summary["updates"], context.summary["by_task"]["odd"]) == (2, None)
    assert set(context.summary["unscored_by_cause"]) == {"judge"}


@pytest.mark.parametrize("fault", [SILENCE, replace(SILENCE, exchanges=ANSWER.exchanges)], ids=["two-stage", "vote"])
async def test_a_judge_that_is_partly_down_is_waited_for(tmp_path, judge, fault):
    first_stage, by_model, judge.concurrency = Judgement(Outcome.FAILED, "No key text"), ANSWER, 4
    judge.says = lambda evidence: first_stage if evidence.instruction == ODD.instruction else by_model
    context = with_phones(2, tmp_path, {"judge": "j"}, [LOOK, ODD])
    training = asyncio.create_task(trained(context))
    await until(lambda: len(context.episodes) > 2)
    by_model, asked = fault, judge.asked
    await until(lambda: judge.asked > asked + 80)
    assert "The judge does not answer" in context.waited_for[-1]
    assert not any(episode.verdict.cause for episode in context.episodes)
    training.cancel()
    await asyncio.wait([training])


@pytest.mark.parametrize("instances", [0, 1], ids=["training", "test"])
async def test_a_judge_of_the_agents_setup_is_waited_for(tmp_path, judge, instances):
    judge.says = lambda evidence: SILENCE
    task = ONE_TAP.model_copy(update={"setup": (LifecycleStep(agent="Look around", max_steps=1),)})
    context = with_phones(1, tmp_path, {"judge": "j", "max_updates": 1, "held_out_instances": instances}, [task])
    training = asyncio.create_task(trained(context))
    await until(lambda: judge.asked > 8 or training.done())
    assert context.waited_for[-1:] == ["The judge does not answer. It is down"]
    assert len(context.episodes) <= 2
    judge.says = lambda evidence: ANSWER
    await training
    assert (context.summary["updates"], context.waited_for[-1]) == (1, "")
