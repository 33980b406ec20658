"""Requests to the adb server.

They use asyncio's streams, because adbutils' calls block where no deadline can end them, take a dropped link for
the end of the output, and start a server of their own choosing.
"""

import asyncio
import os
import re
import subprocess
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from farmdesk.children import APART
from farmdesk.errors import BadInput, PhoneFault
from farmdesk.own_thread import OwnThread
from farmdesk.streams import Garbled

HOST = "127.0.0.1"
PORT_VARIABLE = "ANDROID_ADB_SERVER_PORT"
DEFAULT_PORT = 5037
START_TIMEOUT_S = 10
RESTART_GRACE_S = 1
MAX_REQUEST_BYTES = 0xFFFF

_STARTER = OwnThread("adb-start")
# Every call that finds no server waits for the same start.
_starts: dict[int, Future[str]] = {}
_ports_seen: set[int] = set()


class Refusal(Exception):
    """The server's FAIL, with its reason."""


@dataclass(frozen=True, slots=True)
class Connection:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def request(self, service: str) -> None:
        data = service.encode()
        if len(data) > MAX_REQUEST_BYTES or b"\0" in data:
            raise BadInput("adb cannot carry a command of over 64 kB, or with a NUL character; shorten or correct it")
        self.writer.write(b"%04x" % len(data) + data)
        status = await self.reader.readexactly(4)
        if status == b"FAIL":
            raise Refusal(await self._text_of(await self.reader.readexactly(4)))
        if status != b"OKAY":
            raise PhoneFault(
                f"Port {server_port()} is held by something other than adb; set {PORT_VARIABLE} to another"
            )

    async def read_text(self) -> str:
        length = await self.reader.readexactly(4)
        # Pairing fails in this way, after its request was accepted.
        if length == b"FAIL":
            raise Refusal(await self._text_of(await self.reader.readexactly(4)))
        return await self._text_of(length)

    async def _text_of(self, length: bytes) -> str:
        if not re.fullmatch(rb"[0-9A-Fa-f]{4}", length):
            raise Garbled("the adb server's reply is garbled")
        return (await self.reader.readexactly(int(length, 16))).decode(errors="replace")


def server_port() -> int:
    value = os.environ.get(PORT_VARIABLE) or str(DEFAULT_PORT)
    if not value.isdecimal() or not 0 < int(value) < 65536:
        raise BadInput(f"{PORT_VARIABLE} is {value!r}, which is not a port; set it to a number from 1 to 65535")
    return int(value)


@asynccontextmanager
async def open_connection() -> AsyncIterator[Connection]:
    """Starts a server if none listens. A running one is never restarted, whatever its version."""
    port = server_port()
    try:
        reader, writer = await asyncio.open_connection(HOST, port)
    except ConnectionRefusedError:
        reader, writer = await _open_after_start(port)
    _ports_seen.add(port)
    try:
        yield Connection(reader, writer)
    finally:
        writer.transport.abort()


async def query(service: str) -> str:
    async with open_connection() as connection:
        await connection.request(service)
        return await connection.read_text()


async def _open_after_start(port: int) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    if port in _ports_seen:
        # Whoever ended the server is likely to be starting their own, and would end ours too.
        await asyncio.sleep(RESTART_GRACE_S)
        with suppress(ConnectionRefusedError):
            return await asyncio.open_connection(HOST, port)
    if port not in _starts or _starts[port].done():
        _starts[port] = _STARTER.submit(_start_server, port)
    said = await asyncio.shield(asyncio.wrap_future(_starts[port]))
    # Its exit status says little: it also fails when another process has just started the server.
    try:
        return await asyncio.open_connection(HOST, port)
    except ConnectionRefusedError:
        raise PhoneFault(
            f"The adb server did not start on port {port} ({said}); check that `adb start-server` works"
        ) from None


def _start_server(port: int) -> str:
    """Returns the last thing that adb said."""
    from adbutils import AdbError, adb_path

    try:
        # Unlike `start-server`, this never kills a server of another version that has come up meanwhile.
        command = [adb_path(), "-P", str(port), "server"]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=START_TIMEOUT_S, **APART)
    except (AdbError, OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return str(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
