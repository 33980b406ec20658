"""Fingers and wheels, in a display's pixels, as the simulator's actions."""

import math
import time

from farmdesk.actions import SCALE, Action
from farmdesk.sim import Simulator
from farmdesk.sim.layout import WIDTH
from farmdesk.sim.shell.displays import Display
from farmdesk.sim.shell.handset import Finger, handset_of
from farmdesk.sim.shell.keys import deliver

DOWN, UP, MOVE, CANCEL = range(4)

_TOUCH_SLOP_DP = 8
_LONG_PRESS_S = 0.4
_NOTCH_DP = 64

Point = tuple[float, float]


def move_finger(sim: Simulator, display: Display, point: Point, phase: int, pointer: int) -> None:
    """The gesture happens when the finger lifts, unless the screen has turned beneath it."""
    handset = handset_of(sim)
    finger = handset.finger
    if phase == DOWN:
        handset.finger = Finger(pointer, point, time.monotonic(), display.turns)
    elif phase in (UP, CANCEL) and finger and finger.pointer == pointer:
        handset.finger = None
        if phase == UP and finger.turns == display.turns:
            stroke(sim, display, finger.start, point, time.monotonic() - finger.down_at)


def stroke(sim: Simulator, display: Display, start: Point, end: Point, lasting_s: float) -> None:
    moved = math.dist(start, end) > _TOUCH_SLOP_DP * display.upright_size[0] / WIDTH
    gesture(sim, display, "swipe" if moved else "long_press" if lasting_s >= _LONG_PRESS_S else "tap", start, end)


def gesture(sim: Simulator, display: Display, kind: str, start: Point, end: Point) -> None:
    """A finger that comes down outside the screen touches nothing."""
    if display.has_apps and 0 <= start[0] <= display.size[0] and 0 <= start[1] <= display.size[1]:
        deliver(sim, Action(kind, *display.to_content(*start), *display.to_content(*end)))


def turn_wheel(sim: Simulator, display: Display, point: Point, notches_up: float) -> None:
    """It moves only a list that lies under the pointer."""
    x, y = display.to_content(*point)
    lists = (element.bounds for element in sim.elements() if element.role == "list")
    if display.has_apps and any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in lists):
        distance = notches_up * _NOTCH_DP / (WIDTH * sim.size[1] / sim.size[0]) * SCALE
        deliver(sim, Action("swipe", x, y, x, min(max(y + distance, 0), SCALE)))
