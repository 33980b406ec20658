"""What a client can open on a served simulator."""

import struct
from functools import partial

from farmdesk.sim.adbd.link import Service, Stream
from farmdesk.sim.adbd.state_channel import STATE_SERVICE, serve_state
from farmdesk.sim.adbd.sync import serve_sync
from farmdesk.sim.adbd.worker import Worker
from farmdesk.sim.shell import Result, run_shell

_STDOUT, _STDERR, _EXIT = 1, 2, 3
_PACKET_BYTES = 64 * 1024
_NO_PROMPT = Result(
    stderr=b"A simulator has no interactive shell; give the command, as in `adb shell wm size`\n", status=1
)


def find_service(worker: Worker, name: str) -> Service | None:
    head, _, command = name.partition(":")
    kind, *options = head.split(",")
    if kind in ("shell", "exec"):
        return partial(_serve_command, worker, command, "v2" in options)
    if kind == "sync":
        return partial(serve_sync, worker)
    if name == STATE_SERVICE:
        return partial(serve_state, worker)
    return None


async def _serve_command(worker: Worker, command: str, in_packets: bool, stream: Stream) -> None:
    result = await worker.run(lambda sim: run_shell(sim, command, merged=not in_packets)) if command else _NO_PROMPT
    if not in_packets:
        await stream.write(result.stdout + result.stderr)
        return
    parts = {_STDOUT: result.stdout, _STDERR: result.stderr, _EXIT: bytes([result.status])}
    await stream.write(b"".join(_packets(kind, data) for kind, data in parts.items()))


def _packets(kind: int, data: bytes) -> bytes:
    chunks = (data[start : start + _PACKET_BYTES] for start in range(0, len(data), _PACKET_BYTES))
    return b"".join(struct.pack("<BI", kind, len(chunk)) + chunk for chunk in chunks)
