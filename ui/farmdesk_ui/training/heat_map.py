"""A row for each task, with its figures beside it. Only the rows in view are painted."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from farmdesk.service.training.api import Stretch
from farmdesk_ui.theme import THEME, M, S, font
from farmdesk_ui.training.task_history import TaskHistory, TaskRow
from farmdesk_ui.widgets.rows import paint_line
from farmdesk_ui.widgets.text import percent, tooltip

ROW_PX, FIGURE_PX = 22, 68
FIGURES = ("Success", "Share", "Episodes", "Held out")
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def shade(strength: float) -> QColor:
    """Nought is still tinted, to differ from a task that was not played."""
    return THEME.colour("accent", round(30 + 225 * strength))


class HeatMap(QWidget):
    picked = Signal(Stretch)

    def __init__(self) -> None:
        super().__init__()
        self.history, self.top, self._is_fitted = TaskHistory([], []), 1.0, False

    def show_history(self, history: TaskHistory, top: float, *, fitted: bool) -> None:
        """`top` is the value of the strongest shade. A `fitted` map has all its rows in view, however thin."""
        self.history, self.top, self._is_fitted = history, top, fitted
        self.setMinimumHeight(len(history.rows) * (1 if fitted else ROW_PX))
        self.update()

    @property
    def has_words(self) -> bool:
        """Whether the rows are high enough for names and figures."""
        return self._row_px >= M

    @property
    def strip(self) -> QRect:
        """Where the cells are."""
        if not self.has_words:
            return self.rect()
        return self.rect().adjusted(min(240, self.width() // 4), 0, -len(FIGURES) * FIGURE_PX - S, 0)

    def cell_rect(self, row: int, column: int) -> QRect:
        strip, columns = self.strip, len(self.history.columns)
        left, right = (strip.left() + strip.width() * each // columns for each in (column, column + 1))
        top, bottom = (int(each * self._row_px) for each in (row, row + 1))
        return QRect(left, top, right - left - 1, bottom - top - (self._row_px > S))

    @property
    def _row_px(self) -> float:
        return min(ROW_PX, self.height() / max(len(self.history.rows), 1)) if self._is_fitted else ROW_PX

    def paintEvent(self, event: QPaintEvent) -> None:
        first, last = (int(y / self._row_px) for y in (event.rect().top(), event.rect().bottom()))
        with QPainter(self) as painter:
            for place, row in enumerate(self.history.rows[first : last + 1], first):
                for column, value in row.cells.items():
                    painter.fillRect(self.cell_rect(place, column), shade(min(1, value / self.top)))
                if self.has_words:
                    line = QRect(0, int(place * self._row_px), self.width(), int(self._row_px))
                    paint_line(
                        painter,
                        line.adjusted(0, 0, self.strip.left() - S - self.width(), 0),
                        row.task_id,
                        font(12),
                        "text",
                    )
                    paint_figures(painter, line, _figures(row))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        row, column = self._at(event.position().toPoint())
        if row and column in row.cells:
            began, ended = self.history.columns[column]
            self.picked.emit(Stretch(stage="training", first=began, last=ended - 1, task_id=row.task_id))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        row, column = self._at(event.pos())
        lines = [row.task_id, ", ".join(map(" ".join, zip(FIGURES, _figures(row), strict=True)))] if row else []
        if row and column in row.cells:
            lines.append(f"At update {self.history.columns[column][1]:,}: {percent(row.cells[column], 1)}")
        QToolTip.showText(event.globalPos(), tooltip("\n".join(lines)), self)
        return True

    def _at(self, point: QPoint) -> tuple[TaskRow | None, int]:
        place, strip, rows = int(point.y() // self._row_px), self.strip, self.history.rows
        column = (point.x() - strip.left()) * len(self.history.columns) // max(strip.width(), 1)
        return rows[place] if 0 <= place < len(rows) else None, column


class HeatHeader(QWidget):
    def __init__(self, heat: HeatMap) -> None:
        super().__init__()
        self._heat = heat
        self.setFixedHeight(ROW_PX)
        heat.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.update()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        line, strip = QRect(0, 0, self._heat.width(), ROW_PX), self._heat.strip
        with QPainter(self) as painter:
            paint_line(painter, line, "Task" * self._heat.has_words, font(12, medium=True), "muted")
            paint_figures(painter, line, FIGURES * self._heat.has_words)
            if columns := self._heat.history.columns:
                over_cells = QRect(strip.left(), 0, strip.width(), ROW_PX)
                painter.drawText(over_cells, Qt.AlignmentFlag.AlignVCenter, "Start")
                painter.drawText(over_cells, _RIGHT, f"Update {columns[-1][1]:,}")


def paint_figures(painter: QPainter, line: QRect, figures: tuple[str, ...]) -> None:
    for place, figure in enumerate(reversed(figures)):
        painter.drawText(line.adjusted(0, 0, -place * FIGURE_PX - S, 0), _RIGHT, figure)


def _figures(row: TaskRow) -> tuple[str, ...]:
    return percent(row.success), percent(row.share, 1), f"{row.episodes:,}", percent(row.held_out)
