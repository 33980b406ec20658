"""What takes up the disk."""

from typing import get_args

from PySide6.QtWidgets import QHeaderView, QWidget

from farmdesk.service.upkeep.api import DiskUse, Part, RunUse, size_words
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import XL, M, S
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import STRETCH, Card, column, row
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.table import Cell, FigureTable
from farmdesk_ui.widgets.text import NO_VALUE, Line, Stat, hint, when
from farmdesk_ui.workspace.cleaning import ask_to_clean_up

_COLUMNS = ("Run", "Kind", "State", "Started", "Total", *(part.capitalize() for part in get_args(Part)))
_WIDE = {_COLUMNS.index("Run"): 200, _COLUMNS.index("Started"): 130}
_LOOK_EVERY_S = 30


class Storage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.use: DiskUse | None = None
        self._refresher = Refresher(desk, self, self._load, every_s=_LOOK_EVERY_S)
        self._stats = {caption: Stat(caption) for caption in ("Workspace", "Runs", "The rest", "Free on its disk")}
        self._root, self._rest = Line(tone="muted", size_px=12), hint()
        self.table = FigureTable("Disk use by run")
        # Measuring every cell of hundreds of runs would take longer than all the rest.
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        clean = Button("Clean up", "broom", desk.action(self._clean_up), look="primary", key="Ctrl+K")
        head = Card(
            row(*self._stats.values(), STRETCH, clean, gap=2 * XL), column(self._root, self._rest, gap=0), gap=S
        )
        advice = "Each run's database, frames, checkpoints and logs are counted here."
        self._runs = OrEmpty(self.table, "harddisk", "No runs yet", advice)
        self.setLayout(column(head, body := Card(self._runs, margin=M), gap=M, grow=body))

    async def _load(self) -> None:
        if self.use is None:
            self._show(use := await self._desk.api.disk_use(quick=True))
            if use.complete:
                return
        self._show(await self._desk.api.disk_use())

    def _show(self, use: DiskUse) -> None:
        before, self.use = self.use, use
        rest = sum(use.rest.values())
        for stat, size in zip(self._stats.values(), (use.total, use.total - rest, rest), strict=False):
            stat.value.setText(size_words(size) if use.complete else "Counting…")
        self._stats["Free on its disk"].value.setText(f"{size_words(use.free)} of {size_words(use.capacity)}")
        self._root.setText(use.root)
        self._rest.setText("The rest: " + " · ".join(f"{what} {size_words(size)}" for what, size in use.rest.items()))
        if before is None or (before.runs, before.complete) != (use.runs, use.complete):
            self.table.show_cells(_COLUMNS, [_cells(run, use.complete) for run in use.runs])
            for place, width in _WIDE.items():
                self.table.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Interactive)
                self.table.setColumnWidth(place, width)
        self._runs.show_content(bool(use.runs))

    async def _clean_up(self) -> None:
        await ask_to_clean_up(self._desk, self, [run.run for run in self.use.runs] if self.use else [])
        self._refresher.request()


def _cells(run: RunUse, complete: bool) -> list[Cell]:
    cells = [
        Cell(run.run, run.run, tip=run.run),
        *(Cell(each, each, "muted") for each in (run.kind.capitalize(), run.state.capitalize())),
        Cell(when(run.created), run.created.timestamp(), "muted"),
    ]
    for part, size in [("total", run.total), *run.parts.items()]:
        words = "…" if part in ("total", "frames") and not complete else size_words(size) if size else NO_VALUE
        cells.append(Cell(words, size, "text" if part == "total" else "muted"))
    return cells
