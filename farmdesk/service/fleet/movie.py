"""From the frames of a recording to an MP4 file."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

import av
import numpy as np
from PIL import Image, ImageOps

MILLISECOND = Fraction(1, 1000)

_PARAMETER_SETS = re.compile(rb"\x00\x00\x01([\x27\x47\x67\x28\x48\x68].*?)(?=\x00{2,3}\x01)", re.DOTALL)


class Frame(NamedTuple):
    kind: Literal["fresh", "next", "still"]
    """H.264 that starts a stream, H.264 that continues one, or an image file."""
    at_ms: int
    data: bytes


def make_movie(frames: Callable[[], Iterable[Frame]], end_ms: int) -> bytes:
    """One unchanging stream is copied. Anything else, such as a rotation, is encoded anew at the first frame's size,
    as few players follow a change of size.
    """
    starts = {
        frame.kind == "fresh" and tuple(_PARAMETER_SETS.findall(frame.data))
        for frame in frames()
        if frame.kind != "next"
    }
    file = io.BytesIO()
    with av.open(file, "w", format="mp4") as movie:
        (_copy if len(starts) == 1 and all(starts) else _encode)(movie, _timed(frames(), end_ms))
    return file.getvalue()


def _timed(frames: Iterable[Frame], end_ms: int) -> Iterator[tuple[Frame, int]]:
    """Each with how long it shows. Times start at 0, and rise."""
    rest = iter(frames)
    shown = next(rest)
    origin_ms, shown = shown.at_ms, shown._replace(at_ms=0)
    for frame in rest:
        at_ms = max(frame.at_ms - origin_ms, shown.at_ms + 1)
        yield shown, at_ms - shown.at_ms
        shown = frame._replace(at_ms=at_ms)
    yield shown, max(end_ms - origin_ms - shown.at_ms, 1)


def _copy(movie: av.container.OutputContainer, frames: Iterable[tuple[Frame, int]]) -> None:
    stream = None
    for frame, duration_ms in frames:
        if stream is None:
            with av.open(io.BytesIO(frame.data), "r", format="h264") as source:
                stream = movie.add_stream_from_template(source.streams.video[0])
        packet = av.Packet(frame.data)
        packet.stream, packet.time_base, packet.duration = stream, MILLISECOND, duration_ms
        packet.pts = packet.dts = frame.at_ms
        packet.is_keyframe = frame.kind == "fresh" or b"\x00\x00\x01\x65" in frame.data
        movie.mux(packet)


def _encode(movie: av.container.OutputContainer, frames: Iterable[tuple[Frame, int]]) -> None:
    stream = movie.add_stream("libx264", options={"preset": "veryfast", "tune": "zerolatency"})
    stream.pix_fmt, stream.codec_context.time_base = "yuv420p", MILLISECOND
    decoder, size = av.CodecContext.create("h264", "r"), None
    for frame, duration_ms in frames:
        if frame.kind == "fresh":
            decoder = av.CodecContext.create("h264", "r")
        if frame.kind == "still":
            images: list[Image.Image] = [Image.open(io.BytesIO(frame.data))]
        else:
            decoded = decoder.decode(av.Packet(frame.data))
            images = [Image.fromarray(each.to_ndarray(format="rgb24")) for each in decoded]
        for image in images[-1:]:
            if size is None:
                stream.width, stream.height = size = (image.width // 2 * 2, image.height // 2 * 2)
            picture = av.VideoFrame.from_ndarray(np.asarray(ImageOps.pad(image, size)), format="rgb24")
            picture.pts, picture.time_base = frame.at_ms, MILLISECOND
            for packet in stream.encode(picture):
                packet.duration = duration_ms
                movie.mux(packet)
    movie.mux(stream.encode())
