"""What has happened to a phone."""

from PySide6.QtWidgets import QWidget

from farmdesk.service.views import PhoneEvent, PhoneView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.widgets.layout import column
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.status import MARKS
from farmdesk_ui.widgets.text import heading

_MARKS = MARKS | {
    "connected": MARKS["ready"],
    "back": MARKS["ready"],
    "trusted": MARKS["ready"],
    "lost": MARKS["offline"],
    "rebooted": ("restart", "muted"),
}


class History(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._phone_id = desk, ""
        self.rows = RowList("History", row_height=44)
        self._body = OrEmpty(self.rows, "history", "Nothing yet", "Connects, losses and quarantines are noted here.")
        title = heading("History")
        title.setMinimumHeight(32)
        self.setLayout(column(title, self._body))
        self._refresher = Refresher(desk, self, self._load, "phones")

    def show_phone(self, phone: PhoneView) -> None:
        if phone.id != self._phone_id:
            self._phone_id = phone.id
            self._refresher.request()

    async def _load(self) -> None:
        events = await self._desk.api.phone_history(self._phone_id)
        self.rows.show_rows([_row(event) for event in events], self.rows.key)
        self._body.show_content(bool(events))


def _row(event: PhoneEvent) -> Row:
    mark = _MARKS.get(event.kind, ("information-outline", "muted"))
    return Row(
        f"{event.at} {event.kind}", event.kind.capitalize(), event.detail, mark, f"{event.at.astimezone():%d %b %X}"
    )
