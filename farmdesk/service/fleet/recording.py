"""Recording a phone's screen: its video while it has some, and screenshots otherwise."""

import asyncio
import io
import struct
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.phones.scrcpy import Packet
from farmdesk.screen import Picture
from farmdesk.service.background import Background
from farmdesk.service.fleet.mirrors import Mirrors

MAX_SECONDS = 30 * 60
MAX_BYTES = 200 << 20
STILL_REST_S = 0.2
STILL_WIDTH = 720
FIRST_FRAME_TIMEOUT_S = 20

_HEADER = struct.Struct(">5sII")


class Recording:
    """Frames go to a nameless file. At either bound it ends by itself, and waits to be collected."""

    def __init__(self, phone_id: str, mirrors: Mirrors, look: Callable[[str], Awaitable[Picture]]) -> None:
        self.has_frame = asyncio.Event()
        self._phone_id, self._mirrors, self._look = phone_id, mirrors, look
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._began, self._end_ms = time.monotonic(), 0
        self._offset_ms: int | None = None
        """From the phone's clock to the recording's, while its packets follow a fresh one."""

    async def run(self) -> None:
        self._mirrors.watch(self, {self._phone_id: "full"})
        try:
            while self._now_ms() < MAX_SECONDS * 1000 and self._spool.tell() < MAX_BYTES:
                if not self._mirrors.on_video(self._phone_id):
                    # A phone that is away leaves its last frame standing.
                    with suppress(FarmDeskError):
                        still = await asyncio.to_thread(_jpeg, await self._look(self._phone_id))
                        if not self._mirrors.on_video(self._phone_id):
                            self._write("still", self._now_ms(), still)
                await asyncio.sleep(STILL_REST_S)
        finally:
            self._mirrors.watch(self, {})
            self._end_ms = self._now_ms()

    def take(self, phone_id: str, packet: Packet) -> None:
        # The tile's video, which goes on for a moment, would set the size of the whole film.
        if packet.fresh and self._mirrors.quality(phone_id) == "full":
            self._offset_ms = self._now_ms() - packet.pts_us // 1000
        if self._offset_ms is not None:
            self._write(
                "fresh" if packet.fresh else "next", max(packet.pts_us // 1000 + self._offset_ms, 0), packet.data
            )

    def mode_changed(self) -> None:
        self._offset_ms = None

    def movie(self) -> bytes:
        from farmdesk.service.fleet.movie import Frame, make_movie

        def frames() -> Iterator[Frame]:
            self._spool.seek(0)
            while header := self._spool.read(_HEADER.size):
                kind, at_ms, length = _HEADER.unpack(header)
                yield Frame(kind.rstrip(b"\0").decode(), at_ms, self._spool.read(length))

        with self._spool:
            return make_movie(frames, self._end_ms)

    def discard(self) -> None:
        self._spool.close()

    def _write(self, kind: str, at_ms: int, data: bytes) -> None:
        self._spool.write(_HEADER.pack(kind.encode(), at_ms, len(data)) + data)
        self.has_frame.set()

    def _now_ms(self) -> int:
        return round((time.monotonic() - self._began) * 1000)


class Recordings:
    def __init__(self, mirrors: Mirrors, look: Callable[[str], Awaitable[Picture]], background: Background) -> None:
        self.of: dict[str, Recording] = {}
        self._mirrors, self._look, self._background = mirrors, look, background

    async def start(self, phone_id: str) -> None:
        """Returns once it has its first frame, so that what the caller does next is in the film."""
        if phone_id in self.of:
            raise BadInput(f"{phone_id} is being recorded already; stop that recording first")
        self.of[phone_id] = recording = Recording(phone_id, self._mirrors, self._look)
        self._background.ensure(recording, recording.run)
        try:
            await asyncio.wait_for(recording.has_frame.wait(), FIRST_FRAME_TIMEOUT_S)
        except TimeoutError:
            await self.discard(phone_id)
            raise FarmDeskError(f"{phone_id} gave no picture to record; check that it is ready") from None

    def is_rolling(self, phone_id: str) -> bool:
        return phone_id in self.of and self.of[phone_id].has_frame.is_set()

    async def stop(self, phone_id: str) -> bytes:
        if not self.is_rolling(phone_id):
            raise BadInput(f"{phone_id} is not being recorded; start a recording first")
        recording = self.of.pop(phone_id)
        await self._background.cancel(recording)
        return await asyncio.to_thread(recording.movie)

    async def discard(self, *phone_ids: str) -> None:
        for recording in [self.of.pop(phone_id) for phone_id in phone_ids if phone_id in self.of]:
            await self._background.cancel(recording)
            recording.discard()


def _jpeg(picture: Picture) -> bytes:
    file = io.BytesIO()
    picture.image(STILL_WIDTH).save(file, "JPEG", quality=85)
    return file.getvalue()
