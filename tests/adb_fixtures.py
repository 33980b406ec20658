"""Private adb servers and served simulators, so that no test touches the user's server or phones."""

import asyncio
import os
import socket
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest
from adbutils import adb_path

LOOK_FOR_NOTHING = {"ADB_EMU": "0", "ADB_MDNS": "0", "ADB_USB": "0", "ADB_LOCAL_TRANSPORT_MAX_PORT": "0"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def adb(*arguments):
    """Run the real adb client against the test's server."""
    return subprocess.run([adb_path(), *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=60)


@contextmanager
def private_adb_server(home):
    port = free_port()
    with pytest.MonkeyPatch.context() as patch:
        # Exported, so that a server which the product starts on this port also looks for nothing.
        for name, value in (LOOK_FOR_NOTHING | {"ANDROID_ADB_SERVER_PORT": str(port)}).items():
            patch.setenv(name, value)
        for name in ("ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS", "ANDROID_ADB_SERVER_HOST", "ANDROID_SERIAL"):
            patch.delenv(name, raising=False)
        server = subprocess.Popen(
            [adb_path(), "-L", f"tcp:{port}", "server", "nodaemon"],
            env=os.environ | {"HOME": str(home)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            while not is_listening(port):
                assert server.poll() is None, f"the adb server on port {port} ended as it started"
                time.sleep(0.01)
            yield port
        finally:
            server.kill()
            server.wait()


@pytest.fixture(scope="session")
def adb_home(tmp_path_factory):
    """One for the session, because making adb's key takes longer than starting its server."""
    return tmp_path_factory.mktemp("adb-home")


@pytest.fixture(scope="session", autouse=True)
def session_adb_server(adb_home):
    with private_adb_server(adb_home) as port:
        yield port


@pytest.fixture
def adb_server(adb_home, monkeypatch):
    """The port of a server that this test has to itself."""
    # Else a test that sets this too would put back the port of a server that has ended.
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", os.environ["ANDROID_ADB_SERVER_PORT"])
    with private_adb_server(adb_home) as port:
        yield port


@contextmanager
def in_background(serving):
    """Hold an async context open on a loop of its own, so that it answers while the test blocks."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, name="served-phone")
    thread.start()
    try:
        value = asyncio.run_coroutine_threadsafe(serving.__aenter__(), loop).result()
        try:
            yield value
        finally:
            asyncio.run_coroutine_threadsafe(serving.__aexit__(None, None, None), loop).result()
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@pytest.fixture
def served_device(adb_server):
    """The device behind `served_phone`, with its `.simulator`."""
    from farmdesk.sim import Simulator
    from farmdesk.sim.adbd import ServedDevice

    with in_background(ServedDevice(Simulator(seed=0), port=0)) as device:
        yield device


@pytest.fixture
def served_phone(served_device):
    """The HOST:PORT of a served simulator that is not yet connected."""
    return served_device.address


@pytest.fixture
def connected(served_phone):
    """The serial of a served simulator that the test's adb server is connected to."""
    assert adb("connect", served_phone).stdout.decode() == f"connected to {served_phone}\n"
    return served_phone


def eventually(condition, timeout_s=30):
    """Block until a served phone, on its own thread, has made the condition true."""
    give_up = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < give_up, "it never came true"
        time.sleep(0.01)
