"""One phone, large and live, driven by mouse and keyboard."""

import asyncio
from collections import deque
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from farmdesk.actions import SCROLLS, Action
from farmdesk.service.views import PhoneView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import XL, XS
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import STRETCH, column, holder, row
from farmdesk_ui.widgets.touch_screen import TouchScreen

_FRAME_REST_S = 0.08
_SYSTEM_KEYS = (
    ("back", "arrow-left", "Back (Esc)"),
    ("home", "circle-outline", "Home (Home)"),
    ("recent", "square-outline", "Recents (End)"),
)


class LivePhone(QWidget):
    instructed = Signal(str)
    """The task that the phone is working on, with each new frame."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._phone_id: str | None = None
        self._version, self._width = "", 0
        self._waiting: deque[tuple[str, Action]] = deque()
        self._sender: asyncio.Task[object] | None = None
        self.display = TouchScreen()
        self.display.acted.connect(self._enqueue)
        buttons = [
            Button("", symbol, partial(self.display.send, Action(kind)), look="quiet", tip=tip)
            for kind, symbol, tip in _SYSTEM_KEYS
        ]
        self._keys = holder(row(STRETCH, *buttons, STRETCH, gap=XL))
        self.setLayout(column(self.display, self._keys, gap=XS))
        self._frames = Refresher(desk, self, self._load_frame, every_s=_FRAME_REST_S)

    def watch(self, phone: PhoneView | None, *, drivable: bool) -> None:
        phone_id = phone.id if phone else None
        if phone_id != self._phone_id:
            self.display.flush_tap()
            self._phone_id, self._version = phone_id, ""
            self.display.show_frame(None)
            self.instructed.emit("")
        self.display.setEnabled(drivable)
        self._keys.setEnabled(drivable)

    async def settle(self) -> None:
        """Wait until all that the user did has reached the phone."""
        self.display.flush_tap()
        if self._sender:
            await asyncio.wait([self._sender])

    def _enqueue(self, action: Action) -> None:
        if self._phone_id is None:
            return
        # A wheel turns faster than a phone scrolls, and the backlog would go on scrolling after the hand has stopped.
        if action in SCROLLS.values() and (self._phone_id, action) in self._waiting:
            return
        self._waiting.append((self._phone_id, action))
        if self._sender is None or self._sender.done():
            self._sender = self._desk.spawn(self._send_in_order())

    async def _send_in_order(self) -> None:
        try:
            while self._waiting:
                await self._desk.api.act(*self._waiting.popleft())
                self._frames.request()
        finally:
            # After a failure, the rest were meant for a screen that never came.
            self._waiting.clear()

    async def _load_frame(self) -> None:
        if self._phone_id is None:
            return
        width = self.display.wanted_width
        for tile in await self._desk.api.tiles({self._phone_id: self._version if width == self._width else ""}, width):
            if tile.phone_id == self._phone_id:
                self._version, self._width = tile.version, width
                self.display.show_frame(tile.jpeg, tile.action)
                self.instructed.emit(tile.instruction)
