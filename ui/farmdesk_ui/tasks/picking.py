"""Making a check by clicking an element of a phone's screen."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from farmdesk.errors import FarmDeskError
from farmdesk.screen import Element
from farmdesk.tasks.demonstration import check_for
from farmdesk.tasks.model import Task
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
    """A list of `Proposal`."""
    toggled = Signal()

    def __init__(self, desk: Desk, live: LivePhone) -> None:
        super().__init__()
        self._desk, self._live = desk, live
        self.key = ""
        """The list that the check is for, while the user is picking."""
        self._needs_anchor = False
        self._general: dict[str, str] = {}
        """Each text of the screen, as the task would have it."""
        self.boxes = ElementBoxes(live.display)
        self.boxes.picked.connect(self._on_pick)
        self._sense = Choice(_SENSES, "The element")
        self.setLayout(row(self._sense, Button("Cancel", on=self.end, key="Esc"), gap=XS, grow=self._sense))
        self.hide()

    async def begin(self, phone_id: str, task: Task, seed: int, key: str) -> None:
        await self._live.settle()
        if not (elements := await self._desk.api.elements(phone_id)):
            raise FarmDeskError(f"{phone_id} lists no element on this screen; use a command or key text check instead")
        texts = list({text for each in elements for text in (each.text, each.detail)})
        self._general = dict(zip(texts, await self._desk.api.generalise(task, seed, texts), strict=True))
        self.key = key
        self._needs_anchor = key == "clean" and not any(check.element or check.key_text for check in task.clean)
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
        sense, elements = self._sense.key, self.boxes.elements
        proposals = [self._proposal(sense, int(place))]
        if sense == "no_element" and self._needs_anchor and (anchor := _landmark(elements, int(place))) is not None:
            proposals.insert(0, self._proposal("element", anchor))
        self.end()
        self.made.emit(proposals)

    def _proposal(self, sense: str, place: int) -> Proposal:
        seen = check_for(place, self.boxes.elements).element
        assert seen
        selector = seen.model_copy(
            update={key: self._general[text] for key in ("text", "detail") if (text := getattr(seen, key))}
        )
        return Proposal(
            key="clean" if self.key == "clean" else "checks",
            value=Check.model_validate({sense: selector}).to_json(),
            caption=f"{_SENSES[sense].lower()} {selector}",
        )


def _landmark(elements: list[Element], picked: int) -> int | None:
    """Tells this screen from the others, which lack the picked element too. Text with digits tends to change."""
    steady = (
        place
        for place, each in enumerate(elements)
        if each.text not in ("", elements[picked].text) and not any(map(str.isdigit, each.text))
    )
    return min(steady, key=lambda place: elements[place].clickable, default=None)
