"""The list that tasks, runs, episodes, steps and labels are all shown in."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import (
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QHelpEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from farmdesk_ui.theme import THEME, XS, S, font
from farmdesk_ui.theme.icons import paint_icon
from farmdesk_ui.widgets.text import tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_ICON_PX = 18


@dataclass(frozen=True, slots=True)
class Row:
    key: str
    title: str
    subtitle: str = ""
    mark: tuple[str, str] | None = None
    """An icon and its tone."""
    aside: str = ""


class RowList(QListView):
    picked = Signal(str)
    """The key of a row that the user moved to."""

    def __init__(self, name: str, row_height: int = 52) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.rows: list[Row] = []
        # Qt asks a model about every row as it lays them out, which stalls a long list if the model is in Python.
        self._model = QStringListModel(self)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self._choosing = False
        self.setModel(self._model)
        self.setItemDelegate(_RowPainter(self, row_height))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().selectionChanged.connect(self._on_selection)

    @property
    def selected(self) -> list[range]:
        """The places of the selected rows."""
        parts = self.selectionModel().selection()
        return [range(parts.at(at).top(), parts.at(at).bottom() + 1) for at in range(parts.count())]

    @property
    def key(self) -> str | None:
        """Of the selected row, if there is just one."""
        selected = self.selected
        return self.rows[selected[0][0]].key if sum(map(len, selected)) == 1 else None

    def show_rows(self, rows: Sequence[Row], chosen: str | None) -> None:
        is_same = [row.key for row in rows] == [row.key for row in self.rows]
        self.rows = list(rows)
        if is_same:
            self.viewport().update()
        else:
            self._model.setStringList([row.title for row in rows])
        self.choose(chosen)

    def choose(self, key: str | None) -> None:
        """Select a row without reporting it as picked."""
        if key != self.key:
            position = next((position for position, row in enumerate(self.rows) if row.key == key), -1)
            self._choosing = True
            select = QItemSelectionModel.SelectionFlag.ClearAndSelect
            self.selectionModel().setCurrentIndex(self._model.index(position), select)
            self._choosing = False

    def step(self, by: int) -> None:
        """Pick a later or an earlier row, if there is one."""
        if 0 <= (position := self.currentIndex().row() + by) < len(self.rows):
            self.setCurrentIndex(self._model.index(position))

    def keyboardSearch(self, search: str) -> None:
        """Letters are shortcuts here, and a slip of the finger must not move to another row."""

    def _on_selection(self) -> None:
        if not self._choosing and self.key is not None:
            self.picked.emit(self.key)


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: RowList, height: int) -> None:
        super().__init__(view)
        self._view, self._height = view, height

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._height)

    def helpEvent(self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index) -> bool:
        row = self._view.rows[index.row()] if index.isValid() else Row("", "")
        QToolTip.showText(event.globalPos(), tooltip(f"{row.title}\n{row.subtitle}".strip()), view, option.rect)
        return True

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._view.rows[index.row()]
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(THEME.colour("accent_wash" if selected else "sunken"))
            painter.drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), S, S)
        room = option.rect.adjusted(S, XS, -S, -XS)
        if row.mark:
            square = QRect(room.left(), room.center().y() - _ICON_PX // 2 + 1, _ICON_PX, _ICON_PX)
            paint_icon(painter, square, row.mark[0], THEME.colour(row.mark[1]))
            room.setLeft(square.right() + S)
        if row.subtitle:
            paint_line(painter, room.adjusted(0, room.height() // 2, 0, -XS), row.subtitle, font(12), "muted")
            room.adjust(0, XS, 0, -room.height() // 2)
        if row.aside:
            painter.setFont(font(12))
            painter.setPen(THEME.colour("muted"))
            painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, row.aside)
            room.setRight(room.right() - painter.fontMetrics().horizontalAdvance(row.aside) - S)
        paint_line(painter, room, row.title, font(13, medium=bool(row.subtitle)), "text")


def paint_line(
    painter: QPainter,
    room: QRect,
    text: str,
    face: QFont,
    tone: str,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    painter.setFont(face)
    painter.setPen(THEME.colour(tone))
    shown = painter.fontMetrics().elidedText(text, cut, room.width())
    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
