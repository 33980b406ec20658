"""A box around each element of a phone's screen, to pick one by."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from farmdesk.actions import SCALE
from farmdesk.screen import Element
from farmdesk_ui.widgets.screen import MARK, MARK_FILL, ScreenView


class ElementBoxes(QWidget):
    """Lies over the screen and takes the mouse. It is the screen's sibling, so it works on a watch-only phone too."""

    picked = Signal(str)
    """The place of an element among them."""

    def __init__(self, display: ScreenView) -> None:
        super().__init__(display.parentWidget())
        self._display = display
        self.elements: list[Element] = []
        self._chosen: Element | None = None
        self._pointed_at: Element | None = None
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.hide()
        display.installEventFilter(self)

    def cover(self) -> None:
        self.setGeometry(self._display.geometry())
        self.show()

    def show_elements(self, elements: list[Element], chosen: Element | None) -> None:
        self.elements, self._chosen = elements, chosen
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._display.geometry())
        return False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, y = self._display.on_phone(event.position())

        def area(element: Element) -> int:
            left, top, right, bottom = element.bounds
            return (right - left) * (bottom - top) if left <= x <= right and top <= y <= bottom else 0

        self._pointed_at = min(filter(area, self.elements), key=area, default=None)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self._pointed_at:
            self.picked.emit(str(self.elements.index(self._pointed_at)))

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed_at = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        place = self._display.place
        across, down = place.width() / SCALE, place.height() / SCALE
        with QPainter(self) as painter:
            for element in self.elements:
                left, top, right, bottom = element.bounds
                box = QRectF(left * across, top * down, (right - left) * across, (bottom - top) * down)
                chosen, pointed_at = element is self._chosen, element is self._pointed_at
                painter.setPen(QPen(MARK, 2 if chosen or pointed_at else 1))
                painter.setBrush(MARK_FILL if chosen else Qt.BrushStyle.NoBrush)
                painter.drawRect(box.translated(place.topLeft()))
