"""What each colour of a plot stands for."""

from collections.abc import Callable

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from farmdesk_ui.theme import THEME, L, M, font
from farmdesk_ui.widgets.rows import paint_line


class Legend(QWidget):
    def __init__(self, names: list[str], colour: Callable[[int], QColor] = THEME.series) -> None:
        super().__init__()
        self.names, self._colour = names, colour
        self.setFont(font(12))
        self.setMinimumHeight(L)

    def show_names(self, names: list[str]) -> None:
        self.names = names
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        right = self.width()
        with QPainter(self) as painter:
            for position, name in reversed(list(enumerate(self.names))):
                width = min(self.fontMetrics().horizontalAdvance(name) + 2, self.width() // len(self.names) - 2 * L)
                paint_line(painter, QRect(right - width, 0, width, self.height()), name, self.font(), "muted")
                painter.fillRect(right - width - L, self.height() // 2 - 1, M, 3, self._colour(position))
                right -= width + 2 * L
