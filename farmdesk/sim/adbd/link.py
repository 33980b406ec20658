"""The device's side of ADB's wire protocol: one link to an adb server, carrying many streams."""

import asyncio
import itertools
import struct
from collections.abc import Awaitable, Callable
from contextlib import suppress

VERSION = 0x01000001
MAX_PAYLOAD = 1024 * 1024
HEADER = struct.Struct("<4sIIIII")
"""Command, two arguments, length, checksum, and the command inverted."""


def message(command: bytes, first: int, second: int, payload: bytes = b"") -> bytes:
    # Servers stop checking the sum once they have read this version in our CNXN.
    checksum = sum(payload) if command == b"CNXN" else 0
    return HEADER.pack(command, first, second, len(payload), checksum, _inverted(command)) + payload


def _inverted(command: bytes) -> int:
    return int.from_bytes(command, "little") ^ 0xFFFFFFFF


class Stream:
    """One opened service. `incoming` holds what the client wrote."""

    def __init__(self, send: Callable[[bytes, bytes], None], max_payload: int) -> None:
        self.incoming = asyncio.StreamReader()
        self.acknowledged = asyncio.Event()
        self.send = send
        self._max_payload = max_payload

    async def write(self, data: bytes) -> None:
        """Waits for each part to be acknowledged, or the adb server would buffer without limit."""
        for start in range(0, len(data), self._max_payload):
            self.acknowledged.clear()
            self.send(b"WRTE", data[start : start + self._max_payload])
            await self.acknowledged.wait()


Service = Callable[[Stream], Awaitable[None]]


class Link:
    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        banner: str,
        find_service: Callable[[str], Service | None],
    ) -> None:
        self._reader = reader
        self._writer = writer
        self._banner = banner
        self._find_service = find_service
        self._max_payload = 4096
        self._ids = itertools.count(1)
        self._streams: dict[int, tuple[Stream, asyncio.Task[None]]] = {}

    async def run(self) -> None:
        """Returns when the peer leaves, or turns out not to speak ADB."""
        try:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                while True:
                    command, theirs, ours, length, _, magic = HEADER.unpack(await self._reader.readexactly(HEADER.size))
                    if magic != _inverted(command) or length > MAX_PAYLOAD:
                        return
                    self._receive(command, theirs, ours, await self._reader.readexactly(length))
        finally:
            self._writer.close()
            tasks = [task for _, task in self._streams.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _receive(self, command: bytes, theirs: int, ours: int, payload: bytes) -> None:
        if command == b"CNXN":
            self._max_payload = min(ours, MAX_PAYLOAD)
            self._writer.write(message(b"CNXN", VERSION, self._max_payload, self._banner.encode()))
        elif command == b"OPEN":
            self._open(theirs, payload.rstrip(b"\0").decode(errors="replace"))
        elif ours in self._streams:
            stream, task = self._streams[ours]
            if command == b"OKAY":
                stream.acknowledged.set()
            elif command == b"WRTE":
                stream.incoming.feed_data(payload)
                stream.send(b"OKAY", b"")
            elif command == b"CLSE":
                task.cancel()

    def _open(self, theirs: int, name: str) -> None:
        service = self._find_service(name)
        if service is None:
            self._writer.write(message(b"CLSE", 0, theirs))
            return
        ours = next(self._ids)

        def send(command: bytes, payload: bytes) -> None:
            if not self._writer.is_closing():
                self._writer.write(message(command, ours, theirs, payload))

        def close(_: object) -> None:
            del self._streams[ours]
            send(b"CLSE", b"")

        stream = Stream(send, self._max_payload)
        send(b"OKAY", b"")
        task = asyncio.ensure_future(service(stream))
        task.add_done_callback(close)
        self._streams[ours] = stream, task
