"""Services on one phone, and the deadline under which every call runs."""

import asyncio
import struct
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from farmdesk.errors import PhoneFault
from farmdesk.phones.adb.server import Connection, Refusal, open_connection

CALL_TIMEOUT_S = 20
ALLOW_DEBUGGING = 'unlock the phone, accept "Allow debugging" with "Always allow", and try again'

_PACKET = struct.Struct("<BI")
_STDOUT, _STDERR, _EXIT, _CLOSE_STDIN = 1, 2, 3, 4


@dataclass(frozen=True, slots=True)
class RawOutput:
    status: int
    stdout: bytes
    stderr: bytes

    @property
    def text(self) -> str:
        return self.stdout.decode(errors="replace")

    @property
    def complaint(self) -> str:
        """What went wrong in the phone's own words, on one line."""
        words = (self.stderr or self.stdout)[:200].decode(errors="replace").split()
        return " ".join(words) or f"no output, exit status {self.status}"


@asynccontextmanager
async def deadline(subject: str, doing: str, timeout_s: float | None = None) -> AsyncIterator[None]:
    """Bounds all that is done inside, and turns each failure of the link into a `PhoneFault` about `subject`."""
    timeout_s = CALL_TIMEOUT_S if timeout_s is None else timeout_s
    check = "check that it is running and reachable"
    try:
        async with asyncio.timeout(timeout_s):
            yield
    except TimeoutError:
        raise PhoneFault(f"{subject}: {doing} timed out after {timeout_s:g} s; {check}") from None
    except (OSError, asyncio.IncompleteReadError):
        raise PhoneFault(f"{subject}: the link dropped while {doing}; {check}") from None
    except Refusal as refusal:
        if "unauthorized" in str(refusal):
            raise PhoneFault(f"{subject}: this computer is unauthorized; {ALLOW_DEBUGGING}") from None
        reason = str(refusal).partition("\n")[0]
        raise PhoneFault(f"{subject}: {doing} failed (adb: {reason}); {check}, then add it again") from None


@asynccontextmanager
async def open_phone(serial: str) -> AsyncIterator[Connection]:
    """A connection whose next request goes to the phone."""
    async with open_connection() as connection:
        await connection.request(f"host:transport:{serial}")
        yield connection


async def run(serial: str, command: str) -> RawOutput:
    """Output counts only once the exit packet has come, so a dropped link is never a short result."""
    async with open_phone(serial) as connection:
        await connection.request(f"shell,v2,raw:{command}")
        connection.writer.write(_PACKET.pack(_CLOSE_STDIN, 0))
        parts: dict[int, list[bytes]] = {_STDOUT: [], _STDERR: []}
        while True:
            kind, length = _PACKET.unpack(await connection.reader.readexactly(_PACKET.size))
            data = await connection.reader.readexactly(length)
            if kind == _EXIT:
                return RawOutput(int.from_bytes(data, "little"), b"".join(parts[_STDOUT]), b"".join(parts[_STDERR]))
            parts.setdefault(kind, []).append(data)
