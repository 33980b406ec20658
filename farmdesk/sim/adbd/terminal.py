"""A command's output, in the shell protocol's packets or as it is."""

import struct
from dataclasses import dataclass

from farmdesk.sim.adbd.link import Stream

_STDOUT, _STDERR, _EXIT = 1, 2, 3
_PACKET_BYTES = 64 * 1024


@dataclass(frozen=True, slots=True)
class Terminal:
    stream: Stream
    in_packets: bool

    async def write(self, stdout: bytes = b"", stderr: bytes = b"", status: int | None = None) -> None:
        """A status ends the command."""
        if not self.in_packets:
            await self.stream.write(stdout + stderr)
            return
        parts = {_STDOUT: stdout, _STDERR: stderr, _EXIT: b"" if status is None else bytes([status])}
        await self.stream.write(b"".join(_packets(kind, data) for kind, data in parts.items()))


def _packets(kind: int, data: bytes) -> bytes:
    chunks = (data[start : start + _PACKET_BYTES] for start in range(0, len(data), _PACKET_BYTES))
    return b"".join(struct.pack("<BI", kind, len(chunk)) + chunk for chunk in chunks)
