import json

import pytest

from farmdesk.episodes.rules import GuardRules
from farmdesk.errors import BadInput
from farmdesk.records import Outcome
from farmdesk.tasks.masking import MASK
from tests.judges.replies import says
from tests.models.server import ModelServer
from tests.runs.helpers import ended, evaluate, run_when, task_file, until

PASSWORD = "zq81-Xv0-kw"
TO_DIALOG = [
    {"open_app": "settings"},
    {"tap": "Network & internet"},
    {"tap": "Internet"},
    {"tap": {"id": "network", "nth": 2}},
]
JOIN = {
    "id": "join",
    "instruction": "Enter the password",
    "setup": [{"actions": TO_DIALOG}],
    "checks": [{"element": {"role": "field", "detail": "Password"}}, {"key_text": "•••••"}],
}
TYPE = json.dumps({"thought": f"It is {PASSWORD}", "type": "type", "text": PASSWORD})
DONE = '{"type": "complete"}'


async def start(api, tmp_path, phone, task=JOIN):
    await api.add_phone(phone)
    await api.start_run("evaluation", {"tasks": task_file(tmp_path, task), "agent": "model:m", "phones": phone}, "eval")


async def done(api, trial):
    async def look():
        return (view := await api.get_trial(trial.id)).stage == "done" and view

    return await until(look)


@pytest.mark.parametrize(("answer", "rate"), [(True, 1), (False, 0)])
async def test_a_password_on_an_adb_phone_waits_for_approval_and_is_never_stored(
    client, workspace, served_phone, tmp_path, answer, rate
):
    with ModelServer(TYPE, DONE) as server:
        server.save(workspace)
        await start(client, tmp_path, served_phone)
        [request] = await until(client.list_requests)
        assert (request.holder, request.phone_id, request.action.text) == ("run eval", served_phone, MASK)
        await client.answer_request(request.id, answer)
        run = await ended(client, "eval")
    assert (run.success_rate, run.summary["guarded_attempts"], await client.list_requests()) == (rate, 1, [])
    assert not [file for file in workspace.root.rglob("*") if file.is_file() and PASSWORD.encode() in file.read_bytes()]
    with pytest.raises(BadInput, match="not waiting"):
        await client.answer_request(request.id, True)


async def test_unanswered_it_is_unscored_and_counted_but_a_sandbox_asks_nobody(
    service, workspace, served_phone, tmp_path
):
    await service.set_guard_rules(GuardRules(wait_s=0.1))
    with ModelServer(TYPE, TYPE, DONE) as server:
        server.save(workspace)
        await start(service, tmp_path, served_phone)
        run = await ended(service, "eval")
        assert (run.success_rate, run.summary["unscored_by_cause"]) == (None, {"unapproved": 1})
        assert run.summary["attempts_by_answer"] == {"unanswered": 1}
        await service.mark_sandbox([served_phone], True)
        run = await evaluate(service, task_file(tmp_path, JOIN), "free", agent="model:m", phones=served_phone)
    assert (run.success_rate, run.summary["guarded_attempts"]) == (1, 0)
    with pytest.raises(BadInput, match="is a simulator"):
        await service.mark_sandbox(["sim-1"], True)


async def test_a_pause_withdraws_what_waits_and_a_resume_asks_anew(service, workspace, served_phone, tmp_path):
    with ModelServer(TYPE) as server:
        server.save(workspace)
        await start(service, tmp_path, served_phone)
        [first] = await until(service.list_requests)
        await service.pause_run("eval")
        run = await run_when(service, "eval", lambda run: run.state == "paused")
        assert (run.episodes, await service.list_requests()) == (0, [])
        await service.resume_run("eval")
        [second] = await until(service.list_requests)
        assert second.id != first.id
        await service.take_over(served_phone)
        run = await run_when(service, "eval", lambda run: run.episodes)
        assert run.summary["unscored_by_cause"] == {"taken_over": 1}
        await service.stop_run("eval")


async def test_an_instruction_starts_from_the_screen_as_it_is_and_is_kept_as_a_run(client, workspace):
    ask = json.dumps({"thought": "I need to know", "type": "ask", "text": "Which alarm?"})
    before = await client.elements("sim-3")
    with ModelServer(ask, DONE) as agent, ModelServer(says("pass")) as judge:
        agent.save(workspace)
        judge.save(workspace, "j")
        trial = await client.instruct("sim-3", "Mind {{this}} & <b>that</b>", "model:m", "j")
        [request] = await until(client.list_requests)
        await client.answer_request(request.id, "The early one")
        trial = await done(client, trial)
    assert "The early one" in agent.asked[1].text
    assert await client.elements("sim-3") == before
    assert (trial.verdict.outcome, trial.steps[0].exchange.reply) == (Outcome.PASSED, ask)
    run, episode = await client.get_run(trial.run), await client.get_episode(trial.run, 1)
    assert (run.kind, run.state, run.success_rate) == ("instruction", "finished", 1)
    assert episode.row.instruction == "Mind {{this}} & <b>that</b>"
    assert all(step.frame for step in episode.steps)


async def test_stopping_every_agent_does_not_wait_for_a_model(service, workspace):
    with ModelServer("") as server:
        server.replies = [server.hang]
        server.save(workspace, timeout_s=3600)
        trial = await service.instruct("sim-1", "Anything", "model:m")
        await until(lambda: server.asked)
        await service.stop_all_agents()
        assert (await service.get_trial(trial.id)).stage == "done"
    with pytest.raises(BadInput, match="An instruction has"):
        await service.instruct("sim-1", "  ", "model:m")
