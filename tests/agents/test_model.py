import json

import pytest
from PIL import Image

from farmdesk.actions import Action
from farmdesk.agents.model import ModelAgent
from farmdesk.agents.registry import load_agent
from farmdesk.episodes.play import play
from farmdesk.errors import BadInput, ModelFault
from farmdesk.models.chat import Chat
from farmdesk.models.dialects import BUILT_IN
from farmdesk.models.dialects.base import View
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Ending, Outcome
from farmdesk.screen import Captured, Screen
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task
from tests.models.server import ModelServer, Raw

WIFI_OFF = [{"shell": "settings get global wifi_on", "equals": "0"}]
BACK = '{"type": "back"}'


def instance(**parts):
    return instantiate(Task(**{"id": "task", "instruction": "Turn Wi-Fi off", "checks": WIFI_OFF} | parts), 0)


def screen(message="", size=(280, 560)):
    return Screen(picture=Captured(Image.new("RGB", size)), message=message)


def agent(server, dialect="generic", **settings):
    return ModelAgent(Chat(server.endpoint(dialect=dialect, **settings)))


def player(server, dialect="generic", **settings):
    return agent(server, dialect, **settings).begin(instance())


@pytest.mark.parametrize("name", BUILT_IN)
async def test_a_model_plays_a_task_to_its_end(name, workspace):
    phone, dialect = SimPhone("sim"), BUILT_IN[name]
    plan = [Action("open_app", app="Settings"), "Network & internet", "Internet", "Use Wi-Fi", Action("complete")]

    def reply(asked):
        if isinstance(move := plan.pop(0), str):
            move = Action("tap", *next(each for each in phone.simulator.elements() if each.text == move).centre)
        return dialect.write(move, View(asked.images[-1].size), "It is next.")

    with ModelServer(reply) as server:
        server.save(workspace, dialect=name, max_pixels=200_000)
        played = await play(phone, instance(), load_agent("model:m", workspace))
    assert played.verdict.outcome is Outcome.PASSED
    first = played.steps[0]
    assert first.note.startswith("It is next.") and "Settings" in first.exchange.reply
    assert (first.exchange.tokens_in, first.exchange.tokens_out) == (1000, 100)


async def test_autoglm_replaces_what_a_field_holds():
    phone = SimPhone("sim")
    phone.simulator.step(Action("open_app", app="Contacts"))
    search = next(each for each in phone.simulator.elements() if "Search" in each.text + each.detail)
    phone.simulator.step(Action("tap", *search.centre))
    with ModelServer('do(action="Type", text="旧 words")', 'do(action="Type", text="wi")') as server:
        model = player(server, "autoglm", max_pixels=100_000)
        for _ in range(2):
            await phone.act((await model.decide(await phone.observe())).action)
    assert [each.text for each in phone.simulator.elements() if each.focused] == ["wi"]


async def test_several_actions_take_one_request():
    with ModelServer("Thought: Found it.\nAction: finished(content='42')") as server:
        model = player(server, "ui-tars")
        first, second = await model.decide(screen()), await model.decide(screen())
    assert (first.action, first.note, second.action) == (Action("answer", text="42"), "Found it.", Action("complete"))
    assert (len(server.asked), first.exchange.tokens_out, second.exchange) == (1, 100, None)


async def test_a_model_that_finishes_at_its_last_step_is_not_cut_off_and_keeps_its_answer():
    with ModelServer('finish(message="All done")') as server:
        played = await play(SimPhone("sim"), instance(max_steps=1), agent(server, "autoglm", max_pixels=100_000))
    assert (played.ending, played.steps[0].action) == (Ending.COMPLETE, Action("answer", text="All done"))


@pytest.mark.parametrize("changed", [screen("Refused: no such app"), screen(size=(560, 280))])
async def test_the_rest_of_a_reply_is_dropped_after_a_refusal_or_a_turn_of_the_screen(changed):
    with ModelServer('[{"type": "open_app", "app": "x"}, {"type": "tap", "x": 1, "y": 2}]', BACK) as server:
        model = player(server)
        await model.decide(screen())
        assert (await model.decide(changed)).action == Action("back")
    assert "Not carried out: tap 1, 2" in server.asked[1].text


