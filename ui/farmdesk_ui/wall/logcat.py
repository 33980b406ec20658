"""A phone's log, followed while it shows."""

from collections import deque

from PySide6.QtWidgets import QLineEdit, QWidget

from farmdesk.errors import FarmDeskError
from farmdesk.service.views import PhoneView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import XS
from farmdesk_ui.widgets.controls import Button, Tick
from farmdesk_ui.widgets.layout import column, row
from farmdesk_ui.widgets.text import Printout, heading, problem

_MOST_LINES = 5000
_REST_S = 0.7


class Logcat(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._phone_id, self._cursor = desk, "", ""
        self._lines: deque[str] = deque(maxlen=_MOST_LINES)
        self.text, self._error = Printout("Log", "No lines to show"), problem()
        self.text.setMaximumBlockCount(_MOST_LINES)
        self._filter = QLineEdit(placeholderText="Filter lines", clearButtonEnabled=True)
        self._filter.textChanged.connect(self._show_all)
        self._follow = Tick("Follow", ticked=True)
        title, clear = heading("Logcat"), Button("", "broom", self._clear, look="quiet", tip="Clear")
        self.setLayout(
            column(row(title, self._follow, clear, gap=XS, grow=title), self._filter, self._error, self.text)
        )
        Refresher(desk, self, self._load, every_s=_REST_S)

    def show_phone(self, phone: PhoneView) -> None:
        if phone.id != self._phone_id:
            self._phone_id, self._cursor = phone.id, ""
            self._follow.setChecked(True)
            self._clear()

    def _clear(self) -> None:
        self._lines.clear()
        self.text.clear()

    def _show_all(self) -> None:
        self.text.clear()
        self._append(list(self._lines))

    def _append(self, lines: list[str]) -> None:
        wanted = self._filter.text().casefold()
        if kept := [line for line in lines if wanted in line.casefold()]:
            self.text.appendPlainText("\n".join(kept))

    async def _load(self) -> None:
        if not self._follow.isChecked():
            return
        phone_id = self._phone_id
        try:
            chunk = await self._desk.api.logcat(phone_id, self._cursor)
        except FarmDeskError as error:
            self._error.say(str(error))
            return
        self._error.say("")
        if phone_id == self._phone_id:
            self._cursor = chunk.cursor
            self._lines.extend(chunk.lines)
            self._append(chunk.lines)
