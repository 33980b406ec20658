"""Each task's four rates and two gains."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView

from farmdesk.service.transfer.api import TaskResult, TaskTransfer
from farmdesk_ui.widgets.table import Cell, FigureTable
from farmdesk_ui.widgets.text import NO_VALUE, percent

_COLUMNS = {
    "task": "Task",
    "base_sim": "Base, sim",
    "trained_sim": "Trained, sim",
    "gain_sim": "Gain, sim",
    "base_real": "Base, real",
    "trained_real": "Trained, real",
    "gain_real": "Gain, real",
}
_TASK_PX = 260


class ByTask(FigureTable):
    def __init__(self) -> None:
        super().__init__("By task")
        self.show_tasks([])
        names = self.horizontalHeader()
        names.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        names.setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        names.resizeSection(0, _TASK_PX)
        self.sortByColumn(0, Qt.SortOrder.AscendingOrder)

    def show_tasks(self, tasks: list[TaskTransfer]) -> None:
        self.show_cells(list(_COLUMNS.values()), [[_cell(getattr(task, key)) for key in _COLUMNS] for task in tasks])


def _cell(value: str | float | TaskResult | None) -> Cell:
    match value:
        case str():
            return Cell(value, value, tip=value)
        case TaskResult(success_rate=rate):
            counts = f"{value.scored:,} scored, {value.unscored:,} unscored"
            return Cell("Unscored", -2, "warn", counts) if rate is None else Cell(percent(rate), rate, tip=counts)
        case None:
            return Cell(NO_VALUE, -2, "faint")
    if not (points := round(value * 100)):
        return Cell("0", value, "muted", "In points")
    return Cell(f"{points:+}", value, "good" if points > 0 else "bad", "In points")
