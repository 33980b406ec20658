"""A link over a child's standard input and output. The child ends when its input does, so it dies with its parent."""

import asyncio
import os
import sys
import threading
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import BinaryIO

from farmdesk import children
from farmdesk.own_thread import OwnThread
from farmdesk.uncut import uncut
from farmdesk_trainer.cluster.link import Link

EXIT_S = 3
_CHUNK_BYTES = 1 << 20


@asynccontextmanager
async def to_child(
    link: Link, module: str, *arguments: object, env: Mapping[str, str] | None = None
) -> AsyncIterator[None]:
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        *children.python(module, *arguments), stdin=pipe, stdout=pipe, env=env, limit=_CHUNK_BYTES, **children.APART
    )
    to_it, from_it = child.stdin, child.stdout
    assert to_it and from_it

    async def read() -> None:
        while data := await from_it.read(_CHUNK_BYTES):
            link.receive(data)
        link.close("its process ended")

    async def end() -> None:
        to_it.close()
        await asyncio.wait([ended := asyncio.ensure_future(child.wait())], timeout=EXIT_S)
        with suppress(ProcessLookupError):
            child.kill()
        await ended
        reading.cancel()

    link.write, reading = to_it.write, asyncio.create_task(read())
    try:
        yield
    finally:
        link.close("it was dismissed")
        await uncut(end())


def own_output() -> BinaryIO:
    """The child's standard output, kept from all that a library may print."""
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return output


def to_parent(link: Link, output: BinaryIO) -> None:
    """On threads, since Windows cannot wait on inherited pipes. The process must end with `os._exit`."""
    loop, writer = asyncio.get_running_loop(), OwnThread("to-parent")

    def read() -> None:
        with suppress(OSError):
            while data := os.read(sys.stdin.fileno(), _CHUNK_BYTES):
                loop.call_soon_threadsafe(link.receive, data)
        loop.call_soon_threadsafe(link.close, "its process ended")

    def write(data: bytes) -> None:
        output.write(data)
        output.flush()

    link.write = lambda data: writer.submit(write, data)
    threading.Thread(target=read, name="from-parent", daemon=True).start()
