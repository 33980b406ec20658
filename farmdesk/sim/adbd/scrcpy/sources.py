"""Where a capture's packets come from: the screen, or a loop that all devices share."""

import threading
import time
from functools import lru_cache

from farmdesk.actions import SCROLLS
from farmdesk.sim import Simulator, session
from farmdesk.sim.adbd.scrcpy.encoder import Encoder, Packet
from farmdesk.sim.adbd.worker import Worker
from farmdesk.sim.shell.displays import Display, Size
from farmdesk.sim.shell.view import View, view_of

_KEY_FRAME_S = 10
_REPEAT_AFTER_S = 0.1
_MOST_REPEATS = 10
_LOOP_FRAMES = 150


class ScreenSource:
    """A frame when the screen changes. Android repeats the last one ten times, and then falls silent."""

    def __init__(self, worker: Worker, size: Size, bit_rate: int) -> None:
        self._worker = worker
        self._encoder = Encoder(size, bit_rate)
        self._view: View | None = None
        self._repeats = 0
        self._sent_at = self._key_at = float("-inf")

    async def next_packet(self, display: Display) -> Packet | None:
        view, now = view_of(self._worker.simulator, display), time.monotonic()
        changed, self._view = view != self._view, view
        if not changed and (self._repeats == _MOST_REPEATS or now - self._sent_at < _REPEAT_AFTER_S):
            return None
        self._repeats, self._sent_at = 0 if changed else self._repeats + 1, now
        if key := now - self._key_at >= _KEY_FRAME_S:
            self._key_at = now
        return await self._worker.run(lambda _: self._encoder.encode(view, key))


class LoopSource:
    """A frame each time it is asked, for next to nothing once any device has been through the loop."""

    def __init__(self, worker: Worker, size: Size, bit_rate: int) -> None:
        self._worker = worker
        with _FINDING_LOOP:
            self._loop = _shared_loop(size, bit_rate)
        self._sent = 0

    async def next_packet(self, display: Display) -> Packet:
        index, self._sent = self._sent % _LOOP_FRAMES, self._sent + 1
        if index >= len(self._loop.packets):
            await self._worker.run(lambda _: self._loop.extend_to(index))
        return self._loop.packets[index]


class _Loop:
    """The contacts list, scrolling to its end and back. Each frame is encoded when it is first wanted."""

    def __init__(self, size: Size, bit_rate: int) -> None:
        self.packets: list[Packet] = []
        self._encoder = Encoder(size, bit_rate)
        self._turns = int(size[0] > size[1])
        self._extending = threading.Lock()
        self._sim = Simulator()
        self._sim.step({"type": "open_app", "app": "contacts"})
        for _ in range(3):
            self._sim.step(SCROLLS["down"])
        self._farthest = self._sim.snapshot()["os"]["session"]["stacks"]["contacts"][-1]["scroll"]

    def extend_to(self, index: int) -> None:
        with self._extending:
            while (frame := len(self.packets)) <= index:
                share = 1 - abs(1 - 2 * frame / _LOOP_FRAMES)
                self._sim.restore(session.with_frame(self._sim.snapshot(), scroll=round(share * self._farthest)))
                self.packets.append(self._encoder.encode(View(self._sim.screen().picture, self._turns), not frame))


_shared_loop = lru_cache(maxsize=8)(_Loop)
_FINDING_LOOP = threading.Lock()