async def test_the_third_unreadable_reply_in_a_row_ends_the_episode():
    with ModelServer("gibberish", "gibberish", BACK, "gibberish") as server:
        model = player(server)
        decisions = [await model.decide(screen()) for _ in range(6)]
    assert [each.unreadable for each in decisions] == [False] * 5 + [True]
    first = decisions[0]
    assert (first.action, first.exchange.reply) == (Action("noop"), "gibberish")
    assert first.note == "Unreadable reply: it holds no action"
    assert ["it holds no action" in asked.text for asked in server.asked] == [False, True, True, False, True, True]


@pytest.mark.parametrize("name", BUILT_IN)
async def test_the_operators_answer_reaches_the_model_and_outlasts_an_unreadable_reply(name):
    back = BUILT_IN[name].write(Action("back"), View((1, 1)))
    with ModelServer(back, "gibberish", back) as server:
        model = player(server, name)
        for message in ("", "Sam Ito", "", ""):
            await model.decide(screen(message))
    assert [asked.text.count("Sam Ito") for asked in server.asked] == [0, 1, 1, 1]


async def test_a_sensitive_tap_asks_for_confirmation():
    with ModelServer('do(action="Tap", element=[1,2], message="Pays 5")') as server:
        assert (await player(server, "autoglm").decide(screen())).confirm == "Pays 5"


async def test_a_call_and_thinking_that_the_server_took_out_are_used():
    function = {"name": "mobile_use", "arguments": '{"action": "system_button", "button": "Home"}'}
    call = {"id": "1", "type": "function", "function": function}
    apart = {"content": None, "reasoning_content": "Start over.", "tool_calls": [call]}
    swallowed = {"content": "", "reasoning_content": f"Once more. {json.dumps(function)}"}
    with ModelServer(apart, swallowed) as server:
        model = player(server, "qwen3-vl")
        decisions = [(await model.decide(screen()))[:2] for _ in range(2)]
    assert decisions == [(Action("home"), "Start over."), (Action("home"), "Once more.")]


async def test_a_reply_that_ran_out_of_tokens_is_not_carried_out():
    message = {"role": "assistant", "content": 'I could say {"type": "complete"}'}
    with ModelServer(Raw(200, json.dumps({"choices": [{"message": message, "finish_reason": "length"}]}))) as server:
        decision = await player(server).decide(screen())
    assert decision.action == Action("noop") and "max_tokens" in decision.note


async def test_a_servers_fault_is_not_the_models_failure():
    with ModelServer(Raw(500)) as server, pytest.raises(ModelFault):
        await player(server, retries=0).decide(screen())


async def test_a_run_keeps_the_model_as_it_was(workspace, tmp_path, monkeypatch):
    with ModelServer(BACK) as first, ModelServer(BACK) as second:
        endpoint = first.save(workspace)
        load_agent("model:m", workspace, tmp_path)
        second.save(workspace, dialect="autoglm")
        monkeypatch.setattr(BUILT_IN["generic"], "prompt", "Reworded: {instruction}")
        kept = load_agent("model:m", workspace, tmp_path)
        assert (await kept.begin(instance()).decide(screen())).action == Action("back")
    assert (kept.hosts, second.asked) == ({endpoint.host}, [])
    assert "Reworded" not in first.asked[0].text


@pytest.mark.parametrize(
    ("spec", "settings", "why"),
    [
        ("model:other", {}, "no model"),
        ("model:m", {"dialect": "x"}, "no dialect"),
        ("model:m", {"prompt": "Go"}, "task"),
    ],
)
def test_a_model_that_cannot_play_is_refused_and_not_kept(workspace, tmp_path, spec, settings, why):
    with ModelServer(BACK) as server:
        server.save(workspace, **settings)
    with pytest.raises(BadInput, match=why):
        load_agent(spec, workspace, tmp_path)
    assert not list(tmp_path.glob("model-*"))
