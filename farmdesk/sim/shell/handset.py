"""What a phone has beside the simulator's state. A restore or a fork leaves it alone, as it does the files."""

import threading
import time
import uuid
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from farmdesk.sim import Simulator
from farmdesk.sim.shell.faults import Faults

_LOG_ENTRIES = 2000


class LogEntry(NamedTuple):
    time_s: float
    level: str
    tag: str
    text: str


class Finger(NamedTuple):
    pointer: int
    start: tuple[float, float]
    down_at: float
    turns: int
    """The rotation in which it came down."""


@dataclass(slots=True)
class Handset:
    own_serial: str
    faults: Faults = field(default_factory=Faults)
    clipboard: str | None = None
    finger: Finger | None = None
    """The one that is on the screen now."""
    resting_turns: int = 0
    """The rotation while auto-rotate is on: it lies flat, so it stays as it was last turned."""
    added_packages: set[str] = field(default_factory=set)
    entries: deque[LogEntry] = field(default_factory=lambda: deque(maxlen=_LOG_ENTRIES))
    boots: int = 0
    boot_id: str = ""
    booted_at: float = 0
    changed_at: float = float("-inf")
    lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def serial(self) -> str:
        return self.faults.serial_number or self.own_serial

    @property
    def keyguard_shown(self) -> bool:
        return self.faults.locked or self.faults.pin_locked

    def log(self, level: str, tag: str, text: str) -> None:
        self.entries.append(LogEntry(time.time(), level, tag, text))

    def boot(self, lasting_s: float) -> None:
        self.boots += 1
        self.boot_id = str(uuid.uuid4())
        self.booted_at = time.monotonic() + lasting_s
        self.clipboard = self.finger = None
        self.entries.clear()
        self.log("I", "SystemServer", "Entered the Android system server!")
        self.log("W", "BatteryService", "No charger is connected")
        self.log("I", "ActivityManager", "System now ready")


_HANDSETS: WeakKeyDictionary[Simulator, Handset] = WeakKeyDictionary()


def handset_of(sim: Simulator) -> Handset:
    if sim not in _HANDSETS:
        handset = Handset(f"FDSIM{sim.snapshot()['os']['seed']:06d}")
        handset.boot(0)
        _HANDSETS.setdefault(sim, handset)
    return _HANDSETS[sim]


@contextmanager
def changing(sim: Simulator) -> Iterator[None]:
    """Whatever may change the state takes its turn here."""
    handset = handset_of(sim)
    with handset.lock:
        before = sim.snapshot()
        yield
        if sim.snapshot() is not before:
            handset.changed_at = time.monotonic()
