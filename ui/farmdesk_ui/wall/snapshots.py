"""Forking a simulator, and keeping its state to come back to."""

from itertools import count

from PySide6.QtWidgets import QLineEdit, QWidget

from farmdesk.service.views import PhoneView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import XS
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.dialogs import confirm
from farmdesk_ui.widgets.layout import STRETCH, column, holder, row
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.text import heading, when


class Snapshots(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._phone_id = desk, ""
        self._refresher = Refresher(desk, self, self._load, "snapshots")
        self.name, take = QLineEdit(), desk.action(self._take)
        self.name.setAccessibleName("Snapshot's name")
        self.name.returnPressed.connect(take)
        self.rows = RowList("Snapshots")
        self._restore = Button("Restore here", "backup-restore", desk.action(self._restore_here))
        anew = Button("On a new phone", "plus", desk.action(self._restore_anew))
        delete = Button("", "trash-can-outline", desk.action(self._delete), look="quiet", tip="Delete snapshot")
        kept = holder(column(self.rows, row(self._restore, anew, STRETCH, delete, gap=XS), grow=self.rows))
        self._kept = OrEmpty(
            kept, "camera-outline", "No snapshots yet", "Take one, and come back to it on any simulator."
        )
        title = heading("Snapshots")
        fork = Button("Fork", "source-fork", desk.action(self._fork), tip="Add a copy of this phone to the wall")
        taking = row(self.name, Button("Take snapshot", "camera-outline", take), gap=XS, grow=self.name)
        self.setLayout(column(row(title, fork, grow=title), taking, self._kept, grow=self._kept))

    def show_phone(self, phone: PhoneView) -> None:
        self._phone_id = phone.id
        self._restore.setEnabled(not phone.holder)

    async def _load(self) -> None:
        kept = await self._desk.api.list_snapshots()
        names = [each.name for each in kept]
        rows = [Row(each.name, each.name, f"{each.phone_id} · {when(each.taken)}") for each in kept]
        self.rows.show_rows(rows, self.rows.key if self.rows.key in names else next(iter(names), None))
        self._kept.show_content(bool(kept))
        self.name.setPlaceholderText(next(name for n in count(len(kept) + 1) if (name := f"Snapshot {n}") not in names))

    async def _take(self) -> None:
        await self._desk.api.take_snapshot(self._phone_id, self.name.text().strip() or self.name.placeholderText())
        self.name.clear()
        self.rows.choose(None)
        await self._load()

    async def _fork(self) -> None:
        self._desk.succeeded.emit(f"{await self._desk.api.fork_phone(self._phone_id)} is a fork of {self._phone_id}")

    async def _restore_here(self) -> None:
        name, phone_id = self.rows.key, self._phone_id
        if name and await confirm(self, f"Restore {name}?", f"What is on {phone_id} now will be lost.", "Restore"):
            await self._desk.api.restore_snapshot(name, phone_id)

    async def _restore_anew(self) -> None:
        if name := self.rows.key:
            self._desk.open_phone(await self._desk.api.restore_snapshot(name))

    async def _delete(self) -> None:
        if (name := self.rows.key) and await confirm(self, f"Delete {name}?", "It cannot be brought back.", "Delete"):
            await self._desk.api.delete_snapshot(name)
            await self._load()
