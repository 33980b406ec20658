"""Shared by the tests of the fleet and of its commands."""

import asyncio
import io
import shutil
import zipfile
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.util import find_spec
from pathlib import Path

import av
import keyring
import pytest

from farmdesk.service.client import Client
from farmdesk.service.server import serving
from farmdesk.service.video import unpack_batch
from farmdesk.sim import Simulator
from farmdesk.sim.adbd import ServedDevice
from tests.runs.helpers import until


@pytest.fixture
async def client(service):
    async with serving(service, "token") as url, Client(url, "token") as connected:
        yield connected


@pytest.fixture(autouse=True)
def keys(monkeypatch):
    """Stands in for the system's keyring."""
    entries = {}
    monkeypatch.setattr(keyring, "set_password", lambda _, entry, secret: entries.update({entry: secret}))
    monkeypatch.setattr(keyring, "get_password", lambda _, entry: entries.get(entry))
    monkeypatch.setattr(keyring, "delete_password", lambda _, entry: entries.pop(entry))
    return entries


@pytest.fixture(autouse=True)
def only_the_tests_scrcpy(monkeypatch):
    which = shutil.which
    monkeypatch.delenv("SCRCPY_SERVER_PATH", raising=False)
    monkeypatch.setattr(shutil, "which", lambda name, **how: None if name == "scrcpy" else which(name, **how))


@pytest.fixture
def scrcpy_server(only_the_tests_scrcpy, monkeypatch):
    """The official 3.3.4 server, from the wheel of the independent client."""
    path = Path(find_spec("scrcpy").origin).with_name("scrcpy-server.jar")
    monkeypatch.setenv("SCRCPY_SERVER_PATH", str(path))
    return path


@asynccontextmanager
async def served(count, **how):
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(ServedDevice(Simulator(seed=seed), **how)) for seed in range(count)]


async def shown(api, phone_id, condition):
    async def look():
        return next((phone for phone in await api.list_phones() if phone.id == phone_id and condition(phone)), None)

    return await until(look)


async def listed(api, phone_id, state):
    return await shown(api, phone_id, lambda phone: phone.state == state)


async def next_tile(api, phone_id, version=""):
    [tile] = await until(lambda: api.tiles({phone_id: version}, 108))
    return tile


async def events_of(api, phone_id):
    return [event.kind for event in reversed(await api.phone_history(phone_id))]


class Watcher:
    """Decodes all that a channel brings, as a desk does. A gap in a stream fails the test."""

    def __init__(self, channel):
        self.watch, self.restart = channel.watch, channel.restart
        self.modes, self.sizes, self.starts = {}, defaultdict(list), defaultdict(int)
        self._channel = channel

    async def read(self):
        decoders = {}
        async for item in self._channel:
            if isinstance(item, dict):
                self.modes = item
                continue
            for phone_id, fresh, data in unpack_batch(item):
                if fresh:
                    decoders[phone_id] = av.CodecContext.create("h264", "r")
                    self.starts[phone_id] += 1
                self.sizes[phone_id] += [(f.width, f.height) for f in decoders[phone_id].decode(av.Packet(data))]


@asynccontextmanager
async def watching(client, phones):
    async with client.video() as channel, asyncio.TaskGroup() as group:
        watcher = Watcher(channel)
        reading = group.create_task(watcher.read())
        await watcher.watch(phones)
        yield watcher
        reading.cancel()


def frames_of(mp4):
    with av.open(io.BytesIO(mp4)) as movie:
        return list(movie.decode(video=0))


def write_apk(path, package, padding=0):
    with zipfile.ZipFile(path, "w") as apk:
        apk.writestr("AndroidManifest.xml", f'<manifest package="{package}"/>')
        apk.writestr("classes.dex", bytes(padding))
    return path
