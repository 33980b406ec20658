"""Each task's four rates and two gains. A click on a column's name sorts by it."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QSortFilterProxyModel, Qt
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView

from farmdesk.service.transfer.api import TaskResult, TaskTransfer
from farmdesk_ui.theme import THEME, font
from farmdesk_ui.widgets.rows import ROOT, Index
from farmdesk_ui.widgets.text import NO_VALUE, percent, tooltip

_COLUMNS = {
    "task": "Task",
    "base_sim": "Base, sim",
    "trained_sim": "Trained, sim",
    "gain_sim": "Gain, sim",
    "base_real": "Base, real",
    "trained_real": "Trained, real",
    "gain_real": "Gain, real",
}
_KEYS = tuple(_COLUMNS)
_ROW_PX, _TASK_PX = 28, 260
Role = Qt.ItemDataRole


class ByTask(QTableView):
    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName("By task")
        self._rows = _Rows(self)
        ordered = QSortFilterProxyModel(self, sortRole=Role.UserRole)
        ordered.setSourceModel(self._rows)
        self.setModel(ordered)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_PX)
        names = self.horizontalHeader()
        names.setStyleSheet("QHeaderView::section { background: transparent; border: none; padding: 4px; }")
        names.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        names.setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        names.resizeSection(0, _TASK_PX)
        self.setSortingEnabled(True)
        self.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        names.setSortIndicatorShown(False)
        self.setMinimumHeight(5 * _ROW_PX)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

    def show_tasks(self, tasks: list[TaskTransfer]) -> None:
        self._rows.beginResetModel()
        self._rows.tasks = tasks
        self._rows.endResetModel()


class _Rows(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.tasks: list[TaskTransfer] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.tasks)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_KEYS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        answers: dict[int, Any] = {
            Role.DisplayRole: _COLUMNS[_KEYS[section]],
            Role.FontRole: font(12, medium=True),
            Role.TextAlignmentRole: _side(section),
        }
        return answers.get(role)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        words, tone, order, tip = _cell(getattr(self.tasks[index.row()], _KEYS[index.column()]))
        answers: dict[int, Any] = {
            Role.DisplayRole: words,
            Role.ForegroundRole: THEME.colour(tone),
            Role.UserRole: order,
            Role.ToolTipRole: tooltip(tip),
            Role.TextAlignmentRole: _side(index.column()),
        }
        return answers.get(role)


def _cell(value: str | float | TaskResult | None) -> tuple[str, str, str | float, str]:
    """Its words, its tone, what it is sorted by, and its tooltip."""
    match value:
        case str():
            return value, "text", value, value
        case TaskResult(success_rate=rate):
            counts = f"{value.scored:,} scored, {value.unscored:,} unscored"
            return ("Unscored", "warn", -2.0, counts) if rate is None else (percent(rate), "text", rate, counts)
        case None:
            return NO_VALUE, "faint", -2.0, ""
    if not (points := round(value * 100)):
        return "0", "muted", value, "In points"
    return f"{points:+}", "good" if points > 0 else "bad", value, "In points"


def _side(place: int) -> Qt.AlignmentFlag:
    return Qt.AlignmentFlag.AlignVCenter | (Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft)
