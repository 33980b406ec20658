"""A screen that turns the mouse and the keyboard into input for a phone."""

import unicodedata

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QInputMethodEvent, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from farmdesk.actions import SCROLLS, Action
from farmdesk_ui.widgets.inputs import Input, Key, Scroll, Touch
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
_ANDROID_KEYS: dict[int, str] = {
    Qt.Key.Key_Left: "DPAD_LEFT",
    Qt.Key.Key_Right: "DPAD_RIGHT",
    Qt.Key.Key_Up: "DPAD_UP",
    Qt.Key.Key_Down: "DPAD_DOWN",
    Qt.Key.Key_Tab: "TAB",
    Qt.Key.Key_Delete: "FORWARD_DEL",
    Qt.Key.Key_PageUp: "PAGE_UP",
    Qt.Key.Key_PageDown: "PAGE_DOWN",
    Qt.Key.Key_VolumeUp: "VOLUME_UP",
    Qt.Key.Key_VolumeDown: "VOLUME_DOWN",
}


class TouchScreen(ScreenView):
    acted = Signal(object)
    """An `Input`."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Phone screen")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.direct = False
        """Whether the finger, the wheel and Android's keys are passed on as they are. Else all becomes actions."""
        self._finger: tuple[int, int] | None = None
        self._pressed_at: QPointF | None = None
        self._moved = self._held = self._second = False
        self._tap: Action | None = None
        self._wheel = 0
        self._hold_timer = QTimer(self, singleShot=True, interval=HOLD_MS)
        self._hold_timer.timeout.connect(self._on_hold)
        self._tap_timer = QTimer(self, singleShot=True, interval=_SECOND_CLICK_MS)
        self._tap_timer.timeout.connect(self.flush_tap)

    def send(self, given: Input) -> None:
        self.flush_tap()
        self.acted.emit(given)

    def let_go(self) -> None:
        """End what the mouse began, before the input goes elsewhere."""
        self.flush_tap()
        finger, self._finger, self._pressed_at = self._finger, None, None
        if finger:
            self.acted.emit(Touch("up", *finger))

    def flush_tap(self) -> None:
        """Send the tap that is waiting for a second click, if there is one."""
        tap, self._tap = self._tap, None
        if tap:
            self.acted.emit(tap)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self.place.contains(event.position().toPoint()):
            return
        if self.direct:
            self._finger = self.on_phone(event.position())
            self.send(Touch("down", *self._finger))
        else:
            self._pressed_at = event.position()
            self._moved = self._held = self._second = False
            self._hold_timer.start()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self._pressed_at is not None and self._tap:
            self._tap, self._second = None, True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._finger and self._finger != (point := self.on_phone(event.position())):
            self._finger = point
            self.send(Touch("move", *point))
        elif self._pressed_at is not None:
            self._moved |= (event.position() - self._pressed_at).manhattanLength() > QApplication.startDragDistance()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.mouseMoveEvent(event)
        if self._finger:
            self.let_go()
        if self._pressed_at is None:
            return
        start, end = self.on_phone(self._pressed_at), self.on_phone(event.position())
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
        if self.direct:
            turn = event.angleDelta()
            self.send(Scroll(*self.on_phone(event.position()), -turn.x() / _WHEEL_NOTCH, -turn.y() / _WHEEL_NOTCH))
            return
        self._wheel += event.angleDelta().y()
        if abs(self._wheel) >= _WHEEL_NOTCH:
            self.send(SCROLLS["up" if self._wheel > 0 else "down"])
            self._wheel = 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._type(QApplication.clipboard().text())
        elif event.key() in _KEYS:
            self.send(_KEYS[event.key()])
        elif self.direct and event.key() in _ANDROID_KEYS:
            self.send(Key(_ANDROID_KEYS[event.key()]))
        elif not any(unicodedata.category(character) == "Cc" for character in event.text()):
            self._type(event.text())

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab is the phone's, and Shift+Tab is the way out."""
        return not (self.direct and forwards and self.hasFocus()) and super().focusNextPrevChild(forwards)

    def hideEvent(self, event: QHideEvent) -> None:
        self.let_go()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._type(event.commitString())

    def _type(self, text: str) -> None:
        if text:
            self.send(Action("type", text=text))

    def _on_hold(self) -> None:
        self._held = not self._moved
