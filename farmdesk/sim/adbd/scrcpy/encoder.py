"""H.264 as a phone's encoder gives it: one packet a frame, and the parameter sets only once, apart."""

from fractions import Fraction
from typing import NamedTuple

from farmdesk.sim.shell.displays import Size
from farmdesk.sim.shell.view import PAINTING, View

# Android's encoders are told this rate too, whatever the real one is.
_NOMINAL_FPS = 60


class Packet(NamedTuple):
    data: bytes
    key: bool
    config: bytes


class Encoder:
    """Slow to make and to use, so never on the event loop."""

    def __init__(self, size: Size, bit_rate: int) -> None:
        # Every adb phone imports this package, and few processes encode.
        import av

        self._size = size
        self._view: View | None = None
        self._frames = 0
        self._codec = av.CodecContext.create("libx264", "w")
        self._codec.width, self._codec.height = size
        self._codec.pix_fmt = "yuv420p"
        self._codec.time_base = Fraction(1, _NOMINAL_FPS)
        self._codec.thread_count = 1
        self._codec.options = {
            "preset": "ultrafast",
            "tune": "zerolatency",
            "flags": "+global_header",
            "forced-idr": "1",
            "x264-params": "keyint=infinite",
            "crf": "23",
            "maxrate": str(bit_rate),
            "bufsize": str(bit_rate),
        }

    def encode(self, view: View, key: bool) -> Packet:
        from av.video.frame import PictureType, VideoFrame

        with PAINTING:
            if view != self._view:
                image = view.image(self._size)
                self._view, self._frame = view, VideoFrame.from_image(image).reformat(format="yuv420p", threads=1)  # type: ignore[no-untyped-call]
            self._frame.pts, self._frames = self._frames, self._frames + 1
            self._frame.pict_type = PictureType.I if key else PictureType.NONE
            (packet,) = self._codec.encode(self._frame)
        return Packet(bytes(packet), packet.is_keyframe, self._codec.extradata or b"")
