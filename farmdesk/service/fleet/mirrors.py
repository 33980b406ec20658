"""One scrcpy session a phone, shared by all who watch it."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from functools import partial
from random import Random
from typing import NamedTuple, Protocol

from farmdesk.errors import FarmDeskError
from farmdesk.phones.adb import InputDenied, backoff_delays
from farmdesk.phones.scrcpy import Mirror, NoVideo, Packet
from farmdesk.service.background import Background
from farmdesk.service.fleet.health import Health
from farmdesk.service.fleet.starts import Starts
from farmdesk.service.video import Quality
from farmdesk.store.saved_phones import SavedPhones

LINGER_S = 2
"""A session outlasts its last watcher by this, so that scrolling to and fro restarts nothing."""
TEND_EVERY_S = 0.25
RESET_EVERY_S = 1
NO_VIDEO_RETRY_S = 120
STEADY_S = 30
"""A session that lasted so long has its back-off begin anew."""
STARTS_AT_ONCE = 4
START_PATIENCE_S = 1
NO_SERVER = "There is no scrcpy server; download it, or install scrcpy"


class Encoding(NamedTuple):
    max_size: int
    max_fps: int
    bit_rate: int


ENCODINGS: dict[Quality, Encoding] = {"tile": Encoding(320, 15, 300_000), "full": Encoding(1920, 60, 8_000_000)}


class Watcher(Protocol):
    def take(self, phone_id: str, packet: Packet) -> None:
        """Must not wait, as the other watchers would wait with it."""

    def mode_changed(self) -> None: ...


class Feed:
    """A phone's video and those who want it."""

    def __init__(self) -> None:
        self.watchers: dict[Watcher, Quality] = {}
        self.mode: str | None = None
        """Why there is no video, or "" while there is. None before the first try has ended."""
        self.mirror: Mirror | None = None
        self.mirror_quality: Quality | None = None
        self.key_frame_wanted = False
        self.changed = asyncio.Event()
        self._wanted_at: dict[Quality, float] = {}

    def quality(self) -> Quality | None:
        """The best that has been wanted of late."""
        now = time.monotonic()
        self._wanted_at |= dict.fromkeys(self.watchers.values(), now)
        wanted = [quality for quality, at in self._wanted_at.items() if now - at < LINGER_S]
        return "full" if "full" in wanted else "tile" if wanted else None

    def set_mode(self, mode: str) -> None:
        if mode != self.mode:
            self.mode = mode
            for watcher in self.watchers:
                watcher.mode_changed()

    async def rest(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(TEND_EVERY_S):
                await self.changed.wait()
        self.changed.clear()


class Mirrors:
    def __init__(self, saved: SavedPhones, health: Health, background: Background) -> None:
        self._saved, self._health, self._background = saved, health, background
        self._feeds: dict[str, Feed] = {}
        self._starts = Starts(STARTS_AT_ONCE, START_PATIENCE_S)
        self._rng = Random()

    def watch(self, watcher: Watcher, phones: Mapping[str, Quality]) -> None:
        """Replaces what it watches. Only ADB phones have video."""
        for serial, feed in self._feeds.items():
            if serial not in phones:
                feed.watchers.pop(watcher, None)
        for serial, quality in phones.items():
            if serial in self._health.patients:
                feed = self._feeds[serial] = self._feeds.get(serial) or Feed()
                self._background.ensure(feed, partial(self._serve, serial, feed))
                if feed.watchers.get(watcher) != quality:
                    feed.key_frame_wanted |= watcher not in feed.watchers
                    feed.watchers[watcher] = quality
                    feed.changed.set()

    def restart(self, serial: str) -> None:
        """Have a fresh packet sent soon."""
        if feed := self._feeds.get(serial):
            feed.key_frame_wanted = True
            feed.changed.set()

    def mode(self, serial: str) -> str | None:
        return self._feeds[serial].mode if serial in self._feeds else None

    def on_video(self, serial: str) -> bool:
        """Or about to be."""
        return serial in self._feeds and not self._feeds[serial].mode

    def mirror(self, serial: str) -> Mirror | None:
        return self._feeds[serial].mirror if serial in self._feeds else None

    def quality(self, serial: str) -> Quality | None:
        return self._feeds[serial].mirror_quality

    async def _serve(self, serial: str, feed: Feed) -> None:
        delays, retry_at, tried = backoff_delays(self._rng), 0.0, None
        try:
            while (quality := feed.quality()) and (patient := self._health.patients.get(serial)):
                self._health.in_view([serial])
                server = self._saved.scrcpy
                if server is None:
                    feed.set_mode(NO_SERVER)
                elif not patient.condition.answers:
                    if not patient.condition.is_new:
                        feed.set_mode(f"It is {patient.condition.state}")
                    retry_at = 0
                elif time.monotonic() >= retry_at or tried != self._setup(serial):
                    tried, began = self._setup(serial), time.monotonic()
                    patient.condition.protected = False
                    try:
                        encoding = ENCODINGS[quality]._asdict()
                        mirror = Mirror(serial, server, **encoding, display_id=patient.saved.display_id)
                        await self._run(serial, feed, mirror, quality)
                        continue
                    except FarmDeskError as fault:
                        feed.set_mode(str(fault))
                        self._health.suspect(serial)
                        if time.monotonic() - began > STEADY_S:
                            delays = backoff_delays(self._rng)
                        retry_at = time.monotonic() + (NO_VIDEO_RETRY_S if isinstance(fault, NoVideo) else next(delays))
                await feed.rest()
        finally:
            del self._feeds[serial]

    async def _run(self, serial: str, feed: Feed, mirror: Mirror, quality: Quality) -> None:
        """Until another session is wanted, or none."""
        setup = self._setup(serial)
        async with AsyncExitStack() as stack:
            async with self._starts.turn():
                if feed.quality() != quality:
                    return None
                await stack.enter_async_context(mirror)
            relaying = asyncio.create_task(self._relay(serial, feed, mirror))
            relaying.add_done_callback(lambda _: feed.changed.set())
            feed.mirror, feed.mirror_quality, reset_at = mirror, quality, time.monotonic()
            feed.set_mode("")
            try:
                while not relaying.done():
                    if feed.quality() != quality or self._setup(serial) != setup or not self._health.answers(serial):
                        return None
                    if mirror.input_denied:
                        # A session never forgets a denial, so a new one is started.
                        return self._health.patients[serial].condition.deny(str(InputDenied(serial)))
                    self._health.in_view([serial])
                    if feed.key_frame_wanted and time.monotonic() - reset_at >= RESET_EVERY_S:
                        reset_at = time.monotonic()
                        await mirror.reset_video()
                    await feed.rest()
                await relaying
            finally:
                feed.mirror = None
                relaying.cancel()
                await asyncio.gather(relaying, return_exceptions=True)

    async def _relay(self, serial: str, feed: Feed, mirror: Mirror) -> None:
        async for packet in mirror:
            if packet.fresh:
                feed.key_frame_wanted = False
            for watcher in feed.watchers:
                watcher.take(serial, packet)

    def _setup(self, serial: str) -> object:
        patient = self._health.patients.get(serial)
        return patient and (patient.saved.display_id, self._saved.scrcpy)
