"""A simulator's state, one level at a time, to read and to change."""

import json
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.service.simulator.api import StateEntry, StateLevel
from farmdesk.service.views import PhoneView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import XS
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.dialogs import confirm
from farmdesk_ui.widgets.layout import column, holder, row
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.text import Line, heading, hint, problem

_LONGEST_VALUE = 2**20


class StateBrowser(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._phone_id, self._is_free = desk, "", False
        self._path: list[str] = []
        self._level = StateLevel(entries=[], is_records=False)
        self._in_records = False
        self._refresher = Refresher(desk, self, self._load, every_s=1)
        self.rows = RowList("State", row_height=44)
        self.rows.picked.connect(self._pick)
        self._where, self._note, self._error = Line(tone="muted"), hint(), problem()
        self._up = Button("", "arrow-up", lambda: self._go(self._path[:-1]), look="quiet", tip="Up", key="Alt+Up")
        self._add = Button("Add record", "plus", desk.action(self._add_record), look="quiet")
        self._remove = Button("Remove record", "trash-can-outline", desk.action(self._remove_record), look="quiet")
        self.value, change = QLineEdit(maxLength=_LONGEST_VALUE), desk.action(self._set_value)
        self.value.setAccessibleName("Value")
        self.value.returnPressed.connect(change)
        self._editor = holder(row(self.value, Button("Set", on=change), gap=XS, grow=self.value))
        self._editor.hide()
        title = heading("State")
        place = row(self._up, self._where, gap=XS, grow=self._where)
        head = row(title, self._add, self._remove, gap=XS, grow=title)
        self.setLayout(column(head, place, self.rows, self._editor, self._error, self._note, gap=XS, grow=self.rows))

    def show_phone(self, phone: PhoneView) -> None:
        self._is_free = not phone.holder
        if phone.id != self._phone_id:
            self._phone_id = phone.id
            self._go([])

    @property
    def _entry(self) -> StateEntry | None:
        return next((entry for entry in self._level.entries if entry.key == self.rows.key), None)

    @property
    def _is_editable(self) -> bool:
        return self._is_free and self._path[:1] in (["apps"], ["os"])

    def _go(self, path: list[str]) -> None:
        self._in_records = len(path) > len(self._path) and self._level.is_records
        self._path = path
        self.rows.choose(None)
        self._editor.hide()
        self._error.say("")
        self._refresher.request()

    async def _load(self) -> None:
        path = self._path
        try:
            level = await self._desk.api.state_at(self._phone_id, ".".join(path))
        except FarmDeskError as error:
            # What was open may have been deleted on the phone.
            self._go(path[:-1]) if path else self._error.say(str(error))
            return
        if path is self._path:
            self._level = level
            rows = [Row(each.key, each.key, each.preview or " ", aside="›" * each.opens) for each in level.entries]
            self.rows.show_rows(rows, self.rows.key)
            self._where.setText(".".join(path) or "The whole state")
            self._up.setEnabled(bool(path))
            self._add.setVisible(self._is_editable and level.is_records)
            self._remove.setVisible(self._is_editable and self._in_records)
            why = (
                "All phones share the world, so it cannot be changed."
                if self._is_free
                else "It is held, so it can only be read."
            )
            self._note.setText(
                "Pick a value to change it." if self._is_editable or (self._is_free and not path) else why
            )

    def _pick(self, key: str) -> None:
        if (entry := self._entry) and entry.opens:
            self._go([*self._path, key])
        elif entry:
            self.value.setText(
                entry.value if isinstance(entry.value, str) else json.dumps(entry.value, ensure_ascii=False)
            )
            self._editor.setVisible(self._is_editable)
            self._error.say("")

    async def _set_value(self) -> None:
        if entry := self._entry:
            try:
                value = self.value.text() if isinstance(entry.value, str) else _parsed(self.value.text(), entry)
                await self._change([*self._path, entry.key], value)
            except FarmDeskError as error:
                self._error.say(str(error))

    async def _add_record(self) -> None:
        await self._change([*self._path, "+"], {})
        self._go([*self._path, (await self._desk.api.state_at(self._phone_id, ".".join(self._path))).entries[-1].key])

    async def _remove_record(self) -> None:
        if await confirm(self, f"Remove {self._path[-1]}?", "It leaves this phone's state for good.", "Remove"):
            await self._change(self._path, None)
            self._go(self._path[:-1])

    async def _change(self, path: list[str], value: Any) -> None:
        await self._desk.api.set_state(self._phone_id, {".".join(path): value})
        self._error.say("")
        self._refresher.request()


def _parsed(text: str, entry: StateEntry) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise BadInput(f"{entry.key} takes a value like {entry.preview}") from None
