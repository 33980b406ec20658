"""The video socket: captures, their sizes and failures, and each version's framing."""

import asyncio
import struct
import time

from farmdesk.sim.adbd.link import Stream
from farmdesk.sim.adbd.scrcpy import listings
from farmdesk.sim.adbd.scrcpy.encoder import Packet
from farmdesk.sim.adbd.scrcpy.session import Session
from farmdesk.sim.adbd.scrcpy.sources import LoopSource, ScreenSource
from farmdesk.sim.shell.displays import Display, Size, find_display

_FALLBACK_SIZES = (2560, 1920, 1600, 1280, 1024, 800)
_DISPLAY_FPS = 60
_ALIGNMENT = 2
_LEAST_SIDE = 16
_SESSION_FLAG = 1 << 31
_REJECTED = "android.media.MediaCodec$CodecException: Error 0xfffffff4"
_NO_ENCODER = "java.lang.IllegalArgumentException: Failed to initialize video/avc, error 0xfffffffe (NAME_NOT_FOUND)"


class Video:
    def __init__(self, session: Session, stream: Stream, moving: bool) -> None:
        self._session = session
        self._stream = stream
        self._launch, self._options, self._worker = session.launch, session.launch.options, session.worker
        self._source_type = LoopSource if moving else ScreenSource
        self._max_size = max(self._options.max_size, 0)
        # Only 4.1 tries once more within what the encoder declares, which here is more than it takes.
        self._constraints_untried = self._launch.version == "4.1"

    async def run(self) -> None:
        if self._worker.handset.faults.no_encoder or self._options.video_codec != "h264":
            problem = f"Could not create default video encoder for {self._options.video_codec}"
            await self._session.log("ERROR", f"{problem}\n{listings.encoders(self._worker.simulator)}")
            await self._die(_NO_ENCODER)
            return
        await self._session.log("DEBUG", f"Using video encoder: '{listings.ENCODER}'")
        if not self._launch.before_4:
            await self._write_meta(b"h264")
        size_unsent = self._launch.before_4
        while display := self._display():
            self._session.reset_wanted = False
            size = self._size_for(display)
            if size_unsent:
                size_unsent = False
                await self._write_meta(b"h264" + struct.pack(">II", *size))
            if encoded_size := self._configure(size):
                await self._capture(display, size, encoded_size)
            elif not await self._prepare_retry(size):
                await self._die(_REJECTED)
                return
        known = listings.displays(self._worker.simulator)
        await self._session.log("ERROR", f"Display {self._options.display_id} not found\n{known}")

    def _display(self) -> Display | None:
        return find_display(self._worker.simulator, self._options.display_id)

    def _size_for(self, display: Display) -> Size:
        long, short = sorted(display.size, reverse=True)
        limit = self._max_size & ~7 if self._launch.before_4 else self._max_size
        if 0 < limit < long:
            long, short = limit, short * limit // long
        if self._launch.before_4:
            long, short = long & ~7, min((short + 4) & ~7, long & ~7)
        else:
            step = max(_ALIGNMENT, self._options.min_size_alignment)
            long, short = (max(side // step * step, step) for side in (long, short))
        return (long, short) if display.size[0] > display.size[1] else (short, long)

    def _configure(self, size: Size) -> Size | None:
        """The size that the encoder will really send, or None if it rejects this one."""
        faults = self._worker.handset.faults
        step = faults.video_alignment or 1
        width, height = (side // step * step // _ALIGNMENT * _ALIGNMENT for side in size)
        too_large = faults.largest_video is not None and max(size) > faults.largest_video
        return None if too_large or min(width, height) < _LEAST_SIDE else (width, height)

    async def _prepare_retry(self, size: Size) -> bool:
        await self._session.log("ERROR", f"Capture/encoding error: {_REJECTED}")
        if not self._options.downsize_on_error:
            return False
        if self._constraints_untried:
            self._constraints_untried = False
            await self._session.log("INFO", "Applying video encoder constraints")
            return True
        # After a first frame, the server does not shrink the video.
        if self._session.video_size or max(size) <= _FALLBACK_SIZES[-1]:
            return False
        self._max_size = next(side for side in _FALLBACK_SIZES if side < max(size))
        await self._session.log("INFO", f"Retrying with -m{self._max_size}...")
        return True

    async def _capture(self, display: Display, size: Size, encoded_size: Size) -> None:
        """Until a reset is asked for, or the display turns or changes its size."""
        bit_rate, fps = max(self._options.video_bit_rate, 1000), self._options.max_fps
        source = await self._worker.run(lambda _: self._source_type(self._worker, encoded_size, bit_rate))
        self._session.video_size = size
        if not self._launch.before_4:
            await self._write_meta(struct.pack(">III", _SESSION_FLAG, *size))
        interval_s, due, first = 1 / (fps if 0 < fps < _DISPLAY_FPS else _DISPLAY_FPS), time.monotonic(), True
        while not self._session.reset_wanted and (now := self._display()):
            if (now.size, now.turns) != (display.size, display.turns):
                return
            if packet := await source.next_packet(now):
                await self._stream.write(self._framed(packet, with_config=first))
                first = False
            due = max(due + interval_s, time.monotonic())
            await asyncio.sleep(due - time.monotonic())

    def _framed(self, packet: Packet, with_config: bool) -> bytes:
        config_flag = 1 << (63 if self._launch.before_4 else 62)
        parts = [(config_flag, packet.config)] if with_config else []
        parts.append((time.monotonic_ns() // 1000 | (config_flag >> 1 if packet.key else 0), packet.data))
        if not self._options.send_frame_meta:
            return b"".join(data for _, data in parts)
        return b"".join(struct.pack(">QI", flags, len(data)) + data for flags, data in parts)

    async def _write_meta(self, data: bytes) -> None:
        if self._options.send_stream_meta:
            await self._stream.write(data)

    async def _die(self, exception: str) -> None:
        trace = "\tat com.genymobile.scrcpy.video.SurfaceEncoder.streamCapture(SurfaceEncoder.java)"
        await self._session.log("ERROR", f"Exception on thread Thread[video,5,main]\n{exception}\n{trace}")
