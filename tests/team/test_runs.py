"""Teams in runs and instructions. Replies are scripted, so these test the machinery and no model."""

import threading

import pytest

from farmdesk.agents.memory.store import Memory, memory_names
from farmdesk.agents.team.definition import Team
from farmdesk.errors import BadInput
from farmdesk.runs.folder import RunFolder
from farmdesk.service.teams.api import ComparisonOrder
from farmdesk.service.views import PhoneSettings
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.model import Task
from tests.judges.replies import says
from tests.lasting_phone import CLOCK
from tests.models.server import ModelServer, Raw
from tests.runs.helpers import WIFI_OFF, WIFI_ON, ended, evaluate, run_when, task_file, until
from tests.team.scripted import FINISHED, GO_ON, SETTINGS, TO_WIFI_OFF, Cast, act, tap

TIP = {"tips": [{"text": "In Settings, Wi-Fi lies under Internet"}, {"text": "the tip"}]}


async def trial_when(service, trial, condition):
    async def look():
        return condition(now := await service.get_trial(trial.id)) and now

    return await until(look)


async def test_an_evolving_run_learns_what_a_frozen_one_then_uses(service, workspace, tmp_path):
    tasks, memory = task_file(tmp_path, WIFI_OFF), Memory(open_workspace(workspace), "t")
    proposal = {"shortcuts": [{"name": "open_network", "first_step": 1, "last_step": 2}]}
    with Cast(manager=[GO_ON] * 4 + [FINISHED], operator=TO_WIFI_OFF, tips=[TIP], shortcuts=[proposal]) as server:
        server.save_team(workspace)
        first = await evaluate(service, tasks, "first", agent="team:t", evolve=True)
        assert (first.state, first.settings["memory"], first.summary["memory_version"]) == ("finished", "t@0", 3)
        usage, by_role = first.summary["usage"]["agent"], first.summary["usage_by_role"]
        assert (usage["requests"], usage["cost"]) == (len(server.asked), pytest.approx(len(server.asked) / 1000))
        assert [by_role[role]["requests"] for role in ("manager", "operator", "tips", "shortcuts")] == [5, 4, 1, 1]
        assert "The attempt passed" in server.told("tips")[0]
        remarks = (await service.get_episode("first", 1)).lesson.remarks
        assert "Admitted after a trial on a fork: open_network()" in remarks

        server.script |= {"manager": [GO_ON, FINISHED], "operator": [act("shortcut", name="wifi_off")]}
        second = await evaluate(service, tasks, "second", agent="team:t")
    figures = [second.summary[key] for key in ("success_rate", "steps", "decisions", "exits", "memory")]
    assert (first.summary["decisions"], figures) == (5, [1, 5, 2, {"finished": 1}, "t@3"])
    assert "lies under Internet" in server.told("operator")[-1]
    assert (memory.version, memory.records(), server.roles.count("tips")) == (3, {}, 1)


async def test_reflectors_hear_a_judges_verdict_after_a_pause_and_no_unscored_one(service, workspace, tmp_path):
    tasks = task_file(tmp_path, *({"id": name, "instruction": f"Look {name}"} for name in ("around", "away")))
    with (
        Cast(manager=[FINISHED]) as server,
        ModelServer(lambda asked: Raw(400) if "Look away" in asked.text else says("fail")) as judge,
    ):
        server.script["tips"] = [server.hang, TIP]
        server.save_team(workspace)
        judge.save(workspace, "j", max_pixels=10_000)
        settings = {"tasks": tasks, "agent": "team:t", "phones": "sim:1", "judge": "j", "evolve": True}
        await service.start_run("evaluation", settings, "run")
        await run_when(service, "run", lambda run: run.stage == "learning" and "tips" in server.roles)
        await service.pause_run("run")
        await service.save_team(Team(name="t", model="j", prompts={"tips": "Edited since"}))
        await service.resume_run("run")
        run = await ended(service, "run")
    assert (run.state, run.unscored, run.summary["lessons"]) == ("finished", 1, 1)
    assert len(told := server.told("tips")) == 2 and told[0].partition("## Tasks to come")[0].strip() in told[1]
    assert all(words in told[1] for words in ("Look around", "The attempt failed", "stopped\nfinished"))


async def test_a_secret_reaches_no_file_and_no_reflector_and_their_outage_costs_no_score(
    service, workspace, tmp_path, monkeypatch
):
    monkeypatch.setenv("FARMDESK_SECRET_CODE", secret := "open-sesame")
    task = WIFI_ON | {"instruction": "Use {{code}}", "parameters": {"code": {"secret": "code"}}}
    script = {"manager": [{"plan": secret, "subgoal": secret}, FINISHED], "notetaker": [{"notes": secret}]}
    with Cast(operator=[SETTINGS], tips=[Raw(500)], **script) as server:
        server.save_team(workspace)
        run = await evaluate(service, task_file(tmp_path, task), agent="team:t", evolve=True)
    episode = await service.get_episode("eval", 1)
    assert (run.state, run.success_rate) == ("finished", 1) and "cut short" in episode.lesson.remarks[-1]
    assert secret in server.told("manager")[0] and secret not in server.told("tips")[0]
    assert not [path for path in workspace.root.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()]


async def test_an_instruction_shows_the_plan_while_the_operator_thinks(service, workspace):
    seen = threading.Event()
    with Cast(manager=[GO_ON, FINISHED], operator=[lambda _: seen.wait(30) and SETTINGS]) as server:
        server.save_team(workspace)
        trial = await service.instruct("sim-1", "Open Settings", "team:t")
        live = await trial_when(service, trial, lambda trial: trial.deliberating and trial.deliberating.subgoal)
        seen.set()
        done = await trial_when(service, trial, lambda trial: trial.stage == "done")
    assert (live.steps, live.deliberating.subgoal, done.exit) == ([], GO_ON["subgoal"], "finished")
    assert (await service.get_episode(done.run, 1)).steps[0].deliberation.reflection.result == "worked"


async def test_a_dry_run_is_played_through_adb(service, workspace, served_phone):
    await service.add_phones(served_phone, PhoneSettings())
    with Cast(manager=[GO_ON, FINISHED], operator=[tap("Clock")]) as server:
        server.save_team(workspace)
        trial = await service.start_trial(Task(**CLOCK), served_phone, "team:t", 0)
        done = await trial_when(service, trial, lambda trial: trial.stage == "done")
    assert (done.verdict.outcome, done.steps[1].deliberation.notes) == ("passed", "The network is HomeNet")


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ({"agent": "team:u"}, "There is no team 'u'; use one of t"),
        ({"agent": "model:m", "evolve": True}, "has no memory"),
        ({"memory": "typo"}, "There is no memory 'typo'"),
        ({"memory": "t@4"}, "has no version 4"),
        ({"memory": "t@0", "evolve": True}, "evolves from its latest version"),
    ],
)
async def test_a_run_that_cannot_have_its_team_or_memory_is_not_made(service, workspace, tmp_path, settings, error):
    with Cast() as server, pytest.raises(BadInput, match=error):
        server.save_team(workspace)
        await evaluate(service, task_file(tmp_path, WIFI_OFF), **{"agent": "team:t"} | settings)
    assert RunFolder.all(workspace) == []


async def test_a_refused_comparison_leaves_nothing_behind(service, workspace):
    with Cast() as server, pytest.raises(BadInput, match="nonesuch"):
        server.save_team(workspace)
        await service.compare_team(ComparisonOrder(team="t", tasks="nonesuch", phones="sim:1"))
    assert (RunFolder.all(workspace), memory_names(open_workspace(workspace))) == ([], [])
    assert server.asked == []
