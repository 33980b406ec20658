"""A server's life: it takes its sockets in order, then runs until its video or its controller ends."""

import asyncio
from contextlib import suppress

from farmdesk.sim.adbd.link import Service, Stream
from farmdesk.sim.adbd.scrcpy import listings
from farmdesk.sim.adbd.scrcpy.control import Controller
from farmdesk.sim.adbd.scrcpy.options import Launch
from farmdesk.sim.adbd.scrcpy.session import Session
from farmdesk.sim.adbd.scrcpy.video import Video
from farmdesk.sim.adbd.terminal import Terminal
from farmdesk.sim.adbd.worker import Worker
from farmdesk.sim.shell.properties import PROPERTIES

_NAME_BYTES = 64
_AUDIO_DISABLED = bytes(4)
_DEVICE = "Device: [{}] {} {} (Android {})".format(
    *(PROPERTIES[f"ro.{name}"] for name in ("product.manufacturer", "product.brand", "product.model")),
    PROPERTIES["ro.build.version.release"],
)


class Scrcpy:
    """All the servers of one device."""

    def __init__(self, worker: Worker, moving: bool) -> None:
        self.sockets: dict[str, Service] = {}
        """The abstract sockets that listen now, by name."""
        self._worker = worker
        self._moving = moving

    async def run(self, launch: Launch, terminal: Terminal) -> int:
        """Returns the exit status, which is 0 after an encoder's error too."""
        session, options = Session(self._worker, launch, terminal), launch.options
        for key in launch.unknown_keys:
            await session.log("WARN", f"Unknown server option: {key}")
        await session.log("INFO", _DEVICE)
        if asked := listings.asked_for(options):
            for listing in asked:
                await session.log("INFO", listing(self._worker.simulator))
            return 0
        name = "scrcpy" if options.scid == -1 else f"scrcpy_{options.scid:08x}"
        if not options.tunnel_forward or name in self.sockets:
            cause = "Address already in use" if options.tunnel_forward else "Connection refused"
            await session.log("ERROR", f"{cause}\njava.io.IOException: {cause}")
            return 1
        ended = asyncio.Event()
        try:
            with suppress(BrokenPipeError):
                await self._serve(session, await self._accept(session, name, ended))
        finally:
            ended.set()
        return 0

    async def _accept(self, session: Session, name: str, ended: asyncio.Event) -> dict[str, Stream]:
        options = session.launch.options
        wanted = {"video": options.video, "audio": options.audio, "control": options.control}
        arrivals: asyncio.Queue[Stream] = asyncio.Queue()
        streams: dict[str, Stream] = {}

        async def hold_open(stream: Stream) -> None:
            arrivals.put_nowait(stream)
            await ended.wait()

        self.sockets[name] = hold_open
        try:
            for purpose in filter(wanted.get, wanted):
                streams[purpose] = await arrivals.get()
                if len(streams) == 1 and options.send_dummy_byte:
                    await streams[purpose].write(b"\0")
        finally:
            del self.sockets[name]
        return streams

    async def _serve(self, session: Session, streams: dict[str, Stream]) -> None:
        if streams and session.launch.options.send_device_meta:
            first = next(iter(streams.values()))
            await first.write(PROPERTIES["ro.product.model"].encode().ljust(_NAME_BYTES, b"\0"))
        if "audio" in streams:
            await streams["audio"].write(_AUDIO_DISABLED)
        tasks = []
        if "control" in streams:
            tasks.append(asyncio.create_task(Controller(session, streams["control"]).run()))
        if "video" in streams:
            tasks.append(asyncio.create_task(Video(session, streams["video"], self._moving).run()))
        try:
            if tasks:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
