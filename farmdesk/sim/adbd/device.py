"""Simulators listening on loopback. There is no authentication, so they listen nowhere else."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Self

from farmdesk.errors import FarmDeskError
from farmdesk.sim import Simulator
from farmdesk.sim.adbd.link import Link
from farmdesk.sim.adbd.services import find_service
from farmdesk.sim.adbd.worker import Worker
from farmdesk.sim.shell.properties import PROPERTIES

HOST = "127.0.0.1"

_IN_BANNER = ("ro.product.name", "ro.product.model", "ro.product.device")
BANNER = "device::" + "".join(f"{name}={PROPERTIES[name]};" for name in _IN_BANNER) + "features=shell_v2"


class ServedDevice:
    """Listens inside `async with`. Port 0 takes any free one."""

    def __init__(self, simulator: Simulator, port: int) -> None:
        self.simulator = simulator
        self.port = port
        self._links: set[asyncio.Task[None]] = set()
        self._worker = Worker(simulator)

    @property
    def address(self) -> str:
        return f"{HOST}:{self.port}"

    async def __aenter__(self) -> Self:
        try:
            listener = socket.create_server((HOST, self.port))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise FarmDeskError(f"Cannot serve a phone on {self.address} ({cause}); choose another port") from None
        self.port = listener.getsockname()[1]
        self._server = await asyncio.start_server(self._accept, sock=listener)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for link in self._links:
            link.cancel()
        await asyncio.gather(*self._links, return_exceptions=True)
        self._worker.close()

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # A reply is several small messages, and Nagle's algorithm would hold each for 40 ms.
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        link = asyncio.create_task(Link(reader, writer, BANNER, partial(find_service, self._worker)).run())
        self._links.add(link)
        link.add_done_callback(self._links.discard)


@asynccontextmanager
async def serve(simulators: Sequence[Simulator], first_port: int) -> AsyncIterator[list[ServedDevice]]:
    """One port each, counting up. If any is taken, none stays open."""
    async with AsyncExitStack() as stack:
        yield [
            await stack.enter_async_context(ServedDevice(simulator, port))
            for port, simulator in enumerate(simulators, first_port)
        ]
