import asyncio
import io
import socket

import pytest
from PIL import Image

from farmdesk.actions import Action
from farmdesk.errors import BadInput, PhoneFault
from farmdesk.service.local import open_service
from tests.adb_fixtures import adb, free_port
from tests.runs.helpers import WIFI_ON, run_when, task_file, until
from tests.service.helpers import listed, next_tile

OPEN_SETTINGS = Action("open_app", app="settings")


async def test_a_new_workspace_has_eight_different_simulators_whatever_adb_does(service, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(silent.getsockname()[1]))
        phones = await service.list_phones()
        assert [(phone.id, phone.state) for phone in phones] == [(f"sim-{n}", "ready") for n in range(1, 9)]
        tiles = [await next_tile(service, phone.id) for phone in phones]
    assert len({tile.jpeg for tile in tiles}) >= 6
    assert Image.open(io.BytesIO(tiles[0].jpeg)).size == (108, 240)
    assert await service.tiles({tile.phone_id: tile.version for tile in tiles}, 108) == []


async def test_services_see_each_others_actions_and_lose_none(service, workspace):
    before = await next_tile(service, "sim-1")
    async with open_service(workspace) as other:
        await other.act("sim-1", Action("open_app", app="contacts"))
        assert (await next_tile(service, "sim-1", before.version)).jpeg != before.jpeg
        field = next(each for each in await service.elements("sim-1") if "Search" in each.text + each.detail)
        await service.act("sim-1", Action("tap", *field.centre))
        typing = [service.act("sim-1", Action("type", text=letter)) for letter in "abcd"]
        await asyncio.gather(*typing, *(other.act("sim-1", Action("type", text="x")) for _ in range(4)))
        [typed] = [each.text for each in await other.elements("sim-1") if each.focused]
    assert (typed.replace("x", ""), typed.count("x")) == ("abcd", 4)


async def test_a_removed_simulator_is_gone_with_its_state(service):
    added = await service.add_simulator()
    fresh = await service.elements(added.id)
    await service.act(added.id, OPEN_SETTINGS)
    await service.remove_phone(added.id)
    with pytest.raises(BadInput, match="no phone 'sim-9'"):
        await service.screenshot(added.id)
    assert await service.tiles({added.id: ""}, 100) == []
    assert await service.elements((await service.add_simulator()).id) == fresh


async def test_an_adb_phone_is_shown_driven_reconnected_and_forgotten(served_device, service):
    serial = (await service.add_phone(served_device.address)).id
    home = await next_tile(service, serial)
    await service.act(serial, OPEN_SETTINGS)
    assert served_device.simulator.screen().package == "com.android.settings"

    async def shows_settings():
        return (await next_tile(service, serial)).jpeg != home.jpeg

    await until(shows_settings)
    await asyncio.to_thread(adb, "disconnect", serial)
    async with open_service(service.workspace) as later:
        await listed(later, serial, "ready")
    await service.remove_phone(serial)
    await service.look_for_phones()
    assert [phone.id for phone in await service.list_phones() if phone.kind == "adb"] == []


async def test_a_phone_from_adb_connect_is_listed_once_with_its_holder(served_phone, service, counting_job, tmp_path):
    await asyncio.to_thread(adb, "connect", served_phone)
    await listed(service, served_phone, "ready")
    await service.start_run("counting", {"phones": served_phone, "tasks": task_file(tmp_path, WIFI_ON)}, "count")
    assert (await listed(service, served_phone, "busy")).holder == "count"
    with pytest.raises(BadInput, match="held by run count"):
        await service.remove_phone(served_phone)
    await service.stop_run("count")
    assert (await listed(service, served_phone, "ready")).holder is None


async def test_a_wrong_address_is_not_remembered(adb_server, service):
    with pytest.raises(BadInput, match="HOST:PORT"):
        await service.add_phone("nonsense")
    with pytest.raises(PhoneFault, match="cannot be reached"):
        await service.add_phone(f"127.0.0.1:{free_port()}")
    assert {phone.kind for phone in await service.list_phones()} == {"sim"}


async def test_a_runs_simulators_lead_the_wall_and_can_be_seen_but_not_driven(service):
    settings = {"tasks": "starter", "agent": "random", "phones": "sim:2", "repeats": 100}
    await service.start_run("evaluation", settings, "eval")
    await run_when(service, "eval", lambda run: run.stage == "evaluating")
    phones = await service.list_phones()
    assert [(phone.id, phone.state, phone.holder) for phone in phones[:3]] == [
        ("eval/sim-1", "busy", "eval"),
        ("eval/sim-2", "busy", "eval"),
        ("sim-1", "ready", None),
    ]
    assert (await next_tile(service, "eval/sim-2")).instruction
    assert Image.open(io.BytesIO(await service.screenshot("eval/sim-1"))).size == (1080, 2400)
    with pytest.raises(BadInput, match="held by run eval"):
        await service.act("eval/sim-1", OPEN_SETTINGS)
    await service.stop_run("eval")
    assert (await service.list_phones())[0].id == "sim-1"
    assert await service.tiles({"eval/sim-1": ""}, 100) == []
