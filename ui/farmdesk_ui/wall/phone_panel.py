"""The phone that is open beside the wall."""

from collections.abc import Callable

from farmdesk.service.views import PhoneView
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import XS, M, S
from farmdesk_ui.wall.tiles import short_name
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.dialogs import confirm
from farmdesk_ui.widgets.layout import Card, row
from farmdesk_ui.widgets.live_phone import LivePhone
from farmdesk_ui.widgets.status import Pill
from farmdesk_ui.widgets.text import Line, heading, hint, tooltip

_HOW_TO_DRIVE = "Click to tap, hold to press, drag or scroll to swipe. Keys go to the phone."


class PhonePanel(Card):
    def __init__(self, desk: Desk, close: Callable[[], None]) -> None:
        self._desk = desk
        self.phone: PhoneView | None = None
        self.live = LivePhone(desk)
        self._name, self._pill, self._task, self.note = heading(), Pill(), Line(), hint()
        self.live.instructed.connect(self._show_task)
        self._remove = Button(
            "", "trash-can-outline", desk.action(self._ask_to_remove), look="quiet", tip="Remove phone"
        )
        dismiss = Button("", "close", close, look="quiet", tip="Close phone", key="Ctrl+W")
        header = row(self._name, self._pill, self._remove, dismiss, gap=XS, grow=self._name)
        super().__init__(header, self._task, self.live, self.note, gap=S, margin=M, grow=self.live)
        self.setMinimumWidth(284)

    def show_phone(self, phone: PhoneView | None) -> None:
        self.phone = phone
        self.setVisible(phone is not None)
        self.live.watch(phone, drivable=phone is not None and not phone.holder and not phone.detail)
        if phone:
            self._name.setText(short_name(phone))
            self._name.setToolTip(tooltip(phone.name))
            self._pill.show_state(phone.state)
            self._remove.setVisible(not phone.holder)
            held = f"Watch only: run {phone.holder} holds this phone." if phone.holder else ""
            self.note.setText(phone.detail or held or _HOW_TO_DRIVE)

    def _show_task(self, instruction: str) -> None:
        self._task.say(instruction)
        self._task.setToolTip(tooltip(instruction))

    async def _ask_to_remove(self) -> None:
        assert self.phone
        phone = self.phone
        loss = "Its state is lost." if phone.kind == "sim" else "The phone itself is not changed."
        if await confirm(self, f"Remove {phone.id}?", f"It leaves the wall. {loss}", "Remove"):
            await self._desk.api.remove_phone(phone.id)
