"""A model's history in training, and its own verdict. The model is tiny and random, so its words are scripted."""

import pytest
import torch

from farmdesk.actions import Action
from farmdesk.errors import ModelFault
from farmdesk.judges.evidence import Evidence
from farmdesk.judges.registry import load_judge
from farmdesk.models.dialects.base import View
from farmdesk.records import Cause, Criteria, Ending
from farmdesk_trainer.policies.vlm.local import LocalEngine
from farmdesk_trainer.policies.vlm.speaker import Speaker
from farmdesk_trainer.preparing import prepared
from tests.trainer.vlm import tiny
from tests.trainer.vlm.helpers import asked, instance, recorded, sampler_of, screen, trained


@pytest.mark.parametrize("history", ["summary", "notes"])
async def test_a_step_records_the_input_that_it_was_sampled_from(tiny_model, monkeypatch, history):
    config = tiny.settings(tiny_model("qwen2.5-vl"), max_tokens=3, history=history)
    policy, generate, sent = trained(config), LocalEngine.generate, []
    back = policy.speech.dialect.write(Action("back"), View((100, 100)))

    async def reworded(engine, messages, *, greedy):
        sent.extend([] if greedy else [messages])
        text = (
            "The code is 4711" if greedy else f"<notes>The code is 4711</notes>\n{back}" if history == "notes" else back
        )
        return (await generate(engine, messages, greedy=greedy))._replace(text=text, cut_short=False)

    monkeypatch.setattr(LocalEngine, "generate", reworded)
    async with sampler_of(policy, config) as sampler:
        player = sampler.actor(greedy=False).begin(instance())
        for _ in range(5):
            await player.decide(screen())
    assert [step.observation.messages for step in player.steps] == sent and len(sent) == 5
    assert "4711" in policy.encoder.text(player.steps[-1].observation.prompt_ids) and "4711" not in str(sent[0])
    with torch.no_grad():
        assert torch.allclose(policy.evaluate(*asked(player.steps)).log_probs, recorded(player.steps), atol=1e-3)


async def test_its_own_verdict_is_asked_of_the_weights_that_it_starts_from(tiny_model, workspace, monkeypatch):
    monkeypatch.setattr("farmdesk_trainer.policies.vlm.speaker.MOST_TOKENS", 4)
    settings = tiny.settings(tiny_model("qwen2.5-vl"), judge="own", reward="judge").model_dump()
    config = prepared(workspace, settings)
    assert config.judge == f"own:{config.model}@1"
    judge = load_judge(config.judge, workspace)
    evidence = Evidence(
        "Go", Criteria(), (screen(), screen(1)), (Action("complete"),), Ending.COMPLETE, "task", (), None
    )
    babbled = await judge.judge(evidence)
    assert (babbled.cause, len(babbled.exchanges), judge.hosts) == (Cause.JUDGE, 2, frozenset())
    assert babbled.exchanges[0].tokens_in and "neither DONE" in babbled.reason


async def test_weights_that_cannot_take_a_request_are_a_fault_of_the_model(monkeypatch):
    async def load(_):
        raise ValueError("no chat template")

    monkeypatch.setattr(Speaker, "_load", load)
    with pytest.raises(ModelFault, match="no chat template"):
        await Speaker("owner/model")([{"role": "user", "content": "Hello"}])
