"""Work for a dialog that only its newest request matters to."""

import asyncio

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from farmdesk_ui.desk import Desk, Work

_PAUSE_S = 0.25


class Latest(QObject):
    """Calls `load` as a widget appears, and after a pause in requests. It stops when the widget goes."""

    def __init__(self, desk: Desk, widget: QWidget, load: Work) -> None:
        super().__init__(widget)
        self._desk, self._load = desk, load
        self._running: asyncio.Task[object] | None = None
        self._is_shown = False
        widget.installEventFilter(self)

    def request(self) -> None:
        self._restart(_PAUSE_S)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._is_shown = event.type() == QEvent.Type.Show
            self._restart(0)
        return False

    def _restart(self, pause_s: float) -> None:
        if self._running:
            self._running.cancel()
        self._running = self._desk.spawn(self._after(pause_s)) if self._is_shown else None

    async def _after(self, pause_s: float) -> None:
        await asyncio.sleep(pause_s)
        await self._load()
