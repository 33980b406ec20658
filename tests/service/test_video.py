import asyncio
from unittest.mock import Mock

from farmdesk.actions import Action
from farmdesk.phones.adb import AdbPhone
from farmdesk.phones.scrcpy import Packet
from farmdesk.service.fleet import mirrors, viewer
from farmdesk.service.video import unpack_batch
from tests.runs.helpers import WIFI_ON, task_file, until
from tests.service.helpers import frames_of, next_tile, watching


async def test_desks_share_one_session_whose_size_follows_what_they_want(
    scrcpy_server, served_device, client, monkeypatch
):
    monkeypatch.setattr(mirrors, "LINGER_S", 0.1)
    monkeypatch.setattr(mirrors, "Mirror", sessions := Mock(wraps=mirrors.Mirror))
    monkeypatch.setattr(AdbPhone, "observe", screenshots := Mock(wraps=AdbPhone.observe))
    serial = (await client.add_phone(served_device.address)).id
    async with watching(client, {serial: "tile", "sim-1": "tile", "nobody": "full"}) as one:
        await until(lambda: one.sizes[serial])
        async with watching(client, {serial: "tile"}) as other:
            assert (await until(lambda: other.sizes[serial]))[0] == (144, 320)
            assert (one.modes, sessions.call_count) == ({serial: ""}, 1)
            assert (await next_tile(client, serial)).jpeg == b""
            await other.watch({serial: "full"})
            await until(lambda: other.sizes[serial][-1] == one.sizes[serial][-1] == (864, 1920))
        await until(lambda: one.sizes[serial][-1] == (144, 320))
        starts = one.starts[serial]
        await one.restart(serial)
        await until(lambda: one.starts[serial] > starts)
        served_device.drop()
        await until(lambda: sessions.call_count > 3 and one.starts[serial] > starts + 1)
    assert not screenshots.called


async def test_without_a_server_the_mode_says_so_and_video_starts_once_there_is_one(
    scrcpy_server, served_device, client, monkeypatch
):
    monkeypatch.delenv("SCRCPY_SERVER_PATH")
    serial = (await client.add_phone(served_device.address)).id
    async with watching(client, {serial: "tile"}) as desk:
        assert "no scrcpy server" in await until(lambda: desk.modes.get(serial))
        assert (await next_tile(client, serial)).jpeg
        assert (await client.mirroring()).version is None
        monkeypatch.setenv("SCRCPY_SERVER_PATH", str(scrcpy_server))
        assert (await client.mirroring()).version == "3.3.4"
        await until(lambda: desk.sizes[serial])


async def test_a_phone_out_of_view_goes_back_to_screenshots(scrcpy_server, served_device, client, monkeypatch):
    monkeypatch.setattr(mirrors, "LINGER_S", 0.1)
    serial = (await client.add_phone(served_device.address)).id
    async with watching(client, {serial: "tile"}) as desk:
        await until(lambda: desk.sizes[serial])
        on_video = await next_tile(client, serial)
        await desk.watch({})
        assert (await next_tile(client, serial, on_video.version)).jpeg


async def test_a_runs_phone_is_mirrored_and_its_tile_gives_only_words(scrcpy_server, served_device, client, tmp_path):
    serial = (await client.add_phone(served_device.address)).id
    settings = {"tasks": task_file(tmp_path, WIFI_ON), "agent": "idle", "phones": serial, "repeats": 999}
    await client.start_run("evaluation", settings, "eval")
    async with watching(client, {serial: "tile"}) as desk:
        await until(lambda: desk.sizes[serial])
        tile = await next_tile(client, serial)
    assert (tile.jpeg, tile.instruction) == (b"", WIFI_ON["instruction"])


async def test_a_slow_desk_skips_to_a_fresh_key_frame_while_another_gets_every_packet(monkeypatch):
    monkeypatch.setattr(viewer, "MAX_BEHIND_BYTES", 25)
    monkeypatch.setattr(viewer, "MAX_BEHIND_S", 600)
    source = Mock(mode=lambda serial: None)
    slow, quick = viewer.Viewer(source), viewer.Viewer(source)
    for each in (slow, quick):
        each.watch({"a": "full"})
    slowly, quickly, got = slow.messages(), quick.messages(), []
    for number in range(6):
        for each in (slow, quick):
            each.take("a", Packet(bytes([number] * 10), key=not number, fresh=not number, pts_us=number))
        got += [packet.data[0] for packet in unpack_batch(await anext(quickly))]
    assert (got, source.restart.called) == ([0, 1, 2, 3, 4, 5], False)
    waking = asyncio.ensure_future(anext(slowly))
    await until(lambda: source.restart.called)
    slow.take("a", Packet(b"old", key=False, fresh=False, pts_us=6))
    slow.take("a", Packet(b"new", key=True, fresh=True, pts_us=7))
    assert list(unpack_batch(await waking)) == [("a", True, b"new")]


async def test_a_recording_copies_the_video_and_survives_a_rotation(scrcpy_server, served_device, client):
    serial = (await client.add_phone(served_device.address)).id
    async with watching(client, {serial: "tile"}) as desk:
        await until(lambda: desk.sizes[serial])
        await client.start_recording(serial)
        assert (await client.list_phones())[0].recording
        await until(lambda: desk.sizes[serial][-1] == (864, 1920))
        seen = len(desk.sizes[serial])
        await client.act(serial, Action("open_app", app="settings"))
        await until(lambda: len(desk.sizes[serial]) > seen)
        copied = frames_of(await client.stop_recording(serial))

        await client.start_recording(serial)
        await client.rotate([serial])
        await until(lambda: desk.sizes[serial][-1] == (1920, 864))
        turned = frames_of(await client.stop_recording(serial))
    assert len(copied) >= 2 <= len(turned)
    assert {(frame.width, frame.height) for frame in copied + turned} == {(864, 1920)}
    # The landscape picture lies between black bars.
    assert turned[-1].to_image().getpixel((432, 100)) == (0, 0, 0) != turned[0].to_image().getpixel((432, 100))


async def test_a_simulator_is_recorded_from_screenshots(service):
    await service.start_recording("sim-1")
    frames = frames_of(await service.stop_recording("sim-1"))
    assert (frames[0].width, frames[0].height) == (720, 1600)
