import pytest

from farmdesk.actions import Action
from farmdesk.errors import BadInput
from farmdesk.records import Cause, Outcome
from farmdesk.service.local import open_service
from farmdesk.service.studio import trial as trials
from farmdesk.tasks.files import built_in_tasks
from farmdesk.tasks.model import Task
from tests.runs.helpers import WIFI_OFF, WIFI_ON, until

TASK = Task(**WIFI_ON, teardown=[{"launch": "com.android.settings"}])


async def at_stage(service, trial, stage):
    async def look():
        view = await service.get_trial(trial.id)
        return view.stage == stage and view

    return await until(look)


async def test_a_trial_by_hand_takes_the_operators_actions_and_ends_with_complete(service):
    trial = await service.start_trial(TASK, "sim-1", None, 0)
    await at_stage(service, trial, "acting")
    phone = (await service.list_phones())[0]
    assert (phone.state, phone.holder) == ("busy", "a trial")
    with pytest.raises(BadInput, match="held by a trial"):
        await service.start_trial(TASK, "sim-1", None, 0)
    await service.act("sim-1", Action("tap", 1, 500))
    [tile] = await service.tiles({"sim-1": ""}, 50)
    assert (tile.instruction, tile.action) == (TASK.instruction, Action("tap", 1, 500))

    done = await service.finish_trial(trial.id)
    assert (done.stage, done.verdict.outcome) == ("done", Outcome.PASSED)
    assert [action.type for action in done.actions] == ["tap", "complete"]
    assert [(step.phase, step.ok) for step in done.lifecycle] == [("setup", True), ("teardown", True)]
    assert (await service.list_phones())[0].state == "ready"


async def test_an_agent_plays_a_trial_to_its_end(service, monkeypatch):
    monkeypatch.setattr(trials, "PACE_S", 0.001)
    trial = await service.start_trial(built_in_tasks("starter")[0], "sim-2", "reference", 3)
    assert (await at_stage(service, trial, "done")).verdict.outcome is Outcome.PASSED


async def test_an_agents_trial_cannot_be_disturbed_but_can_be_cut_off(service, monkeypatch):
    monkeypatch.setattr(trials, "PACE_S", 600)
    trial = await service.start_trial(TASK, "sim-1", "random", 0)
    with pytest.raises(BadInput, match="An agent is trying"):
        await service.act("sim-1", Action("home"))
    done = await service.finish_trial(trial.id)
    assert (done.actions, done.verdict.overdue, done.lifecycle[-1].phase) == ([], True, "teardown")


async def test_a_failed_setup_ends_a_trial_unscored(service):
    trial = await service.start_trial(Task(**WIFI_ON | {"setup": [{"shell": "nonsense"}]}), "sim-1", None, 0)
    assert (await at_stage(service, trial, "done")).verdict.cause is Cause.SETUP


async def test_closing_the_service_tears_its_trials_down(served_device, workspace):
    async with open_service(workspace) as service:
        serial = (await service.add_phone(served_device.address)).id
        with pytest.raises(BadInput, match="Lacks a simulator's state"):
            await service.start_trial(built_in_tasks("starter")[0], serial, None, 0)
        undone = Task(**WIFI_OFF, teardown=TASK.teardown)
        await at_stage(service, await service.start_trial(undone, serial, None, 0), "acting")
    assert served_device.simulator.screen().package == "com.android.settings"
