import asyncio
import threading

import pytest
import torch

from farmdesk.errors import FarmDeskError
from farmdesk_trainer.policies.vlm import local
from farmdesk_trainer.policies.vlm.engine import Generation
from farmdesk_trainer.serving import engine
from tests.runs.helpers import until
from tests.trainer.vlm import tiny
from tests.trainer.vlm.helpers import asked, first_steps, instance, recorded, sampler_of, screen, shake, trained


@pytest.fixture
def config(tiny_model):
    return tiny.settings(tiny_model("qwen2.5-vl"), max_tokens=4)


@pytest.fixture
def gate(monkeypatch):
    """Holds each batch at its first token until it is opened, and notes its size."""
    gate, drawn = threading.Event(), local._Twin._drawn
    gate.sizes = []

    def held(twin, choices):
        gate.sizes.append(len(choices))
        assert gate.wait(60)
        return drawn(twin, choices)

    monkeypatch.setattr(local._Twin, "_drawn", held)
    yield gate
    gate.set()


def agrees(policy, steps):
    return torch.allclose(policy.evaluate(*asked(steps)).log_probs, recorded(steps), atol=1e-3, rtol=0)


async def test_tokens_are_drawn_as_likely_as_the_learner_holds_them_whatever_the_model_ships(tiny_model):
    config = tiny.settings(tiny_model("text"), max_tokens=1, temperature=0.5)
    policy = trained(config)
    async with sampler_of(policy, config) as sampler:
        [likeliest] = await first_steps(sampler, 1, greedy=True)
        seen = likeliest.observation
        made = await asyncio.gather(*(sampler.engine.generate(seen.messages, greedy=False) for _ in range(800)))
    every = [(each,) for each in range(len(policy.encoder.tokenizer))]
    with torch.no_grad():
        chances = policy.evaluate([seen] * len(every), every).log_probs.exp()
    shares = torch.tensor([each.ids[0] for each in made]).bincount(minlength=len(every)) / len(made)
    assert (shares - chances).abs().max() < 0.05 and (shares > 0).sum() > 50
    assert likeliest.sample.ids == (chances.argmax(),)


async def test_an_unreadable_reply_is_a_step_too(config):
    async with sampler_of(policy := trained(config), config) as sampler:
        await sampler.publish(policy, 7)
        player = sampler.actor(greedy=False).begin(instance())
        decisions = [await player.decide(screen(2)) for _ in range(3)]
    assert [each.unreadable for each in decisions] == [False, False, True]
    assert [(step.version, step.elements) for step in player.steps] == [(7, screen(2).elements)] * 3
    assert "was not carried out" in str(player.steps[1].observation.messages) and agrees(policy, player.steps)
    exchange, step = decisions[0].exchange, player.steps[0]
    assert (exchange.tokens_in, exchange.tokens_out) == (len(step.observation.prompt_ids), len(step.sample.ids))


async def test_a_reply_has_the_version_that_began_it_while_the_learner_moves_on(config, gate):
    async with sampler_of(policy := trained(config), config) as sampler:
        await sampler.publish(policy, 1)
        first = asyncio.create_task(first_steps(sampler, 1))
        await until(lambda: gate.sizes)
        await sampler.publish(shake(policy, 2), 2)
        shake(policy, 3)
        second = asyncio.create_task(first_steps(sampler, 3))
        await until(lambda: len(sampler.engine._waiting) == 4)
        with policy.model.disable_adapter():
            gate.set()
            first, second = await first, await second
    assert [step.version for step in first + second] == [1, 2, 2, 2] and set(gate.sizes) == {1, 3}
    assert agrees(shake(policy, 0), first) and agrees(shake(policy, 2), second)


async def test_leaving_abandons_the_batch_and_entering_again_goes_on(config, gate):
    sampler = sampler_of(policy := trained(config), config)
    async with sampler:
        asking = asyncio.create_task(first_steps(sampler, 1))
        await until(lambda: gate.sizes)
        asyncio.get_running_loop().call_soon(gate.set)
    await asyncio.wait([asking])
    assert asking.cancelled() and len(gate.sizes) == 1
    async with sampler:
        assert agrees(policy, await first_steps(sampler))
    frozen = policy.model.get_input_embeddings().weight
    assert sampler.engine._twin._model.get_input_embeddings().weight is frozen


async def test_faults_reach_whoever_asked(config, monkeypatch):
    def exhausted(*_):
        raise torch.OutOfMemoryError("CUDA out of memory")

    async with sampler_of(policy := trained(config), config) as sampler:
        with monkeypatch.context() as patch, pytest.raises(torch.OutOfMemoryError):
            patch.setattr(local._Twin, "_drawn", exhausted)
            await first_steps(sampler, 1)
        policy.load_state_dict({name: each * torch.nan for name, each in policy.state_dict().items()})
        await sampler.publish(policy, 1)
        with pytest.raises(FarmDeskError, match="not finite"):
            await first_steps(sampler, 1)


async def test_a_server_is_given_adapters_and_its_ids_are_kept(config, monkeypatch, tmp_path):
    class Served:
        async def publish(self, write_adapter, version):
            write_adapter(tmp_path)

        async def generate(self, messages, *, greedy):
            text = '<tool_call>{"arguments": {"action": "terminate"}}</tool_call>'
            return Generation((1, 2), (3,), (-0.5,), f"It is done.\n{text}", False, 4)

    monkeypatch.setattr(engine, "open_engine", lambda *_: Served())
    sampler = sampler_of(policy := trained(config), config.model_copy(update={"sampler": "vllm"}))
    await sampler.publish(policy, 4)
    assert {"adapter_config.json", "adapter_model.safetensors"} <= {file.name for file in tmp_path.iterdir()}
    decision = await (player := sampler.actor(greedy=False).begin(instance())).decide(screen())
    assert (decision.action.type, decision.note) == ("complete", "It is done.")
    [step] = player.steps
    assert (step.observation.prompt_ids, step.sample[:2], step.version) == ((1, 2), ((3,), (-0.5,)), 4)
