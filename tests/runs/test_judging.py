import asyncio
import threading

import pytest

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.records import Cause, Outcome
from tests.judges.replies import says
from tests.models.server import ModelServer, Raw
from tests.runs.helpers import WIFI_OFF, ended, evaluate, kill, run_when, task_file

OPEN = {"id": "open", "instruction": "Look around", "rubrics": ["It looked"]}
DONE = '{"thought": "Nothing is left to do", "type": "complete"}'
KEY = "sk-zq81Xv0secret"


async def verdicts(service, run="eval"):
    rows = (await service.list_episodes(run)).rows
    return [(await service.get_episode(run, row.number)).verdict for row in rows]


async def test_a_model_plays_and_a_model_judges_only_what_checks_cannot(service, workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("MODEL_KEY", KEY)
    with ModelServer(DONE) as agent, ModelServer(says("pass", f"Your key is {KEY}", rubrics=[1])) as judge:
        agent.save(workspace, "a", key_env="MODEL_KEY", price_in=1000)
        judge.save(workspace, "j", key_env="MODEL_KEY")
        hosts = await service.screenshot_hosts("model:a", "j")
        run = await evaluate(service, task_file(tmp_path, OPEN, WIFI_OFF), agent="model:a", judge="j")
    assert hosts == {agent.endpoint().host: ["agent"], judge.endpoint().host: ["judge"]}
    assert (run.state, run.episodes, run.unscored, run.success_rate) == ("finished", 2, 0, 0.5)
    assert (run.settings["judge"], run.summary["by_judge"], len(judge.asked)) == ("j@1", {"j@1": 1}, 1)
    assert run.summary["usage"]["agent"] == {"requests": 2, "tokens_in": 2000, "tokens_out": 200, "cost": 2}
    [row] = (await service.list_episodes("eval", outcome=Outcome.PASSED)).rows
    episode = await service.get_episode("eval", row.number)
    assert (episode.steps[0].note, episode.steps[0].exchange.reply) == ("Nothing is left to do", DONE)
    assert [rubric.met for rubric in episode.verdict.judgement.rubrics] == [True]
    assert judge.asked[0].headers["authorization"] == f"Bearer {KEY}"
    assert not [file for file in workspace.root.rglob("*") if file.is_file() and KEY.encode() in file.read_bytes()]


@pytest.mark.parametrize("trouble", ["down", "slow", "unreadable"])
async def test_a_judge_in_trouble_leaves_episodes_unscored_to_be_judged_later(service, workspace, tmp_path, trouble):
    with ModelServer("") as judge:
        judge.replies = [{"down": Raw(503), "slow": judge.hang, "unreadable": "Looks good to me"}[trouble]]
        judge.save(workspace, "j", retries=0, timeout_s=2.5, concurrency=1)
        run = await evaluate(service, task_file(tmp_path, OPEN), judge="j", repeats=4)
        assert (run.state, run.unscored, run.success_rate) == ("finished", 4, None)
        assert run.summary["unscored_by_cause"] == {"judge": 4}
        assert [verdict.reward for verdict in await verdicts(service)] == [None] * 4
        assert trouble != "slow" or len(judge.asked) < 4
        judge.replies = [says("pass")]
        judge.save(workspace, "j", concurrency=1)
        result = await service.judge_run("eval")
    assert (result.judged, result.faults, result.run.unscored, result.run.success_rate) == (4, {}, 0, 1)
    assert result.run.summary["unscored_by_cause"] == {}


async def test_phones_do_not_wait_for_the_judge_and_a_kill_loses_none_of_its_work(service, workspace, tmp_path):
    let_go = threading.Event()
    with ModelServer(lambda _: let_go.wait(60) and says("fail")) as judge:
        judge.save(workspace, "j", concurrency=1)
        settings = {
            "tasks": task_file(tmp_path, OPEN),
            "agent": "random",
            "phones": "sim:1",
            "judge": "j",
            "repeats": 3,
        }
        await service.start_run("evaluation", settings, "eval")
        run = await run_when(service, "eval", lambda run: run.episodes == 3)
        assert run.summary["unscored_by_cause"] == {"awaiting_judge": 3}
        with pytest.raises(BadInput, match="still going"):
            await service.judge_run("eval")
        await kill(run.pid)
        let_go.set()
        await service.resume_run("eval")
        run = await ended(service, "eval")
    assert (run.state, run.episodes, run.unscored, run.success_rate, run.summary["episodes"]) == (
        "finished",
        3,
        0,
        0,
        3,
    )


async def test_another_judge_replaces_verdicts_and_keeps_them_but_a_fault_replaces_none(service, workspace, tmp_path):
    with ModelServer(says("pass")) as kind, ModelServer(says("fail")) as stern, ModelServer(Raw(400)) as broken:
        for name, server in (("kind", kind), ("stern", stern), ("broken", broken)):
            server.save(workspace, name)
        assert (await evaluate(service, task_file(tmp_path, OPEN))).summary["unscored_by_cause"] == {"no_judge": 1}
        with pytest.raises(BadInput, match="had no judge"):
            await service.judge_run("eval")
        assert (await service.judge_run("eval", "kind")).run.success_rate == 1
        assert (await service.judge_run("eval", "stern")).judged == 0
        assert (await service.judge_run("eval", "stern", every=True)).run.success_rate == 0
        result = await service.judge_run("eval", "broken", every=True)
    assert (result.judged, sum(result.faults.values()), result.run.summary["by_judge"]) == (0, 1, {"stern@1": 1})
    episode = await service.get_episode("eval", 1)
    assert [(each.judgement.judge, each.outcome) for each in episode.earlier] == [("kind@1", Outcome.PASSED)]


async def test_a_judges_pass_does_not_make_up_for_a_failed_check(service, workspace, tmp_path):
    mixed = WIFI_OFF | {"parameters": {"what": {"choices": ["Wi-Fi"]}}}
    mixed["checks"] = [*WIFI_OFF["checks"], {"judge": "The {{what}} switch is off"}]
    with ModelServer(says("pass")) as judge:
        judge.save(workspace, "j")
        run = await evaluate(service, task_file(tmp_path, mixed), judge="j")
    assert (run.success_rate, run.summary["false_complete_rate"]) == (0, 1)
    assert "The Wi-Fi switch is off" in judge.asked[0].text


@pytest.mark.parametrize(
    ("reply", "result"), [(says("pass"), Outcome.FAILED), (says("fail"), Cause.SETUP), (Raw(400), Cause.MODEL)]
)
async def test_an_agents_setup_is_judged_before_the_task_begins(service, workspace, tmp_path, reply, result):
    task = WIFI_OFF | {"setup": [{"agent": "Turn Wi-Fi on"}]}
    with ModelServer(reply) as judge:
        judge.save(workspace, "j")
        await evaluate(service, task_file(tmp_path, task), judge="j")
    [row] = [row for row in (await service.list_episodes("eval")).rows if row.phase == "task"]
    verdict = (await service.get_episode("eval", row.number)).verdict
    assert (verdict.cause or verdict.outcome) == result


async def test_a_task_whose_setup_nobody_verified_is_not_judged_later(service, workspace, tmp_path):
    await evaluate(service, task_file(tmp_path, OPEN | {"setup": [{"agent": "Turn Wi-Fi on"}]}))
    with ModelServer(says("fail")) as judge:
        judge.save(workspace, "j")
        assert (await service.judge_run("eval", "j")).run.success_rate is None


async def test_a_login_wall_is_unscored_and_flags_the_phone(service, workspace, tmp_path, served_phone):
    async def flag():
        return next(phone.flag for phone in await service.list_phones() if phone.id == served_phone)

    await service.add_phone(served_phone)
    with ModelServer(says("login_wall", "It asks to sign in.")) as judge:
        judge.save(workspace, "j")
        run = await evaluate(service, task_file(tmp_path, OPEN), judge="j", phones=served_phone)
    assert run.summary["unscored_by_cause"] == {"login_wall": 1}
    assert "It asks to sign in." in await flag()
    await service.clear_flag(served_phone)
    assert await flag() == ""


async def test_a_run_stops_at_the_spending_cap_and_resumes_once_it_is_raised(service, workspace, tmp_path):
    with ModelServer(DONE) as agent:
        agent.save(workspace, "a", price_in=1000, spending_cap=2)
        run = await evaluate(service, task_file(tmp_path, WIFI_OFF), agent="model:a", repeats=5)
        assert (run.state, len(agent.asked), run.summary["unscored_by_cause"]) == ("failed", 2, {"spending_cap": 1})
        assert "resume" in run.error
        agent.save(workspace, "a", price_in=1000, spending_cap=100)
        await service.resume_run("eval")
        run = await ended(service, "eval")
    assert (run.state, run.episodes - run.unscored) == ("finished", 5)


async def test_a_long_outage_ends_the_run_before_it_has_used_up_every_episode(service, workspace, tmp_path):
    with ModelServer(Raw(401)) as agent:
        agent.save(workspace, "a")
        run = await evaluate(service, task_file(tmp_path, WIFI_OFF), agent="model:a", repeats=200)
    assert (run.state, run.success_rate, run.summary["unscored_by_cause"]) == ("failed", None, {"model": 51})
    assert "401" in run.summary["unscored_reasons"]["model"]


async def test_judging_can_be_cancelled(service, workspace, tmp_path):
    await evaluate(service, task_file(tmp_path, OPEN))
    with ModelServer("") as judge:
        judge.replies = [judge.hang]
        judge.save(workspace, "j")
        judging = asyncio.create_task(service.judge_run("eval", "j", job="job"))
        await run_when(service, "eval", lambda _: True)
        await service.cancel_job("job")
        with pytest.raises(FarmDeskError, match="Cancelled"):
            await judging
    await service.delete_run("eval")
    assert await service.list_runs() == []
