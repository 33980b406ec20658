import asyncio
import socket
from dataclasses import fields

import adbutils
import pytest

from farmdesk.errors import BadInput
from farmdesk.sim import Simulator
from farmdesk.sim.adbd import Faults, ServedDevice
from farmdesk.sim.adbd.faults import parse_faults
from farmdesk.sim.adbd.flaky import KINDS, run_flaky
from tests.adb_fixtures import adb, eventually, is_listening


def listed_as(state):
    return f"\t{state}\n" in adb("devices").stdout.decode()


def reconnect(serial):
    adb("disconnect", serial)
    adb("connect", serial)


def test_an_offline_phone_loses_its_link_and_refuses_new_ones(connected, served_device):
    served_device.faults.offline = True
    assert not is_listening(served_device.port)
    eventually(lambda: not listed_as("device"))
    served_device.faults.offline = False
    reconnect(connected)
    assert adb("shell", "echo a").stdout == b"a\n"


def test_a_drop_cuts_the_link_and_the_login_with_it(connected, served_device):
    served_device.faults.login_command = "login s3cret"
    assert adb("shell", "echo a").returncode == adb("shell", "login wrong").returncode == 1
    assert adb("push", __file__, "/sdcard/a").returncode == 1
    assert adb("shell", "login s3cret").returncode == adb("shell", "echo a").returncode == 0
    served_device.drop()
    eventually(lambda: not listed_as("device"))
    reconnect(connected)
    assert adb("shell", "echo a").stderr == b"Permission denied: log in first\n"


async def test_a_frozen_phone_stays_listed_and_answers_when_it_thaws(connected, served_device):
    served_device.faults.frozen = True
    asking = asyncio.create_task(asyncio.to_thread(adb, "shell", "echo a"))
    await asyncio.wait([asking], timeout=0.3)
    assert listed_as("device")
    assert not asking.done()
    served_device.faults.frozen = False
    assert (await asking).stdout == b"a\n"


def test_an_unauthorized_phone_comes_online_when_its_user_allows_it(served_device):
    served_device.faults.unauthorized = True
    adb("connect", served_device.address)
    assert listed_as("unauthorized")
    served_device.faults.unauthorized = False
    eventually(lambda: listed_as("device"))


def test_a_stalled_screenshot_stops_half_way_and_the_next_is_whole(connected, served_device, adb_server):
    whole = adb("exec-out", "screencap -p").stdout
    served_device.faults.stalled_transfers = 1
    with adbutils.AdbClient("127.0.0.1", adb_server).device(connected).shell("screencap -p", stream=True) as stream:
        assert stream.read(len(whole) // 2) == whole[: len(whole) // 2]
        assert adb("exec-out", "screencap -p").stdout == whole
        with pytest.raises((BlockingIOError, TimeoutError)):
            stream.conn.settimeout(0.1)
            stream.conn.recv(1, socket.MSG_PEEK)


@pytest.mark.parametrize("command", [["reboot"], ["shell", "reboot"]])
def test_a_rebooted_phone_goes_away_and_returns_with_its_apps_closed(connected, served_device, command):
    adb("shell", "monkey -p com.android.deskclock 1")
    adb(*command)
    eventually(lambda: served_device.handset.boots == 2 and is_listening(served_device.port))
    reconnect(connected)
    eventually(lambda: adb("shell", "getprop sys.boot_completed").stdout == b"1\n")
    assert served_device.simulator.snapshot()["os"]["session"]["stacks"] == {}


def test_faults_are_read_from_text():
    texts = [
        "frozen",
        "latency-s=0.5",
        "size_override=540x960",
        "login_command=a=b",
        "largest_video=800",
        "asleep=false",
    ]
    expected = Faults(frozen=True, latency_s=0.5, size_override=(540, 960), login_command="a=b", largest_video=800)
    assert parse_faults(texts) == expected


@pytest.mark.parametrize(
    "text",
    ["latency_s=nan", "latency_s=-1", "video_alignment=0", "size_override=540", "frozen=2"]
    + [f"{field.name}=" for field in fields(Faults) if field.init and field.type is not bool],
)
def test_a_bad_value_names_its_fault(text):
    with pytest.raises(BadInput, match=f"The fault {text.partition('=')[0]} cannot be"):
        parse_faults([text])


async def test_random_faults_follow_their_seed_and_end_with_the_driver():
    async def kinds(seed):
        events = []
        async with ServedDevice(Simulator()) as device:
            driver = asyncio.create_task(run_flaky([device], seed, events.append, calm_s=(0, 0), lasting_s=(0, 0.01)))
            while len(events) < 60:
                await asyncio.sleep(0.01)
            driver.cancel()
            await asyncio.wait([driver])
            assert device.faults == Faults()
        assert [event.started for event in events] == [True, False] * (len(events) // 2)
        return [event.kind for event in events[:60]]

    first = await kinds(1)
    assert set(first) == set(KINDS)
    assert first == await kinds(1) != await kinds(2)
