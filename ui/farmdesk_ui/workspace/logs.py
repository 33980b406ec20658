"""The logs of this desk, of the service and of each run."""

import asyncio

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QWidget

from farmdesk.logs import MOST_BYTES, OLDER_KEPT, own_log, read_end
from farmdesk.service.upkeep.api import size_words
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import M, S
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.dialogs import save_file
from farmdesk_ui.widgets.layout import Card, column, row, split
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.text import Printout, when

_OWN = "/"
_SHOWN_BYTES = 100_000
_LOOK_EVERY_S = 3


class Logs(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._shown = desk, ("", "")
        self._refresher = Refresher(desk, self, self._load, every_s=_LOOK_EVERY_S)
        self.rows, self.text = RowList("Logs"), Printout("Log", "Nothing is logged here.")
        self.text.setLineWrapMode(Printout.LineWrapMode.NoWrap)
        self.rows.picked.connect(self._choose)
        self._search = QLineEdit(placeholderText="Only lines with…", clearButtonEnabled=True)
        self._search.textChanged.connect(lambda: self._refresher.request())
        save = Button(
            "Save", "tray-arrow-up", desk.action(self._save), look="quiet", tip="All that is kept of it", key="Ctrl+S"
        )
        reader = Card(row(self._search, save), self.text, gap=S, margin=M)
        self.setLayout(column(split(desk, "workspace/log_panes", (Card(self.rows, margin=S), 24), (reader, 76))))

    def _choose(self, name: str) -> None:
        self._desk.remember("workspace/log", name)
        self._refresher.request()

    async def _load(self) -> None:
        rows = [Row(_OWN, "This desk", "On this computer")] * bool(own_log())
        for log in await self._desk.api.list_logs():
            if log.name != "desk" or not own_log():
                title = log.name.removesuffix("/run").replace("/", " · ") if "/" in log.name else log.name.capitalize()
                rows.append(Row(log.name, title, f"{when(log.changed)} · {size_words(log.size)}"))
        wanted = self._desk.recall("workspace/log")
        self.rows.show_rows(rows, name := min((each.key for each in rows), key=lambda key: key != wanted, default=None))
        if name:
            lines, search = (await self._read(name, _SHOWN_BYTES)).splitlines(), self._search.text().casefold()
            self._show(name, "\n".join(line for line in lines if search in line.casefold()))

    async def _read(self, name: str, most_bytes: int) -> str:
        if name == _OWN and (log := own_log()):
            return await asyncio.to_thread(read_end, log, most_bytes)
        return await self._desk.api.read_log(name, most_bytes)

    def _show(self, name: str, text: str) -> None:
        """It follows the end, but not while somebody reads further up, or has selected a part."""
        bar = self.text.verticalScrollBar()
        is_being_read = bar.value() < bar.maximum() or self.text.textCursor().hasSelection()
        wanted = f"{name}\n{self._search.text()}"
        if (wanted, text) != self._shown and not (wanted == self._shown[0] and is_being_read):
            self._shown = (wanted, text)
            self.text.setPlainText(text)
            self.text.moveCursor(QTextCursor.MoveOperation.End)
            self.text.moveCursor(QTextCursor.MoveOperation.StartOfLine)
            bar.setValue(bar.maximum())

    async def _save(self) -> None:
        async def content() -> bytes:
            return (await self._read(name or "", (OLDER_KEPT + 1) * MOST_BYTES)).encode()

        if (name := self.rows.key) and (
            path := await save_file(self, "Save log", f"{name.strip('/') or 'desk'}.log", content)
        ):
            self._desk.succeeded.emit(f"Saved {path}")
