"""H.264 to images. PyAV is slow to import, so this module is imported late. Only the decoding thread uses it."""

from collections.abc import Mapping, Sequence

import av
from av.video.reformatter import VideoReformatter
from PySide6.QtGui import QImage

from farmdesk.service.video import VideoPacket

Room = tuple[int, int]
"""The width and height that a picture must fit, in the display's own pixels."""


class _Stream:
    def __init__(self) -> None:
        self._codec = av.CodecContext.create("h264", "r")
        # More threads would each hold a frame back.
        self._codec.thread_count = 1
        self._newest: av.VideoFrame | None = None
        self._scalers: dict[Room, VideoReformatter] = {}
        """Kept, as setting one up costs more than using it."""

    def decode(self, data: bytes) -> None:
        for frame in self._codec.decode(av.Packet(data)):
            self._newest = frame

    def images(self, rooms: Sequence[Room]) -> dict[Room, QImage]:
        if (frame := self._newest) is None:
            return {}
        self._scalers = {room: self._scalers.get(room) or VideoReformatter() for room in rooms}
        images = {}
        for room, scaler in self._scalers.items():
            scale = min(room[0] / frame.width, room[1] / frame.height)
            width, height = round(frame.width * scale) or 1, round(frame.height * scale) or 1
            pixels = scaler.reformat(frame, width, height, "bgra", threads=1).planes[0]
            images[room] = QImage(
                memoryview(pixels), width, height, pixels.line_size, QImage.Format.Format_RGB32
            ).copy()
        return images


class Decoder:
    def __init__(self) -> None:
        self._streams: dict[str, _Stream] = {}

    def advance(
        self, packets: Mapping[str, Sequence[VideoPacket]], rooms: Mapping[str, Sequence[Room]]
    ) -> tuple[dict[Room, dict[str, QImage]], list[str]]:
        """The newest picture of each phone in `packets` for each of its rooms, and the phones whose stream is broken.

        Every packet is decoded, as each builds on the last, but only the newest frame is scaled. A phone that is not in
        `rooms` is forgotten.
        """
        for phone_id in self._streams.keys() - rooms.keys():
            del self._streams[phone_id]
        images: dict[Room, dict[str, QImage]] = {}
        broken = []
        for phone_id, waiting in packets.items():
            if waiting and waiting[0].fresh:
                self._streams[phone_id] = _Stream()
            if stream := self._streams.get(phone_id):
                try:
                    for packet in waiting:
                        stream.decode(packet.data)
                except av.FFmpegError:
                    broken.append(phone_id)
                for room, image in stream.images(rooms[phone_id]).items():
                    images.setdefault(room, {})[phone_id] = image
        return images, broken
