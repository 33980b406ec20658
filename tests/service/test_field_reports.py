"""What goes wrong on real farms, as the service meets it."""

import asyncio
import shlex

import pytest

from farmdesk.actions import Action
from farmdesk.errors import PhoneFault
from farmdesk.phones.adb import AdbPhone, link, phone
from farmdesk.service.fleet import health, patient
from farmdesk.service.local import open_service
from farmdesk.service.views import PhoneSettings
from farmdesk.tasks.model import Task
from tests.adb_fixtures import adb
from tests.runs.helpers import WIFI_ON, until
from tests.service.helpers import events_of, listed, next_tile, served, shown, watching

SECRET = "hunter2 it's $ecret"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(patient, "PROBE_EVERY_S", 0.2)
    monkeypatch.setattr(phone, "PROBE_TIMEOUT_S", 1)
    monkeypatch.setattr(phone, "RECOVER_TIMEOUT_S", 2)
    monkeypatch.setattr(link, "SILENCE_S", 1)


async def test_a_dead_phone_that_looks_connected_is_quarantined_not_leased_and_returns(
    impatient, served_device, service
):
    serial = (await service.add_phone(served_device.address)).id
    await listed(service, serial, "ready")
    served_device.faults.frozen = True
    assert "check that it is running" in (await listed(service, serial, "quarantined")).detail
    with pytest.raises(PhoneFault, match="is quarantined"):
        await service.start_trial(Task(**WIFI_ON), serial, None, 0)
    with pytest.raises(PhoneFault, match="is quarantined"):
        await service.act(serial, Action("home"))
    served_device.faults.frozen = False
    assert (await listed(service, serial, "ready")).temperature_c == 29.5
    assert await events_of(service, serial) == ["connected", "quarantined", "back"]


async def test_one_look_tells_the_truth_about_a_frozen_phone(impatient, served_device, workspace):
    async with open_service(workspace, one_shot=True) as service:
        await service.add_phone(served_device.address)
    served_device.faults.frozen = True
    async with open_service(workspace, one_shot=True) as service:
        await service.look_for_phones()
        frozen = (await service.list_phones())[0]
    assert frozen.state in ("offline", "quarantined")
    assert "timed out" in frozen.detail


async def test_many_phones_that_drop_at_once_come_back_a_few_at_a_time_past_the_dead(
    adb_server, workspace, monkeypatch
):
    monkeypatch.setattr(health, "CHECKS_AT_ONCE", 2)
    recover, dead, under_way, most = AdbPhone.recover, set(), set(), 0

    async def counted(self):
        nonlocal most
        if self.id in dead:
            await asyncio.Event().wait()
        under_way.add(self.id)
        most = max(most, len(under_way))
        try:
            await recover(self)
        finally:
            under_way.discard(self.id)

    async with served(12) as devices, open_service(workspace) as service:
        await service.add_phones(" ".join(device.address for device in devices), PhoneSettings())
        for device in devices:
            await listed(service, device.address, "ready")
            device.faults.offline = True
        for device in devices:
            await listed(service, device.address, "offline")
        monkeypatch.setattr(AdbPhone, "recover", counted)
        dead |= {device.address for device in devices[:4]}
        for device in devices[4:]:
            device.faults.offline = False
        for device in devices[4:]:
            await listed(service, device.address, "ready")
        assert await events_of(service, devices[-1].address) == ["connected", "lost", "back"]
    assert most < 8


async def test_unauthorized_is_a_state_with_its_remedy_and_ends_when_debugging_is_allowed(served_device, service):
    serial = (await service.add_phone(served_device.address)).id
    await listed(service, serial, "ready")
    served_device.faults.unauthorized = True
    assert '"Allow debugging"' in (await listed(service, serial, "unauthorized")).detail
    served_device.faults.unauthorized = False
    await listed(service, serial, "ready")


@pytest.fixture
def successor_server(adb_server):
    """Ends the server that took the place of the test's own, once the service has closed."""
    yield
    adb("kill-server")


async def test_phones_and_their_video_return_after_the_adb_server_restarts(
    scrcpy_server, successor_server, served_device, client, adb_home, monkeypatch
):
    monkeypatch.setenv("HOME", str(adb_home))
    serial = (await client.add_phone(served_device.address)).id
    async with watching(client, {serial: "tile"}) as desk:
        await until(lambda: desk.starts[serial])
        await asyncio.to_thread(adb, "kill-server")
        await until(lambda: desk.starts[serial] > 1)
    await listed(client, serial, "ready")
    assert (await events_of(client, serial))[-2:] == ["lost", "back"]


@pytest.mark.parametrize("kept_in", ["keyring", "environment"])
async def test_the_login_command_runs_after_each_connect_and_its_secret_is_written_nowhere(
    served_device, service, workspace, keys, monkeypatch, caplog, kept_in
):
    served_device.faults.login_command = f"login {shlex.quote(SECRET)}"
    in_keyring = kept_in == "keyring"
    settings = PhoneSettings(on_connect="login {{secret}}", secret_env="" if in_keyring else "FARM_KEY")

    async def add(secret):
        monkeypatch.setenv("FARM_KEY", secret)
        [result] = await service.add_phones(served_device.address, settings, secret if in_keyring else "")
        return result

    refused = await add("hunter3")
    assert (refused.ok, keys) == (False, {})
    assert "check the command and its secret" in refused.output
    serial = (await add(SECRET)).phone_id
    await listed(service, serial, "ready")
    served_device.drop()

    async def is_back():
        return "back" in await events_of(service, serial)

    await until(is_back)
    assert (await service.run_shell([serial], "echo in"))[0].output == "in\n"
    said = [refused, await service.phone_settings(serial), await service.phone_history(serial), caplog.text]
    assert "hunter" not in repr(said)
    assert not [path for path in workspace.root.rglob("*") if path.is_file() and b"hunter" in path.read_bytes()]
    assert list(keys.values()) == ([SECRET] if in_keyring else [])
    await service.remove_phone(serial)
    assert keys == {}


@pytest.mark.parametrize("watched", [False, True])
async def test_a_phone_that_denies_input_is_view_only_and_names_the_setting(
    scrcpy_server, served_device, client, watched
):
    serial = (await client.add_phone(served_device.address)).id
    served_device.faults.denies_input = True
    async with watching(client, {serial: "tile"} if watched else {}) as desk:
        await until(lambda: not watched or desk.modes == {serial: ""})
        await client.press_key([serial], "HOME")
        assert "Security settings" in (await shown(client, serial, lambda phone: phone.view_only)).detail
        served_device.faults.denies_input = False
        await client.act(serial, Action("home"))
        assert (await shown(client, serial, lambda phone: not phone.view_only)).detail == ""


async def test_a_phone_without_an_encoder_says_so_and_gives_screenshots(scrcpy_server, served_device, client):
    served_device.faults.no_encoder = True
    serial = (await client.add_phone(served_device.address)).id
    async with watching(client, {serial: "tile"}) as desk:
        assert "encoder" in await until(lambda: desk.modes.get(serial))
        assert (await next_tile(client, serial)).jpeg.startswith(b"\xff\xd8")


async def test_a_secure_window_is_said_of_a_phone_that_shows_screenshots(served_device, service):
    served_device.faults.secure_window = True
    serial = (await service.add_phone(served_device.address)).id
    await next_tile(service, serial)
    assert (await listed(service, serial, "ready")).detail == "A secure window hides its screen"
