import asyncio
import io
import random
import socket
import threading
from contextlib import suppress

import adbutils
import pytest
from PIL import Image

from farmdesk.errors import FarmDeskError
from farmdesk.phones.adb import AdbPhone, connect
from farmdesk.sim import Simulator
from farmdesk.sim.adbd import ServedDevice, serve
from farmdesk.sim.shell import Result
from farmdesk.sim.shell.interpreter import COMMANDS
from tests.adb_fixtures import adb, is_listening


def test_adb_shell_gets_both_outputs_and_the_status(connected):
    done = adb("shell", "echo 'a  b'; nope")
    assert (done.returncode, done.stdout) == (127, b"a  b\n")
    assert done.stderr == b"/system/bin/sh: nope: inaccessible or not found\n"


def test_adb_shell_without_a_command_says_what_to_do(connected):
    done = adb("shell")
    assert done.returncode == 1
    assert b"no interactive shell" in done.stderr


def test_exec_out_carries_a_screenshot_whole(connected, served_device):
    expected = served_device.simulator.screenshot()
    assert Image.open(io.BytesIO(adb("exec-out", "screencap", "-p").stdout)).tobytes() == expected.tobytes()
    assert adb("exec-out", "screencap").stdout[16:] == expected.convert("RGBA").tobytes()


def test_a_pushed_folder_is_pulled_back_unchanged(connected, tmp_path):
    contents = {"large": random.Random(0).randbytes(2_500_000), "empty": b"", "é, b": b"text"}
    (tmp_path / "sent").mkdir()
    for name, data in contents.items():
        (tmp_path / "sent" / name).write_bytes(data)
    assert adb("push", tmp_path / "sent", "/sdcard/").returncode == 0
    assert adb("shell", "cat '/sdcard/sent/é, b'").stdout == b"text"
    assert adb("pull", "/sdcard/sent", tmp_path / "back").returncode == 0
    assert {path.name: path.read_bytes() for path in (tmp_path / "back").iterdir()} == contents


def test_a_failed_transfer_gives_its_reason(connected, tmp_path):
    pushed, pulled = adb("push", __file__, "/system/a"), adb("pull", "/sdcard/none", tmp_path)
    assert (pushed.returncode, pulled.returncode) == (1, 1)
    assert b"Read-only file system" in pushed.stdout + pushed.stderr
    assert b"does not exist" in pulled.stdout + pulled.stderr


def test_adbutils_drives_it(connected, adb_server):
    device = adbutils.AdbClient("127.0.0.1", adb_server).device(connected)
    device.app_start("com.android.deskclock")
    assert device.app_current().package == "com.android.deskclock"
    assert device.window_size() == device.screenshot(error_ok=False).size == (1080, 2400)
    assert 'text="Alarm"' in device.dump_hierarchy()
    assert device.shell2("nope").returncode == device.shell2("nope", v2=True).returncode == 127
    assert device.is_screen_on()
    assert device.battery().scale == 100
    device.sync.push(b"data", "/sdcard/a")
    assert device.sync.read_bytes("/sdcard/a") == b"data"


def test_a_client_that_is_not_adb_is_dropped_and_others_are_still_served(connected, served_device):
    with socket.create_connection(("127.0.0.1", served_device.port)) as client:
        client.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert client.recv(100) == b""
    assert adb("shell", "echo a").stdout == b"a\n"


async def test_a_slow_command_holds_up_neither_a_probe_nor_another_device(adb_server, monkeypatch):
    started, released = threading.Event(), threading.Event()
    monkeypatch.setitem(COMMANDS, "screencap", lambda _: started.set() or (released.wait(30) and Result(b"late")))
    async with ServedDevice(Simulator(), 0) as first, ServedDevice(Simulator(), 0) as second:
        slow, other = [AdbPhone(await connect(device.address)) for device in (first, second)]
        waiting = asyncio.create_task(slow.shell("screencap"))
        await asyncio.to_thread(started.wait)
        assert (await other.shell("echo a")).stdout == "a\n"
        assert (await slow.shell("getprop ro.serialno")).stdout == "FDSIM000000\n"
        assert not waiting.done()
        released.set()
        assert (await waiting).stdout == "late"


async def test_a_busy_port_leaves_nothing_listening():
    while True:
        taken = socket.create_server(("127.0.0.1", 0))
        first = taken.getsockname()[1] - 1
        # The port below may belong to any connection on this machine.
        with suppress(OSError), socket.create_server(("127.0.0.1", first)):
            break
        taken.close()
    with taken, pytest.raises(FarmDeskError, match=f"{first + 1}.*in use"):
        async with serve([Simulator(), Simulator()], first):
            pass
    assert not is_listening(first)
