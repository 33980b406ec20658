"""The newest alert that nobody has acknowledged, above whichever page is open."""

import asyncio

from PySide6.QtWidgets import QApplication, QWidget

from farmdesk.service.watchdog.api import Alert
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import L, S
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import column
from farmdesk_ui.widgets.notice import Notice
from farmdesk_ui.widgets.text import shortened, when

_LEAST_PAGE_HEIGHT = 480


class AlertBanner(QWidget):
    def __init__(self, desk: Desk, pages: QWidget) -> None:
        super().__init__()
        self._desk, self._pages = desk, pages
        self._unseen: list[Alert] = []
        see = Button("See alerts", on=self._open_tab, look="link")
        self._notice = Notice(
            "bell-ring-outline", "warn", see, Button("Acknowledge", on=desk.action(self._acknowledge))
        )
        self.setLayout(box := column(self._notice))
        box.setContentsMargins(L, S, L, 0)
        self.hide()
        # Not by a refresher, which rests while the window is minimised.
        self._loading = asyncio.Lock()
        desk.changed.connect(self._on_change)

    def _on_change(self, topic: str) -> None:
        if topic == "alerts":
            self._desk.spawn(self._load())

    async def _load(self) -> None:
        async with self._loading:
            known = {(alert.run, alert.number) for alert in self._unseen}
            self._unseen = [alert for alert in await self._desk.api.list_alerts() if not alert.acknowledged_by]
        if any((alert.run, alert.number) not in known for alert in self._unseen):
            QApplication.alert(self.window())
        if self._unseen:
            first, *others = self._unseen
            raised = when(first.at) + ", since cleared" * bool(first.cleared)
            more = f" · {len(others):,} more" * bool(others)
            self._notice.say(f"{first.run}: {first.title} ({raised}). {shortened(first.cause, 120)}{more}")
        # The pages give up the room, or a window that fills a small screen would grow beyond it.
        self._pages.setMinimumHeight(_LEAST_PAGE_HEIGHT if self._unseen else 0)
        self.setVisible(bool(self._unseen))

    async def _acknowledge(self) -> None:
        for alert in self._unseen[:1]:
            await self._desk.api.acknowledge_alert(alert.run, alert.number)
        await self._load()

    def _open_tab(self) -> None:
        self._desk.remember("workspace/tab", "Alerts")
        self._desk.page_wanted.emit("workspace")
