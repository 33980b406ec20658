import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from farmdesk.errors import BadInput, PhoneFault
from farmdesk.phones.adb import AdbPhone, connect, disconnect, link, list_devices
from farmdesk.sim import Simulator
from farmdesk.sim.adbd import ServedDevice
from farmdesk.sim.adbd.link import HEADER, message
from tests.adb_fixtures import adb, free_port, is_listening

pytestmark = pytest.mark.usefixtures("adb_server")


@asynccontextmanager
async def stand_in(answer):
    """Listens on loopback, and gives `answer(command, first_argument)` to each ADB message."""
    writers = []

    async def talk(reader, writer):
        writers.append(writer)
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            while True:
                command, first, _, length, _, _ = HEADER.unpack(await reader.readexactly(HEADER.size))
                await reader.readexactly(length)
                writer.write(answer(command, first))

    server = await asyncio.start_server(talk, "127.0.0.1", 0)
    try:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        server.close()
        for writer in writers:
            writer.close()


async def test_a_phone_is_listed_from_connect_until_disconnect(served_phone):
    assert await list_devices() == {}
    assert await connect(f" {served_phone} ") == await connect(served_phone) == served_phone
    await disconnect("")
    assert await list_devices() == {served_phone: "device"}
    await disconnect(served_phone)
    await disconnect(served_phone)
    assert await list_devices() == {}


@pytest.mark.parametrize(
    "address", ["", "localhost", ":5555", "localhost:", "localhost:0", "localhost:65536", "a b:1", "http://localhost:1"]
)
async def test_a_malformed_address_is_bad_input(address):
    with pytest.raises(BadInput, match="write HOST:PORT"):
        await connect(address)


async def test_an_address_where_nothing_listens_is_one_error():
    with pytest.raises(PhoneFault, match=r"cannot be reached \(Connection refused\)"):
        await connect(f"127.0.0.1:{free_port()}")
    assert await list_devices() == {}


async def test_another_kind_of_server_is_one_error_and_leaves_no_entry():
    async with stand_in(lambda *_: b"HTTP/1.1 400 Bad Request\r\n\r\n") as address:
        with pytest.raises(PhoneFault, match="does not answer as an ADB device"):
            await connect(address)
        assert await list_devices() == {}


async def test_a_silent_server_times_out_and_leaves_no_entry(monkeypatch):
    monkeypatch.setattr(link, "CALL_TIMEOUT_S", 0.5)
    async with stand_in(lambda *_: b"") as address:
        with pytest.raises(PhoneFault, match="connecting timed out"):
            await connect(address)
        assert await list_devices() == {}


async def test_an_unauthorized_phone_is_listed_as_such_and_gives_the_remedy():
    def distrust(*request):
        """Answers each signature with a new token. Offered a public key, a phone waits for its user."""
        return b"" if request == (b"AUTH", 3) else message(b"AUTH", 1, 0, bytes(20))

    async with stand_in(distrust) as address:
        await asyncio.to_thread(adb, "connect", address)
        assert await list_devices() == {address: "unauthorized"}
        for call in AdbPhone(address).observe(), connect(address):
            with pytest.raises(PhoneFault, match=r"unauthorized.*Always allow"):
                await call
        assert await list_devices() == {}


async def test_an_offline_phone_is_connected_afresh():
    async with ServedDevice(Simulator(seed=1), 0) as device:
        await connect(device.address)
    while await list_devices() != {device.address: "offline"}:
        await asyncio.sleep(0.01)
    async with ServedDevice(Simulator(seed=2), device.port):
        phone = AdbPhone(await connect(device.address))
        assert (await phone.shell("getprop ro.serialno")).stdout == "FDSIM000002\n"


async def test_a_server_is_started_on_the_chosen_port_when_none_listens(monkeypatch, adb_home, tmp_path):
    port = free_port()
    for name, value in {"ANDROID_ADB_SERVER_PORT": port, "HOME": adb_home, "TMPDIR": tmp_path}.items():
        monkeypatch.setenv(name, str(value))
    try:
        assert await list_devices() == {}
        assert is_listening(port)
    finally:
        adb("-P", str(port), "kill-server")


async def test_a_server_that_will_not_start_is_one_error(monkeypatch, tmp_path):
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(free_port()))
    monkeypatch.setenv("ADBUTILS_ADB_PATH", str(tmp_path / "none"))
    with pytest.raises(PhoneFault, match=r"did not start on port.*No such file"):
        await list_devices()


async def test_a_port_that_is_not_a_number_is_bad_input(monkeypatch):
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", "high")
    with pytest.raises(BadInput, match="ANDROID_ADB_SERVER_PORT is 'high'"):
        await list_devices()
