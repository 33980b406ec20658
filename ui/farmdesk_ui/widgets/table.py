"""A table of figures. A click on a column's name sorts by it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QRect, QSize, QSortFilterProxyModel, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from farmdesk_ui.theme import THEME, font
from farmdesk_ui.widgets.rows import ROOT, Index
from farmdesk_ui.widgets.text import tooltip

_ROW_PX, _TWO_LINES_PX, _GAP_PX = 28, 44, 12
_BENEATH = Qt.ItemDataRole.UserRole + 1
Role = Qt.ItemDataRole


class Cell(NamedTuple):
    words: str
    order: float | str
    tone: str = "text"
    tip: str = ""
    beneath: str = ""


class FigureTable(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName(name)
        self._cells = _Cells(self)
        ordered = QSortFilterProxyModel(self, sortRole=Role.UserRole)
        ordered.setSourceModel(self._cells)
        self.setModel(ordered)
        self.setItemDelegate(_TwoLines(self))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_PX)
        names = self.horizontalHeader()
        names.setStyleSheet("QHeaderView::section { background: transparent; border: none; padding: 4px; }")
        names.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.setSortingEnabled(True)
        self.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
        names.setSortIndicatorShown(False)
        self.setMinimumHeight(5 * _ROW_PX)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

    def show_cells(self, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
        self._cells.beginResetModel()
        self._cells.columns, self._cells.rows = columns, rows
        self._cells.endResetModel()
        has_two = any(cell.beneath for row in rows for cell in row)
        self.verticalHeader().setDefaultSectionSize(_TWO_LINES_PX if has_two else _ROW_PX)


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        beneath = QFontMetrics(font(11)).horizontalAdvance(index.data(_BENEATH))
        return QSize(max(super().sizeHint(option, index).width(), beneath) + _GAP_PX, _ROW_PX)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        room, upper = option.rect, QStyleOptionViewItem(option)
        upper.rect = QRect(room.left(), room.top(), room.width(), _ROW_PX)
        super().paint(painter, upper, index)
        painter.setFont(font(11))
        painter.setPen(THEME.colour("muted"))
        painter.drawText(room.adjusted(0, _ROW_PX - 5, -3, 0), Qt.AlignmentFlag.AlignRight, index.data(_BENEATH))


class _Cells(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: Sequence[str] = []
        self.rows: Sequence[Sequence[Cell]] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        answers: dict[int, Any] = {
            Role.DisplayRole: self.columns[section],
            Role.FontRole: font(12, medium=True),
            Role.TextAlignmentRole: self._side(section),
        }
        return answers.get(role)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        cell = self.rows[index.row()][index.column()]
        match role:
            case Role.DisplayRole:
                return cell.words
            case Role.ForegroundRole:
                return THEME.colour(cell.tone)
            case Role.UserRole:
                return cell.order if isinstance(cell.order, str) else float(cell.order)
            case Role.ToolTipRole:
                return tooltip(cell.tip)
            case Role.TextAlignmentRole:
                return self._side(index.column())
        return cell.beneath if role == _BENEATH else None

    def _side(self, column: int) -> Qt.AlignmentFlag:
        is_words = not self.rows or isinstance(self.rows[0][column].order, str)
        return Qt.AlignmentFlag.AlignVCenter | (Qt.AlignmentFlag.AlignLeft if is_words else Qt.AlignmentFlag.AlignRight)
