"""What has happened to a phone."""

from PySide6.QtWidgets import QWidget

from farmdesk.service.views import PhoneEvent, PhoneView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.widgets.layout import column
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.phone_words import without_id
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.status import MARKS
from farmdesk_ui.widgets.text import heading, hint, when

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
        self.whole = hint()
        self.rows.picked.connect(self._show_whole)
        self.setLayout(column(title, self._body, self.whole, grow=self._body))
        self._refresher = Refresher(desk, self, self._load, "phones")

    def show_phone(self, phone: PhoneView) -> None:
        if phone.id != self._phone_id:
            self._phone_id = phone.id
            self._refresher.request()

    async def _load(self) -> None:
        events = await self._desk.api.phone_history(self._phone_id)
        self.rows.show_rows([_row(event, self._phone_id) for event in events], self.rows.key)
        self._body.show_content(bool(events))
        self._show_whole()

    def _show_whole(self) -> None:
        """A row has room for one line."""
        self.whole.say(next((row.subtitle for row in self.rows.rows if row.key == self.rows.key), ""))


def _row(event: PhoneEvent, phone_id: str) -> Row:
    mark, detail = _MARKS.get(event.kind, ("information-outline", "muted")), without_id(event.detail, phone_id)
    return Row(f"{event.at} {event.kind}", event.kind.capitalize(), detail, mark, when(event.at, seconds=True))
