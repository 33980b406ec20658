"""An app's screens as pictures, in rows by their distance from its first, with the edges between them."""

from collections import defaultdict

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from farmdesk.service.simulator.api import ScreenNode
from farmdesk_ui.theme import THEME, XS, M, font
from farmdesk_ui.widgets.screen import paint_screen

_WIDTH, _HEIGHT, _CAPTION, _BETWEEN = 84, 187, 20, 40


class AppMapView(QWidget):
    """Only the edges by which screens are first reached are drawn, and all those of the chosen one."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("App map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.screens: dict[str, ScreenNode] = {}
        self.places: dict[str, QRect] = {}
        self.chosen = ""
        self._images: dict[str, QImage] = {}
        self._parents: dict[str, str] = {}
        THEME.changed.connect(self.update)

    def show_screens(self, screens: list[ScreenNode]) -> None:
        self.screens, smooth = {each.name: each for each in screens}, Qt.TransformationMode.SmoothTransformation
        width = round(_WIDTH * self.devicePixelRatio())
        self._images = {
            each.name: QImage.fromData(each.jpeg).scaledToWidth(width, smooth) for each in screens if each.jpeg
        }
        self._parents = {}
        for each in screens:
            for target in each.leads_to:
                if target in self.screens and self.screens[target].depth == each.depth + 1:
                    self._parents.setdefault(target, each.name)
        self._arrange()
        self.choose(self.chosen if self.chosen in self.screens else screens[0].name)

    def choose(self, name: str) -> None:
        self.chosen = name
        self.update()
        self.picked.emit(name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if name := next((name for name, place in self.places.items() if place.contains(point)), None):
            self.choose(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        if event.key() in steps and (names := list(self.places)):
            self.choose(names[(names.index(self.chosen) + steps[event.key()]) % len(names)])
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for target, source in self._parents.items():
                self._paint_edge(painter, source, target, "border")
            for target in self.screens[self.chosen].leads_to.keys() & self.places.keys() if self.chosen else ():
                self._paint_edge(painter, self.chosen, target, "accent")
            for name, place in self.places.items():
                paint_screen(
                    painter, place, self._images.get(name), None, "accent" if name == self.chosen else "border"
                )
                room = QRect(place.left() - XS, place.bottom() + 2, _WIDTH + 2 * XS, _CAPTION - 2)
                painter.setFont(font(11, medium=name == self.chosen))
                painter.setPen(THEME.colour("accent" if name == self.chosen else "muted"))
                words = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room.width())
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter, words)

    def _paint_edge(self, painter: QPainter, source: str, target: str, tone: str) -> None:
        start = QPointF(self.places[source].center().x(), self.places[source].bottom() + _CAPTION)
        end, bend = QPointF(self.places[target].center().x(), self.places[target].top() - 2), QPointF(0, _BETWEEN * 0.7)
        curve = QPainterPath(start)
        curve.cubicTo(start + bend, end - bend, end)
        painter.strokePath(curve, QPen(THEME.colour(tone), 1.5))

    def _arrange(self) -> None:
        levels = defaultdict(list)
        for name, screen in self.screens.items():
            levels[screen.depth].append(name)
        self.places, top, most = {}, M, max(1, self.width() // (_WIDTH + M))
        for depth in sorted(levels):
            order = list(self.places)
            names = sorted(
                levels[depth], key=lambda name: order.index(self._parents[name]) if name in self._parents else 0
            )
            for first in range(0, len(names), most):
                line = names[first : first + most]
                left = (self.width() - len(line) * (_WIDTH + M) + M) // 2
                self.places |= {
                    name: QRect(left + at * (_WIDTH + M), top, _WIDTH, _HEIGHT) for at, name in enumerate(line)
                }
                top += _HEIGHT + _CAPTION + _BETWEEN
        self.setMinimumHeight(max(0, top - _BETWEEN + M))
