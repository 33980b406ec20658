"""A phone's displays: their ids, sizes and rotation. A rotated one shows the same portrait content, turned."""

import re
from dataclasses import dataclass

from farmdesk.actions import SCALE
from farmdesk.sim import Simulator
from farmdesk.sim.shell.handset import handset_of
from farmdesk.sim.shell.settings import read_setting, write_setting

OVERRIDE_KEY = "global/display_size_forced"
AUTO_ROTATE_KEY = "system/accelerometer_rotation"

_ROTATION_KEY = "system/user_rotation"
_LEAST_SIDE = 200
_COVER_SIZE = (720, 748)
_PHYSICAL_IDS = (4619827259835644672, 4619827551948147201)

Size = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Display:
    id: int
    """The logical id, which `input`, `wm` and scrcpy take."""
    physical_size: Size
    upright_size: Size
    """With any override."""
    turns: int = 0
    has_apps: bool = False
    on: bool = False

    @property
    def physical_id(self) -> int:
        """The id that `screencap` takes."""
        return _PHYSICAL_IDS[self.id]

    @property
    def size(self) -> Size:
        """The pixels that touches, bounds and screenshots are in."""
        return turned(self.upright_size, self.turns)

    def to_content(self, x: float, y: float) -> tuple[float, float]:
        """From pixels to the simulator's points, held within the screen."""
        x, y = (min(max(value / side * SCALE, 0), SCALE) for value, side in zip((x, y), self.size, strict=True))
        for _ in range(self.turns):
            x, y = SCALE - y, x
        return x, y

    def bounds_in_pixels(self, bounds: tuple[int, int, int, int]) -> list[int]:
        left, top, right, bottom = bounds
        for _ in range(self.turns):
            left, top, right, bottom = top, SCALE - right, bottom, SCALE - left
        edges = (left, top, right, bottom)
        return [round(edge * side / SCALE) for edge, side in zip(edges, self.size * 2, strict=True)]


def turned(size: Size, turns: int) -> Size:
    return (size[1], size[0]) if turns % 2 else size


def displays_of(sim: Simulator) -> list[Display]:
    """In order of their ids. A display without the apps is black."""
    faults, main = handset_of(sim).faults, app_display(sim)
    if faults.black_default_display:
        return [Display(0, _COVER_SIZE, _COVER_SIZE), main]
    return [main, Display(1, _COVER_SIZE, _COVER_SIZE)] if faults.two_displays else [main]


def find_display(sim: Simulator, display_id: int | str) -> Display | None:
    return next((display for display in displays_of(sim) if str(display.id) == str(display_id)), None)


def app_display(sim: Simulator) -> Display:
    faults = handset_of(sim).faults
    display_id = int(faults.black_default_display)
    return Display(display_id, sim.size, _upright_size(sim), _turns(sim), has_apps=True, on=not faults.asleep)


def rotates_freely(sim: Simulator) -> bool:
    return read_setting(sim, AUTO_ROTATE_KEY) == "1"


def turn_to(sim: Simulator, turns: int) -> None:
    write_setting(sim, _ROTATION_KEY, str(turns))
    handset_of(sim).resting_turns = turns


def _turns(sim: Simulator) -> int:
    if rotates_freely(sim):
        return handset_of(sim).resting_turns
    chosen = read_setting(sim, _ROTATION_KEY)
    return int(chosen) if chosen in ("1", "2", "3") else 0


def _upright_size(sim: Simulator) -> Size:
    """Within the limits that Android sets."""
    if stored := re.fullmatch(r"(\d{1,9}),(\d{1,9})", read_setting(sim, OVERRIDE_KEY)):
        wanted = int(stored[1]), int(stored[2])
    elif override := handset_of(sim).faults.size_override:
        wanted = override
    else:
        return sim.size
    width, height = (min(max(wanted[axis], _LEAST_SIDE), 2 * sim.size[axis]) for axis in (0, 1))
    return width, height
