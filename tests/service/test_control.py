import asyncio
import tempfile

import pytest

from farmdesk.actions import Action
from farmdesk.errors import BadInput
from farmdesk.phones.leases import phone_lease
from farmdesk.service.fleet import hands
from farmdesk.tasks.model import Task
from tests.runs.helpers import WIFI_ON, run_when, task_file, until
from tests.service.helpers import events_of, listed, shown, watching, write_apk

OPEN_SETTINGS = Action("open_app", app="settings")


async def texts(api, phone_id):
    return [element.text for element in await api.elements(phone_id)]


async def click(api, phone_ids, point):
    await api.touch(phone_ids, "down", *point)
    await api.touch(phone_ids, "up", *point)


def icon(device, name):
    return next(element.centre for element in device.simulator.screen().elements if element.text == name)


@pytest.mark.parametrize("quality", [None, "tile"])
async def test_a_finger_keys_text_and_the_clipboard_work_with_and_without_video(
    scrcpy_server, served_device, client, quality
):
    serial, screen = (await client.add_phone(served_device.address)).id, served_device.simulator.screen
    async with watching(client, {serial: quality} if quality else {}) as desk:
        await until(lambda: not quality or desk.sizes[serial])
        await click(client, [serial], icon(served_device, "Contacts"))
        field = await until(lambda: [each for each in screen().elements if "Search" in each.text + each.detail])
        before = screen().elements
        await client.scroll([serial], 500, 600, 0, 3)
        await until(lambda: screen().elements != before)
        await client.scroll([serial], 500, 600, 0, -9)
        await client.act(serial, Action("tap", *field[0].centre))
        assert (await client.act_on([serial], Action("type", text="שלום a$a")))[0].ok
        await client.press_key([serial], "DEL")
        await until(lambda: [each.text for each in screen().elements if each.focused] == ["שלום a$"])
        assert (await client.set_clipboard([serial], "你好"))[0].ok
        assert await client.get_clipboard(serial) == "你好"


async def test_a_finger_on_simulators_becomes_one_gesture_and_holds_them_only_while_it_is_down(service, workspace):
    both = ["sim-1", "sim-2"]
    await service.touch(both, "move", 1, 1)
    await asyncio.gather(
        service.touch(both, "down", 500, 800),
        service.touch(both, "move", 500, 500),
        service.touch(both, "up", 510, 300),
    )
    tiles = await service.tiles(dict.fromkeys(both, ""), 50)
    assert [(tile.action.y, tile.action.x2, tile.action.y2) for tile in tiles] == [(800, 510, 300)] * 2
    assert phone_lease(workspace, "sim-1").holder() is None


async def test_a_finger_that_is_never_lifted_lets_go_of_its_phone(service, workspace, monkeypatch):
    monkeypatch.setattr(hands, "FINGER_IDLE_S", 0.2)
    await service.touch(["sim-1"], "down", 500, 800)
    assert phone_lease(workspace, "sim-1").holder() == "an operator"
    await until(lambda: phone_lease(workspace, "sim-1").holder() is None)


async def test_each_phone_of_a_selection_has_its_own_result(served_device, service):
    serial = (await service.add_phone(served_device.address)).id
    selection = [serial, "sim-1", "nobody"]
    results = await service.run_shell(selection, "echo hi")
    assert [(result.ok, result.output[:17]) for result in results] == [
        (True, "hi\n"),
        (True, "hi\n"),
        (False, "There is no phone"),
    ]
    assert (await service.run_shell(["sim-1"], "nonsense"))[0].output.endswith("(exit status 127)")
    for results in (await service.rotate(selection[:2]), await service.press_key(selection[:2], "VOLUME_UP")):
        assert [result.ok for result in results] == [True, False]
        assert "is a simulator" in results[1].output
    assert "download scrcpy" in (await service.set_clipboard([serial], "x"))[0].output


async def test_an_upload_is_installed_once_and_removed_and_a_rebooted_phone_returns(
    served_device, client, tmp_path, monkeypatch
):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    serial = (await client.add_phone(served_device.address)).id
    await listed(client, serial, "ready")
    log = await client.logcat(serial)
    upload = await client.upload(write_apk(tmp_path / "big.apk", "org.example.big", padding=65 << 20))
    assert [folder.stat().st_mode & 0o777 for folder in scratch.iterdir()] == [0o700]
    assert [result.ok for result in await client.install_apk([serial, "sim-1"], upload)] == [True, False]
    assert (served_device.handset.added_packages, list(scratch.iterdir())) == ({"org.example.big"}, [])
    with pytest.raises(BadInput, match="no upload"):
        await client.install_apk([serial], upload)
    since = "\n".join((await client.logcat(serial, log.cursor)).lines)
    assert ("Installed org.example.big" in since, "System now ready" in since) == (True, False)

    assert (await client.reboot([serial]))[0].ok

    async def is_back():
        return "back" in await events_of(client, serial)

    await until(is_back)
    assert (served_device.handset.boots, "rebooted" in await events_of(client, serial)) == (2, True)


async def test_a_held_phone_ignores_stray_input_until_it_is_taken_over(served_device, service, counting_job, tmp_path):
    serial = (await service.add_phone(served_device.address)).id
    await service.start_run("counting", {"phones": serial, "tasks": task_file(tmp_path, WIFI_ON)}, "count")
    await run_when(service, "count", lambda run: run.updates)
    before, settings = served_device.simulator.snapshot(), icon(served_device, "Settings")
    with pytest.raises(BadInput, match="held by run count"):
        await service.touch([serial], "down", *settings)
    await service.touch([serial], "up", *settings)
    for work in (service.run_shell([serial], "svc wifi disable"), service.reboot([serial]), service.rotate([serial])):
        assert "held by run count" in (await work)[0].output
    assert served_device.simulator.snapshot() == before

    await service.take_over(serial)
    assert (await listed(service, serial, "busy")).taken_over
    await click(service, [serial], settings)
    assert served_device.simulator.screen().package == "com.android.settings"
    await service.hand_back(serial)
    assert not (await service.act_on([serial], Action("home")))[0].ok
    assert await events_of(service, serial) == ["connected", "taken over", "handed back"]


async def test_a_runs_own_simulator_is_taken_over_and_one_call_stops_every_agent(service, counting_job, monkeypatch):
    monkeypatch.setattr("farmdesk.service.studio.trial.PACE_S", 600)
    await service.start_run("counting", {}, "count")
    await run_when(service, "count", lambda run: run.updates)
    await service.take_over("count/sim-1")
    await shown(service, "count/sim-1", lambda phone: phone.taken_over)
    results = await service.act_on(["count/sim-1", "count/sim-2"], OPEN_SETTINGS)
    assert [result.ok for result in results] == [True, False]
    assert await texts(service, "count/sim-1") != await texts(service, "count/sim-2")
    with pytest.raises(BadInput, match="No run holds sim-1"):
        await service.take_over("sim-1")

    trial = await service.start_trial(Task(**WIFI_ON), "sim-1", "random", 0)
    assert await service.stop_all_agents() == ["count"]
    assert ((await service.get_run("count")).state, (await service.get_trial(trial.id)).stage) == ("stopped", "done")
