import asyncio
import json
import re

import pytest

from farmdesk.actions import Action
from farmdesk.agents.generating import generated_tasks
from farmdesk.conditions import TIDY
from farmdesk.errors import BadInput
from farmdesk.runs.folder import RunFolder
from farmdesk.service.local import open_service
from farmdesk.sim.apps import app_named
from farmdesk.store.run_store import RunStore
from farmdesk.tasks.files import built_in_tasks


async def evaluated(service, name, tasks, **settings):
    await service.import_tasks(name, tasks)
    await service.start_run("evaluation", {"tasks": name, "agent": "reference", "phones": "sim:1"} | settings, name)
    while (run := await service.get_run(name)).state not in ("finished", "failed"):
        await asyncio.sleep(0.05)
    return run


async def value(service, phone, path):
    parent, _, key = path.rpartition(".")
    return next(entry.value for entry in (await service.state_at(phone, parent)).entries if entry.key == key)


async def test_a_fork_and_a_snapshot_keep_what_the_phone_then_had_and_outlive_it(service, workspace):
    phone, label = await service.new_simulator("language=zh", 3), "apps.clock.alarms.a0.label"
    await service.set_state(phone, {label: "Then"})
    twin = await service.fork_phone(phone)
    await service.take_snapshot(phone, "早上")
    await service.set_state(phone, {label: "Now"})
    assert [await value(service, each, label) for each in (phone, twin)] == ["Now", "Then"]
    await service.restore_snapshot("早上", phone)
    assert await service.elements(phone) == await service.elements(twin)
    await service.remove_phone(phone)
    async with open_service(workspace) as later:
        again = await later.restore_snapshot("早上")
        assert await later.whole_state(again) == await later.whole_state(twin)
        with pytest.raises(BadInput, match="already a snapshot"):
            await later.take_snapshot(twin, "早上")
        await later.delete_snapshot("早上")
        assert await later.list_snapshots() == []


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"os.battery": "full"}, "needs a value like"),
        ({"apps.clock.+": 1}, "only a list"),
        ({"os.settings.device_name": "\ud83d"}, "whole characters"),
        ({"world.model": "x"}, "cannot be set"),
        ({"os.session.front": "chess"}, "nothing was changed"),
        ({"apps.settings.apps.p0.icon": "no-such-icon"}, "nothing was changed"),
    ],
)
async def test_an_edit_that_a_phone_could_not_show_changes_nothing(service, values, cause):
    phone = await service.new_simulator()
    before = await service.whole_state(phone)
    with pytest.raises(BadInput, match=cause):
        await service.set_state(phone, {"os.settings.wifi": False} | values)
    assert await service.whole_state(phone) == before


async def test_a_branch_from_any_step_shows_that_step_and_plays_on(service, workspace):
    task = next(task for task in built_in_tasks("starter") if task.id == "contact-add")
    run = await evaluated(service, "messy", [task], conditions="language=zh,screen=720x1280,mess=all")
    assert run.success_rate == 1
    episode = RunStore(RunFolder.find(workspace, "messy").path).episode(1)
    assert not episode.summary.instruction.isascii()
    screens = episode.detail.screens
    for step in (1, len(screens), 4):
        phone = await service.branch_episode("messy", 1, step)
        assert tuple(await service.elements(phone)) == screens[step - 1].elements
    await service.act(phone, screens[3].action)
    assert tuple(await service.elements(phone)) == screens[4].elements
    await service.act(phone, Action("home"))
    with pytest.raises(BadInput, match="no step 99"):
        await service.branch_episode("messy", 1, 99)
    with pytest.raises(BadInput, match="has no episode"):
        await service.branch_episode("messy", 2**70, 1)


async def test_an_episode_that_no_longer_plays_as_it_did_is_not_branched(service, workspace):
    await evaluated(service, "old", built_in_tasks("starter")[:1])
    file = RunFolder.find(workspace, "old").manifest_file
    manifest = json.loads(file.read_bytes())
    manifest["tasks"][0]["setup"].append({"launch": "clock"})
    file.write_text(json.dumps(manifest))
    with pytest.raises(BadInput, match="no longer plays as it did"):
        await service.branch_episode("old", 1, 2)


async def test_a_simulator_that_a_run_is_using_can_be_forked_and_not_changed(service):
    await service.start_run(
        "evaluation", {"tasks": "starter", "agent": "random", "phones": "sim:1", "repeats": 500}, "busy"
    )
    while not (await service.get_run("busy")).episodes:
        await asyncio.sleep(0.05)
    assert await service.elements(await service.fork_phone("busy/sim-1"))
    with pytest.raises(BadInput, match="busy"):
        await service.set_state("busy/sim-1", {"os.battery": 1})
    await service.stop_run("busy")


async def test_a_map_has_the_shortest_way_to_each_screen_and_a_phone_can_start_there(service):
    found = await service.app_map("settings")
    screens = {each.name: each for each in found.screens}
    assert found.faults == [] and screens["internet"].jpeg.startswith(b"\xff\xd8")
    assert screens["internet"].way == ["Tap Settings", "Tap Network & internet", "Tap Internet"]
    assert (screens["internet"].depth, screens["internet"].leads_to["join"]) == (2, ["network"])
    phone = await service.new_simulator(screen="settings/internet")
    assert "Use Wi-Fi" in [each.text for each in await service.elements(phone)]


async def test_generated_tasks_are_new_each_time_and_pass_their_check(service):
    assert await service.generate_tasks("made", ["wallet", "mail"], 6) == 6
    assert await service.generate_tasks("made", ["wallet"], 3, "language=zh") == 3
    tasks = (await service.list_tasks("made")).tasks
    assert len({task.instruction for task in tasks}) == 9 and not tasks[-1].instruction.isascii()
    assert all(task.checks and task.solution for task in tasks)
    assert await service.check_tasks("made") == []
    with pytest.raises(BadInput, match="built in"):
        await service.generate_tasks("starter", [], 1)
    with pytest.raises(BadInput, match="no task can be made"):
        await service.generate_tasks("made", ["answers"], 1)


@pytest.mark.parametrize("app", ["wallet", "music"])
async def test_a_generated_task_has_real_names_and_checks_no_id_that_the_phone_hands_out(app):
    checks = [check.to_json() async for task in generated_tasks(app_named(app), 0, TIDY) for check in task.checks]
    names = [check["contains"]["name"] for check in checks if "name" in check.get("contains", ())]
    assert names and "12" not in names and not re.search(r"\bn\d+\b", json.dumps(checks))
