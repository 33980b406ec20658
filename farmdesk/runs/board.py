"""The newest screen of each phone, painted as a tile only when somebody asks for it."""

import io
import itertools
import os
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from farmdesk.actions import Action
from farmdesk.screen import Picture

JPEG_QUALITY = 80
# An empty tile may borrow this much painting time, so that a wall which has just opened fills at once.
FIRST_FRAME_CREDIT_S = 0.6


class Shown(NamedTuple):
    serial: int
    picture: Picture
    instruction: str
    action: Action | None


class Painted(NamedTuple):
    phone_id: str
    version: str
    jpeg: bytes
    instruction: str
    action: Action | None


class Board:
    """Painting takes at most `share` of the time, and at most about `burst_s` in one call."""

    def __init__(self, share: float, burst_s: float, clock: Callable[[], float] = time.perf_counter) -> None:
        self._share, self._burst_s, self._clock = share, burst_s, clock
        self._allowance_s, self._allowed_at = burst_s, clock()
        self._serials = itertools.count()
        # Versions from the boards of two processes must differ.
        self._epoch = os.urandom(4).hex()
        self._shown: dict[str, Shown] = {}
        self._painted: dict[str, Painted] = {}
        self._painted_at: dict[str, float] = {}

    def show(self, phone_id: str, picture: Picture, instruction: str = "", action: Action | None = None) -> None:
        self._shown[phone_id] = Shown(next(self._serials), picture, instruction, action)

    def picture(self, phone_id: str) -> Picture | None:
        shown = self._shown.get(phone_id)
        return shown.picture if shown else None

    def tiles(self, seen: Mapping[str, str], width: int) -> list[Painted]:
        """Those whose version is not the one seen. When time runs short, the longest-waiting phones go first."""
        self._refill()
        tiles = []
        for phone_id in sorted(seen.keys() & self._shown.keys(), key=lambda each: self._painted_at.get(each, 0)):
            shown = self._shown[phone_id]
            version = f"{self._epoch}-{shown.serial}-{width}"
            if version == seen[phone_id]:
                continue
            painted = self._painted.get(phone_id)
            if painted and painted.version == version:
                tiles.append(painted)
            elif self._allowance_s > (0 if seen[phone_id] else -FIRST_FRAME_CREDIT_S):
                tiles.append(self._paint(phone_id, shown, version, width))
        return tiles

    def _refill(self) -> None:
        now = self._clock()
        self._allowance_s = min(self._burst_s, self._allowance_s + (now - self._allowed_at) * self._share)
        self._allowed_at = now

    def _paint(self, phone_id: str, shown: Shown, version: str, width: int) -> Painted:
        started = self._clock()
        jpeg = io.BytesIO()
        shown.picture.image(width).save(jpeg, "JPEG", quality=JPEG_QUALITY)
        self._painted[phone_id] = painted = Painted(phone_id, version, jpeg.getvalue(), shown.instruction, shown.action)
        self._painted_at[phone_id] = finished = self._clock()
        self._allowance_s -= finished - started
        return painted
