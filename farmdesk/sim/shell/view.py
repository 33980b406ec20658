"""What a display shows at one moment, for screenshots and video alike."""

import threading
import time
from dataclasses import dataclass
from functools import cache
from weakref import WeakKeyDictionary

from PIL import Image, ImageChops

from farmdesk.screen import Element, Picture, Screen
from farmdesk.sim import Simulator
from farmdesk.sim.layout import WIDTH, Box, Node, Text
from farmdesk.sim.paint import Drawing
from farmdesk.sim.paths import State
from farmdesk.sim.shell.displays import Display, Size, turned
from farmdesk.sim.shell.handset import handset_of

PAINTING = threading.Semaphore(2)
"""Held while painting and encoding. More threads would only starve the quick requests of every device."""

_ANIMATION_FPS = 60
_SLIDE_PIXELS = 7

_SCREENS: WeakKeyDictionary[Simulator, tuple[State, Screen]] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class View:
    """Equal views give equal pixels."""

    picture: Picture | None
    """None for black."""
    turns: int = 0
    frames_to_go: int = 0
    """Of the animation that slides it in."""

    def image(self, size: Size) -> Image.Image:
        if self.picture is None:
            return Image.new("RGB", size)
        upright = turned(size, self.turns)
        image = self.picture.image(upright[0]).resize(upright, Image.Resampling.BILINEAR)
        if self.frames_to_go:
            image = ImageChops.offset(image, 1 + self.frames_to_go * _SLIDE_PIXELS % (image.width - 1), 0)
        return image.rotate(90 * self.turns, expand=True)


def view_of(sim: Simulator, display: Display) -> View:
    handset = handset_of(sim)
    if not display.on or (handset.faults.secure_window and not handset.keyguard_shown):
        return View(None)
    left_s = max(handset.changed_at + handset.faults.animation_s - time.monotonic(), 0)
    return View(screen_of(sim).picture, display.turns, round(left_s * _ANIMATION_FPS))


def screen_of(sim: Simulator) -> Screen:
    """The simulator's screen or the lock screen. It may be read while another thread changes the simulator."""
    handset = handset_of(sim)
    if handset.keyguard_shown:
        return _lock_screen("Enter your PIN" if handset.faults.pin_locked else "Swipe up to open", sim.size)
    known = _SCREENS.get(sim)
    if known is None or known[0] is not sim.snapshot():
        twin = sim.fork()
        known = _SCREENS[sim] = twin.snapshot(), twin.screen()
    return known[1]


@cache
def _lock_screen(hint: str, size: Size) -> Screen:
    height = WIDTH * size[1] / size[0]
    root = Node(WIDTH, height, (Box(0, 0, WIDTH, height, "#1f2a44"), Text(32, height / 2, hint, 24, "#ffffff")))
    element = Element(hint, "text", (80, 480, 920, 520), "keyguard_indication_text")
    return Screen((element,), "com.android.systemui", Drawing(root, dark=True, size=size))
