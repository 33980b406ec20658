"""A screen that turns the mouse and the keyboard into actions."""

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from farmdesk.actions import SCALE, SCROLLS, Action
from farmdesk_ui.widgets.screen import ScreenView

HOLD_MS = 500
# A tap waits this long for a second click. The system's own interval would make every tap feel slow.
_SECOND_CLICK_MS = 220
_WHEEL_NOTCH = 120
_KEYS: dict[int, Action] = {
    Qt.Key.Key_Backspace: Action("type", text="\b"),
    Qt.Key.Key_Return: Action("enter"),
    Qt.Key.Key_Enter: Action("enter"),
    Qt.Key.Key_Escape: Action("back"),
    Qt.Key.Key_Home: Action("home"),
    Qt.Key.Key_End: Action("recent"),
}


class TouchScreen(ScreenView):
    acted = Signal(Action)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Phone screen")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._pressed_at: QPointF | None = None
        self._moved = self._held = self._second = False
        self._tap: Action | None = None
        self._wheel = 0
        self._hold_timer = QTimer(self, singleShot=True, interval=HOLD_MS)
        self._hold_timer.timeout.connect(self._on_hold)
        self._tap_timer = QTimer(self, singleShot=True, interval=_SECOND_CLICK_MS)
        self._tap_timer.timeout.connect(self.flush_tap)

    def send(self, action: Action) -> None:
        self.flush_tap()
        self.acted.emit(action)

    def flush_tap(self) -> None:
        """Send the tap that is waiting for a second click, if there is one."""
        tap, self._tap = self._tap, None
        if tap:
            self.acted.emit(tap)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.place.contains(event.position().toPoint()):
            self._pressed_at = event.position()
            self._moved = self._held = self._second = False
            self._hold_timer.start()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self._pressed_at is not None and self._tap:
            self._tap, self._second = None, True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            self._moved |= (event.position() - self._pressed_at).manhattanLength() > QApplication.startDragDistance()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        self.mouseMoveEvent(event)
        start, end = self._on_phone(self._pressed_at), self._on_phone(event.position())
        self._pressed_at = None
        self._hold_timer.stop()
        if self._moved:
            self.send(Action("drag" if self._held else "swipe", *start, *end))
        elif self._held or self._second:
            self.send(Action("long_press" if self._held else "double_tap", *start))
        else:
            self.flush_tap()
            self._tap = Action("tap", *start)
            self._tap_timer.start()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel += event.angleDelta().y()
        if abs(self._wheel) >= _WHEEL_NOTCH:
            self.send(SCROLLS["up" if self._wheel > 0 else "down"])
            self._wheel = 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._type(QApplication.clipboard().text())
        elif event.key() in _KEYS:
            self.send(_KEYS[event.key()])
        elif event.text().isprintable():
            self._type(event.text())

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._type(event.commitString())

    def _type(self, text: str) -> None:
        if text:
            self.send(Action("type", text=text))

    def _on_hold(self) -> None:
        self._held = not self._moved

    def _on_phone(self, point: QPointF) -> tuple[int, int]:
        place = self.place
        across, down = (point.x() - place.x()) / place.width(), (point.y() - place.y()) / place.height()
        return round(min(max(across, 0), 1) * SCALE), round(min(max(down, 0), 1) * SCALE)
