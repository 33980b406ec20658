"""A phone's elements, as a list and as boxes on its screen."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from farmdesk.errors import FarmDeskError
from farmdesk.screen import Element
from farmdesk.service.views import PhoneView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import XS
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.element_boxes import ElementBoxes
from farmdesk_ui.widgets.layout import column, row
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.screen import ScreenView
from farmdesk_ui.widgets.text import Printout, count, heading, hint, problem


class Inspector(QWidget):
    def __init__(self, desk: Desk, display: ScreenView) -> None:
        super().__init__()
        self._desk, self._phone_id = desk, ""
        self.boxes = ElementBoxes(display)
        self.boxes.picked.connect(self._pick)
        self.rows = RowList("Elements", row_height=28)
        self.rows.picked.connect(self._pick)
        self.facts = Printout("Element", "Point at the screen and click, or pick a row.")
        self.facts.setFixedHeight(124)
        self._note, self._error = hint(), problem()
        self._refresher = Refresher(desk, self, self._load)
        title = heading("Elements")
        again = Button("Read again", "refresh", self._refresher.request, look="quiet", key="F5")
        self.setLayout(
            column(column(row(title, again, grow=title), self._note, gap=XS), self._error, self.rows, self.facts)
        )

    def show_phone(self, phone: PhoneView) -> None:
        if phone.id != self._phone_id:
            self._phone_id = phone.id
            self._refresher.request()

    def showEvent(self, event: QShowEvent) -> None:
        self.boxes.cover()

    def hideEvent(self, event: QHideEvent) -> None:
        self.boxes.hide()

    async def _load(self) -> None:
        self._show([])
        self._note.setText("Reading the screen…")
        self._error.say("")
        try:
            self._show(await self._desk.api.elements(self._phone_id))
        except FarmDeskError as error:
            self._error.say(str(error))
        self._note.setText(
            f"{count(len(self.rows.rows), 'element')}. While this shows, a click picks and does not tap."
        )

    def _show(self, elements: list[Element]) -> None:
        self.boxes.show_elements(elements, None)
        rows = [
            Row(str(at), each.text or each.detail or each.id or "(no text)", aside=each.role)
            for at, each in enumerate(elements)
        ]
        self.rows.show_rows(rows, None)
        self.facts.clear()

    def _pick(self, key: str) -> None:
        element = self.boxes.elements[int(key)]
        self.rows.choose(key)
        self.boxes.show_elements(self.boxes.elements, element)
        facts = element.to_json() | {"centre": list(element.centre)}
        self.facts.setPlainText(
            "\n".join(f"{name:10}{value}" for name, value in facts.items() if value not in ("", None))
        )
