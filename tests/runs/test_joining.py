import asyncio

import pytest

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.phones import adb
from farmdesk.phones.leases import phone_lease
from farmdesk.runs import control
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.phones import plan_phones
from farmdesk.store.traces import Traces
from farmdesk.store.workspace_store import open_workspace
from tests.cli.conftest import farmdesk  # noqa: F401
from tests.runs.helpers import WIFI_OFF, kill, run_when, task_file, until


async def holders(service):
    return {phone.id: phone.holder for phone in await service.list_phones() if phone.holder}


async def played_on(service, phone_id):
    return [row for row in (await service.list_episodes("run", limit=1000)).rows if row.phone_id == phone_id]


async def test_simulators_and_listed_phones_mix_in_any_order(service, workspace, connected):
    saved = (await service.add_simulator()).id
    planned = await plan_phones(workspace, "run", f"{connected}, sim:2,{saved},sim:1")
    assert [phone.id for phone in planned] == ["run/sim-1", "run/sim-2", "run/sim-3", connected, saved]
    assert [phone.served for phone in planned] == [False, False, False, True, False]
    assert (await service.coverage("starter", f"{connected},sim:8")).phones == ["Simulators", connected]
    for wrong in (f"sim:0,{saved}", "sim:4000,sim:97", "sim:2,sim:"):
        with pytest.raises(BadInput, match="no number of simulators"):
            await plan_phones(workspace, "run", wrong)


async def test_phones_join_and_leave_an_evaluation_which_waits_while_it_has_none(
    service, workspace, tmp_path, connected
):
    setup = [{"shell": "svc wifi enable"}, {"shell": "settings put global busy 1"}]
    slow = WIFI_OFF | {"setup": setup, "teardown": [{"shell": "settings put global busy 0"}]}
    settings = {"tasks": task_file(tmp_path, slow), "agent": "idle", "repeats": 10_000, "patience_s": 0}
    saved = (await service.add_simulator()).id
    await service.start_run("evaluation", settings | {"phones": connected}, "run")
    await until(lambda: played_on(service, connected))
    left = await service.remove_run_phones("run", connected)
    assert (left.phones, left.leaving, await holders(service)) == ([], [], {})
    assert (await service.run_shell([connected], "settings get global busy"))[0].output.strip() == "0"
    assert not Traces(open_workspace(workspace)).all()
    waiting = await run_when(service, "run", lambda run: "no phones" in run.waiting)
    assert (waiting.state, waiting.unscored) == ("running", 0)

    await service.run_shell([saved], "svc wifi disable")
    await service.add_run_phones("run", f"{saved},{connected}")
    assert await holders(service) == {saved: "run", connected: "run"}
    assert not (await service.get_run("run")).waiting
    await until(lambda: played_on(service, saved))
    await service.remove_run_phones("run", saved)
    assert (await service.run_shell([saved], "settings get global wifi_on"))[0].output.strip() == "1"
    await service.stop_run("run")
    seeds = [row.seed for row in (await service.list_episodes("run", limit=1000)).rows]
    assert len(set(seeds)) == len(seeds)


async def test_a_change_while_paused_leaves_the_manifest_and_survives_a_crash(
    service,
    workspace,
    counting_job,
    farmdesk,  # noqa: F811
):
    folder, saved = RunFolder(workspace, "run"), (await service.add_simulator()).id
    run = await service.start_run("counting", {}, "run")
    manifest = folder.manifest_file.read_bytes()
    await service.pause_run("run")
    left = await asyncio.to_thread(farmdesk, "runs", "remove-phones", "run", "sim:1", "--json")
    joined = await asyncio.to_thread(farmdesk, "runs", "add-phones", "run", f"sim:1,{saved}", "--json")
    assert (left["changed"], joined["changed"]) == (["run/sim-2"], ["run/sim-3", saved])
    expected = dict.fromkeys(["run/sim-1", "run/sim-3", saved], "run")
    assert (await holders(service), (await service.get_run("run")).state) == (expected, "paused")
    await kill(run.pid)
    await service.resume_run("run")
    await run_when(service, "run", lambda view: view.state == "running")
    assert await holders(service) == expected
    assert await service.elements("run/sim-3")
    assert (phone_lease(workspace, saved).holder(), folder.manifest_file.read_bytes()) == ("run run", manifest)


async def test_a_phone_that_is_held_useless_or_there_under_another_serial_is_refused(
    service, workspace, tmp_path, counting_job, served_device, connected
):
    alias = f"localhost:{connected.rpartition(':')[2]}"
    await service.start_run("counting", {}, "needs-state")
    with pytest.raises(BadInput, match="Lacks a simulator's state"):
        await service.add_run_phones("needs-state", connected)
    await service.start_run("counting", {"tasks": task_file(tmp_path, WIFI_OFF), "phones": f"sim:1,{connected}"}, "run")
    await adb.connect(alias)
    refusals = [
        (service.add_run_phones, "run", alias, "the same phone as"),
        (service.add_run_phones, "run", connected, "already"),
        (service.add_run_phones, "needs-state", connected, "held by run run"),
        (service.remove_run_phones, "run", "sim:2", "as it has 1"),
        (service.remove_run_phones, "run", alias, "has no phone"),
    ]
    for change, run, phones, why in refusals:
        with pytest.raises(BadInput, match=why):
            await change(run, phones)
    assert RunFolder(workspace, "run").phone_changes() == []

    await service.stop_run("run")
    with phone_lease(workspace, alias).take("a script"):
        with pytest.raises(BadInput, match="the same phone as"):
            await service.resume_run("run")
        await service.remove_run_phones("run", connected)
        await service.resume_run("run")
    await run_when(service, "run", lambda view: view.state == "running")
    assert phone_lease(workspace, connected).holder() is None


async def test_a_phone_stays_in_its_run_if_its_leaving_cannot_be_written(service, workspace, counting_job):
    await service.start_run("counting", {}, "run")
    await run_when(service, "run", lambda view: view.state == "running")
    folder, before = RunFolder(workspace, "run"), await holders(service)
    folder.phones_file.write_text("[")
    with pytest.raises(FarmDeskError, match=folder.phones_file.name):
        await control.ask(folder, "change_phones", change={"at": "2030-01-01T00:00:00Z", "left": ["run/sim-1"]})
    folder.phones_file.unlink()
    await until(lambda: asyncio.to_thread(lambda: not folder.status().leaving))
    assert await holders(service) == before
