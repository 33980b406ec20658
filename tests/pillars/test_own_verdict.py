"""Tests of the machinery, with scripted replies."""

import pytest

from farmdesk.agents.baselines import Idle
from farmdesk.agents.own import judge_for
from farmdesk.episodes.agent import Helper
from farmdesk.episodes.play import episode_for, play_through
from farmdesk.errors import BadInput
from farmdesk.judges.evidence import Evidence
from farmdesk.judges.registry import load_judge
from farmdesk.phones.simulated import SimPhone
from farmdesk.runs.held_phone import HeldPhone
from farmdesk.service.labelling.api import Answer
from farmdesk.store.saved_teams import SavedTeams
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.instances import instantiate
from farmdesk_trainer.preparing import prepared
from tests.models.server import ModelServer
from tests.pillars.helpers import STARTER
from tests.runs.helpers import evaluate, task_file
from tests.trainer.context import ONE_TAP, Context


@pytest.mark.parametrize(
    ("replies", "outcome"),
    [
        (["The switch is off.\n**DONE**"], "passed"),
        (["<think>\nDONE\n</think>It is still on.\r\nVerdict: not done.\r\n"], "failed"),
        (["I am done with it", "NOT DONE"], "failed"),
        (["DONE\nNOT DONE"], "unscored"),
    ],
)
async def test_only_one_plain_verdict_counts(workspace, replies, outcome):
    helper = Helper(Idle())
    episode = episode_for(SimPhone("sim"), instantiate(STARTER["wifi-off"], 0), helper, pixels=True)
    with ModelServer(*replies) as server:
        server.save(workspace)
        judgement = await load_judge("own:m", workspace).judge(Evidence.played(await play_through(episode, helper)))
    assert (judgement.outcome, judgement.judge) == (outcome, "own:m@1")


async def test_a_run_s_own_verdict_has_versions_and_is_calibrated_on_the_bench_and_by_audit(
    service, workspace, tmp_path
):
    def reply(asked):
        return "DONE" if "NOT DONE" in asked.text else '{"type": "complete"}'

    with ModelServer(reply) as server:
        server.save(workspace, max_pixels=50_000)
        tasks = task_file(tmp_path, {"id": "open", "instruction": "Open Clock"})
        run = await evaluate(service, tasks, agent="model:m", judge="own")
        assert (run.summary["by_judge"], run.summary["success_rate"]) == ({"own:m@1": 1}, 1)
        await service.queue_for_labels("bench", "eval")
        await service.save_label("bench", "eval/1", "ann", Answer(label="fail"))
        assert (await service.label_report("bench", "own:m@1")).fp == 1
        await service.import_tasks("one", [STARTER["wifi-off"]])
        measured = await service.measure_judge("own:m", "one", episodes=4)
        report = await service.label_report(measured.label_set, "own:m@1")
        assert report.tp and report.fp and not report.fn
    assert "own:m" in await service.list_judge_names()
    assert load_judge("own:m@1", workspace).hosts == {server.endpoint().host}


async def test_an_own_verdict_can_be_a_training_run_s_reward(workspace, tmp_path):
    settings = {"judge": "own:m", "reward": "judge", "batch_steps": 1, "held_out_instances": 0, "label_share": 0}
    context = Context(tmp_path, settings, [ONE_TAP], [HeldPhone(SimPhone("sim"))])
    with ModelServer("NOT DONE") as server:
        server.save(context.workspace, max_pixels=50_000)
        await context.train(until_update=1)
    assert {each.verdict.judgement.judge for each in context.episodes} == {"own:m@1"}
    assert set(context.curve("judge/success")) == {0}


def test_a_team_s_own_verdict_is_that_of_its_main_model(workspace):
    with ModelServer("DONE") as server:
        server.save(workspace)
    SavedTeams(open_workspace(workspace)).save("crew", {"name": "crew", "model": "m"})
    assert judge_for({"agent": "team:crew", "judge": "own"}, workspace) == "own:m"


async def test_an_own_verdict_is_described_before_it_is_first_used(service, workspace):
    with ModelServer("DONE") as server:
        server.save(workspace)
    assert [each.version for each in (await service.describe_judge("own:m")).versions] == ["own:m@1"]


async def test_an_agent_without_a_model_cannot_be_its_own_judge(service, workspace):
    with pytest.raises(BadInput, match="Agent idle has no model"):
        await evaluate(service, "starter", judge="own")
    with pytest.raises(BadInput, match="built-in policy has no model"):
        prepared(workspace, {"judge": "own"})
    with pytest.raises(BadInput, match="own proposer"):
        prepared(workspace, {"curriculum": "propose"})
    with pytest.raises(BadInput, match="own:MODEL"):
        load_judge("own", workspace)


def test_a_judge_that_the_user_called_own_is_not_replaced_by_the_agent(workspace):
    with ModelServer("DONE") as server:
        server.save(workspace, "own")
    assert judge_for({"agent": "model:m", "judge": "own"}, workspace) == "own"
