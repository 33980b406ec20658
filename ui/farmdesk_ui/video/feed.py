"""One video channel and one decoding thread for the whole desk, both started when a phone is first watched."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from farmdesk.own_thread import OwnThread
from farmdesk.service.access import Denied
from farmdesk.service.client import Client, VideoChannel
from farmdesk.service.door import LinkLost
from farmdesk.service.video import Quality, VideoPacket, unpack_batch
from farmdesk_ui.late import import_late

if TYPE_CHECKING:
    from farmdesk_ui.video.decoder import Decoder, Room

REOPEN_AFTER_S = 0.5
MOST_WAITING = 60
"""Packets of one phone. Beyond it the desk is too far behind, so it skips to a new key frame."""

Show = Callable[[Mapping[str, QImage]], None]


@dataclass(frozen=True, slots=True)
class _Wish:
    phone_ids: Sequence[str]
    quality: Quality
    room: "Room"


class VideoFeed(QObject):
    modes_changed = Signal()

    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client
        self.watched: dict[str, Quality] = {}
        self.modes: dict[str, str] = {}
        """For each watched phone that the service has reported on: "" for video, or why it shows screenshots."""
        self._wishes: dict[Show, _Wish] = {}
        self._rooms: dict[str, list[Room]] = {}
        self._waiting: dict[str, list[VideoPacket]] = {}
        self._in_step: set[str] = set()
        """The phones of which no packet was missed since a fresh one."""
        self._to_restart: set[str] = set()
        self._to_send, self._to_decode = asyncio.Event(), asyncio.Event()

    def watch(self, show: Show, phone_ids: Sequence[str], quality: Quality, room: "Room") -> None:
        """Replace what one viewer watches. `show` gets the newest pictures, scaled to fit the room."""
        before, wish = self._wishes.get(show), _Wish(phone_ids, quality, room)
        if wish == before or not (phone_ids or before):
            return
        self._wishes[show] = wish
        self.watched, self._rooms = {}, {}
        for each in sorted(self._wishes.values(), key=lambda each: each.quality == "full"):
            for phone_id in each.phone_ids:
                self.watched[phone_id] = each.quality
                self._rooms.setdefault(phone_id, []).append(each.room)
        # A still screen sends nothing, so its last frame is scaled again.
        self._waiting = {phone_id: self._waiting.get(phone_id, []) for phone_id in self.watched}
        # If one of these is taken up again before the service hears of it, its stream will not start afresh by itself.
        self._to_restart |= self._in_step - self.watched.keys()
        self._in_step &= self.watched.keys()
        self._to_send.set()
        self._to_decode.set()

    async def run(self) -> None:
        """It opens its channel again whenever that is lost. The desk tells of a lost link, so this does not."""
        await self._to_send.wait()
        decoders = await import_late("farmdesk_ui.video.decoder")
        while True:
            with suppress(LinkLost, Denied):
                await self._run_channel(decoders.Decoder())
            self._in_step, self._waiting = set(), {}
            self._to_send.set()
            await asyncio.sleep(REOPEN_AFTER_S)

    async def _run_channel(self, decoder: "Decoder") -> None:
        async with self._client.video() as channel:
            try:
                async with asyncio.TaskGroup() as tasks:
                    for work in (self._send(channel), self._receive(channel), self._decode(decoder)):
                        tasks.create_task(work)
            except ExceptionGroup as failures:
                raise failures.exceptions[0] from None

    async def _send(self, channel: VideoChannel) -> None:
        sent: dict[str, Quality] = {}
        while await self._to_send.wait():
            self._to_send.clear()
            if sent != self.watched:
                await channel.watch(sent := self.watched)
            restarts, self._to_restart = self._to_restart & sent.keys(), set()
            for phone_id in restarts:
                await channel.restart(phone_id)

    async def _receive(self, channel: VideoChannel) -> None:
        async for item in channel:
            if isinstance(item, dict):
                self.modes = item
                self.modes_changed.emit()
                continue
            for packet in unpack_batch(item):
                phone_id = packet.phone_id
                if packet.fresh and phone_id in self.watched:
                    self._in_step.add(phone_id)
                    self._waiting[phone_id] = [packet]
                elif phone_id in self._in_step:
                    waiting = self._waiting.setdefault(phone_id, [])
                    waiting.append(packet)
                    if len(waiting) > MOST_WAITING:
                        self._restart(phone_id)
            self._to_decode.set()

    async def _decode(self, decoder: "Decoder") -> None:
        with OwnThread("video") as thread:
            while await self._to_decode.wait():
                self._to_decode.clear()
                packets, self._waiting = self._waiting, {}
                images, broken = await thread.run(decoder.advance, packets, self._rooms)
                for phone_id in broken:
                    self._restart(phone_id)
                for show, wish in list(self._wishes.items()):
                    if fitting := images.get(wish.room):
                        show({key: fitting[key] for key in wish.phone_ids if key in fitting})

    def _restart(self, phone_id: str) -> None:
        self._in_step.discard(phone_id)
        self._waiting.pop(phone_id, None)
        self._to_restart.add(phone_id)
        self._to_send.set()
