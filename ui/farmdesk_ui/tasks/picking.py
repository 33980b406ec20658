"""Making a check by clicking an element of a phone's screen."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from farmdesk.errors import FarmDeskError
from farmdesk.tasks.demonstration import check_for
from farmdesk.tasks.parts import Check
from farmdesk.tasks.proposal import Proposal
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import XS
from farmdesk_ui.widgets.controls import Button, Choice
from farmdesk_ui.widgets.element_boxes import ElementBoxes
from farmdesk_ui.widgets.layout import row
from farmdesk_ui.widgets.live_phone import LivePhone

_SENSES = {"element": "Must show", "no_element": "Must not show"}


class Picker(QWidget):
    made = Signal(object)
    """A `Proposal`."""
    toggled = Signal()

    def __init__(self, desk: Desk, live: LivePhone) -> None:
        super().__init__()
        self._desk, self._live = desk, live
        self.key = ""
        """The list that the check is for, while the user is picking."""
        self.boxes = ElementBoxes(live.display)
        self.boxes.picked.connect(self._on_pick)
        self._sense = Choice(_SENSES, "The element")
        self.setLayout(row(self._sense, Button("Cancel", on=self.end, key="Esc"), gap=XS, grow=self._sense))
        self.hide()

    async def begin(self, phone_id: str, key: str) -> None:
        await self._live.settle()
        if not (elements := await self._desk.api.elements(phone_id)):
            raise FarmDeskError(f"{phone_id} lists no element on this screen; use a command or key text check instead")
        self.key = key
        self._sense.choose("no_element" if key == "clean" else "element")
        self.boxes.show_elements(elements, None)
        self.show()
        self.toggled.emit()
        self.boxes.cover()

    def end(self) -> None:
        self.key = ""
        self.boxes.hide()
        self.hide()
        self.toggled.emit()

    def _on_pick(self, place: str) -> None:
        check = Check.model_validate({self._sense.key: check_for(int(place), self.boxes.elements).element})
        caption = f"{self._sense.currentText()} {check.element or check.no_element}"
        proposal = Proposal(key="clean" if self.key == "clean" else "checks", value=check.to_json(), caption=caption)
        self.end()
        self.made.emit(proposal)
