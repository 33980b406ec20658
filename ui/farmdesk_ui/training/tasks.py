"""How each task of a run is doing, and how much of the run it gets."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from farmdesk.service.training.api import Stretch
from farmdesk.service.views import RunView
from farmdesk_ui.theme import M, S
from farmdesk_ui.training.heat_map import HeatHeader, HeatMap, shade
from farmdesk_ui.training.legend import Legend
from farmdesk_ui.training.task_history import TaskRow, task_history
from farmdesk_ui.widgets.controls import Choice, Tick
from farmdesk_ui.widgets.curves import CurveFeed
from farmdesk_ui.widgets.layout import STRETCH, Card, column, row, scrolled
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.text import Line, count, percent

_MEASURES = {"success": "Shade by success", "share": "Shade by share"}
_ORDERS: dict[str, Callable[[TaskRow], Any]] = {
    "Hardest first": lambda task: (task.success is None, task.success or 0),
    "Most played first": lambda task: -(task.share or 0),
    "By name": lambda task: task.task_id,
}
_ABOUT = "Success is over some ten episodes, and share is the chance of being drawn. Click a cell for its episodes."


class TaskBoard(QWidget):
    picked = Signal(str, Stretch)

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[RunView, CurveFeed] | None = None
        self.heat = HeatMap()
        self.heat.picked.connect(lambda stretch: self._shown and self.picked.emit(self._shown[0].run, stretch))
        self._header, self._count = HeatHeader(self.heat), Line(tone="muted", size_px=12)
        self._search = QLineEdit(placeholderText="Find a task", clearButtonEnabled=True)
        self._measure, self._order = Choice(_MEASURES, "Shade by"), Choice(list(_ORDERS), "Order")
        self._fit, self._scale = Tick("Fit all"), Legend([], lambda place: shade(place / 2))
        for choice in (self._measure, self._order):
            choice.setFixedWidth(160)
        for signal in (self._search.textChanged, self._measure.activated, self._order.activated, self._fit.toggled):
            signal.connect(self._draw)
        self._search.setFixedWidth(200)
        self._scale.setFixedWidth(200)
        tools = row(self._search, self._order, self._measure, self._fit, STRETCH, self._count, gap=M)
        table = column(self._header, scrolled(column(self.heat)), gap=0)
        foot = row(about := Line(_ABOUT, "muted", 12), self._scale, grow=about)
        advice = "Each task's success and share show here from the first update on."
        self._body = OrEmpty(
            Card(tools, table, foot, gap=S, margin=M, grow=table), "grid", "Nothing by task yet", advice
        )
        self.setLayout(column(self._body))

    def show_run(self, run: RunView, feed: CurveFeed) -> None:
        self._shown = (run, feed)
        self._draw()

    def _draw(self) -> None:
        assert self._shown
        run, feed = self._shown
        history = task_history(feed.curves, run.summary, self._measure.key)
        shares = (value for task in history.rows for value in task.cells.values())
        top = max(shares, default=1) if self._measure.key == "share" else 1
        wanted = self._search.text().strip().casefold()
        rows = sorted(
            (task for task in history.rows if wanted in task.task_id.casefold()), key=_ORDERS[self._order.key]
        )
        self.heat.show_history(history._replace(rows=rows), top, fitted=self._fit.isChecked())
        self._header.update()
        self._scale.show_names([percent(top * part / 2) for part in range(3)])
        self._count.setText(f"{len(rows):,} of " * bool(wanted) + count(len(history.rows), "task"))
        self._body.show_content(bool(history.rows))
