"""Answers on their way to disk: in order, and never dropped."""

import asyncio
from collections import deque
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.service.labelling.api import Answer
from farmdesk_ui.desk import Desk


@dataclass(frozen=True, slots=True)
class Seat:
    """Who is at which set, and to do what."""

    label_set: str
    author: str
    settles: bool = False


@dataclass(frozen=True, slots=True)
class Given:
    seat: Seat
    item: str
    answer: Answer


class Outbox(QObject):
    saved = Signal(object, object)
    """What was given, and the item as its author may now see it."""
    refused = Signal(object)
    stalled = Signal(str)
    """Why answers are waiting. Empty once none is."""

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk = desk
        self.waiting: deque[Given] = deque()
        self._sender: asyncio.Task[object] | None = None

    def put(self, given: Given) -> None:
        self.waiting.append(given)
        self.send()

    def send(self) -> None:
        if self._sender is None or self._sender.done():
            self._sender = self._desk.spawn(self._send_in_order())

    async def flush(self) -> bool:
        """Whether all is on disk."""
        if self.waiting:
            self.send()
            assert self._sender
            await asyncio.wait([self._sender])
        return not self.waiting

    async def _send_in_order(self) -> None:
        while self.waiting:
            given = self.waiting[0]
            seat = given.seat
            try:
                seen = await self._desk.api.save_label(
                    seat.label_set, given.item, seat.author, given.answer, seat.settles
                )
            except BadInput as error:
                self._desk.failed.emit(f"Your answer for {given.item} was not saved. {error}")
                self.refused.emit(self.waiting.popleft())
            except FarmDeskError as error:
                self.stalled.emit(str(error))
                return
            else:
                self.saved.emit(self.waiting.popleft(), seen)
        self.stalled.emit("")
