import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputMethodEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from farmdesk.actions import SCROLLS, Action
from farmdesk_ui.theme import LIGHT, THEME
from farmdesk_ui.widgets.inputs import Key, Scroll, Touch, merged
from farmdesk_ui.widgets.touch_screen import HOLD_MS, TouchScreen
from tests.ui.driver import LEFT, on_screen


@pytest.fixture
def screen(qtbot):
    THEME.apply(LIGHT)
    screen = TouchScreen()
    qtbot.addWidget(screen)
    # Wider than the phone, so that points must be measured from its edge. The phone is 450 by 1000 pixels.
    screen.resize(708, 1008)
    screen.sent = []
    screen.acted.connect(screen.sent.append)
    return screen


def test_a_click_is_a_tap_in_the_phones_own_points(screen, qtbot):
    QTest.mouseClick(screen, LEFT, pos=on_screen(screen, 200, 750))
    qtbot.waitUntil(lambda: screen.sent == [Action("tap", 200, 750)])


def test_a_click_beside_the_phone_does_nothing(screen):
    QTest.mouseClick(screen, LEFT, pos=QPoint(20, 500))
    screen.flush_tap()
    assert screen.sent == []


def test_a_double_click_is_one_double_tap(screen):
    point = on_screen(screen, 200, 750)
    QTest.mouseClick(screen, LEFT, pos=point)
    QTest.mouseDClick(screen, LEFT, pos=point)
    QTest.mouseRelease(screen, LEFT, pos=point)
    screen.flush_tap()
    assert screen.sent == [Action("double_tap", 200, 750)]


@pytest.mark.parametrize(
    ("held", "end", "action"),
    [
        (True, (200, 750), Action("long_press", 200, 750)),
        (True, (600, 100), Action("drag", 200, 750, 600, 100)),
        (False, (600, 100), Action("swipe", 200, 750, 600, 100)),
        (False, (1200, 100), Action("swipe", 200, 750, 1000, 100)),
    ],
)
def test_holding_and_moving_choose_the_gesture(screen, qtbot, held, end, action):
    QTest.mousePress(screen, LEFT, pos=on_screen(screen, 200, 750))
    if held:
        qtbot.wait(HOLD_MS * 2)
    QTest.mouseRelease(screen, LEFT, pos=on_screen(screen, *end))
    assert screen.sent == [action]


def test_small_turns_of_a_wheel_add_up_to_one_scroll(screen):
    for _ in range(5):
        turn = (QPoint(), QPoint(0, -30), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(screen, QWheelEvent(QPointF(), QPointF(), *turn, Qt.ScrollPhase.NoScrollPhase, False))
    assert screen.sent == [SCROLLS["down"]]


def test_keys_follow_the_tap_that_came_before_them(screen):
    QTest.mouseClick(screen, LEFT, pos=on_screen(screen, 200, 750))
    QTest.keyClicks(screen, "a")
    for key in (Qt.Key.Key_Shift, Qt.Key.Key_Backspace, Qt.Key.Key_Return, Qt.Key.Key_Escape):
        QTest.keyClick(screen, key)
    typed = [Action("type", text="a"), Action("type", text="\b")]
    assert screen.sent == [Action("tap", 200, 750), *typed, Action("enter"), Action("back")]


def test_a_direct_screen_passes_on_the_finger_android_keys_and_an_input_methods_text(screen):
    screen.direct = True
    QTest.mousePress(screen, LEFT, pos=on_screen(screen, 200, 750))
    QTest.mouseRelease(screen, LEFT, pos=on_screen(screen, 1200, 100))
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Delete):
        QTest.keyClick(screen, key)
    composed = QInputMethodEvent()
    composed.setCommitString("你好")
    QApplication.sendEvent(screen, composed)
    finger = [Touch("down", 200, 750), Touch("move", 1000, 100), Touch("up", 1000, 100)]
    assert screen.sent == [*finger, Key("DPAD_LEFT"), Key("FORWARD_DEL"), Action("type", text="你好")]


def test_a_finger_is_lifted_before_input_goes_to_another_phone(screen):
    screen.direct = True
    QTest.mousePress(screen, LEFT, pos=on_screen(screen, 200, 750))
    screen.let_go()
    QTest.mouseRelease(screen, LEFT, pos=on_screen(screen, 600, 100))
    assert screen.sent == [Touch("down", 200, 750), Touch("up", 200, 750)]


@pytest.mark.parametrize(
    ("waiting", "newer", "both"),
    [
        (Touch("move", 1, 1), Touch("move", 2, 2), Touch("move", 2, 2)),
        (Touch("down", 1, 1), Touch("move", 2, 2), None),
        (Touch("move", 1, 1), Touch("up", 2, 2), None),
        (Scroll(1, 1, 0, 1), Scroll(2, 2, 1, 0.5), Scroll(2, 2, 1, 1.5)),
        (Action("type", text="a"), Action("type", text="b"), Action("type", text="ab")),
        (Action("type", text="a"), Action("type", text="\b"), None),
        (Action("back"), Action("back"), None),
        (Key("TAB"), Key("TAB"), None),
    ],
)
def test_waiting_input_is_merged_only_where_nothing_is_lost(waiting, newer, both):
    assert merged(waiting, newer) == both
