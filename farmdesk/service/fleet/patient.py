"""One ADB phone in the monitor's care, and when it is next to be checked."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from farmdesk.errors import FarmDeskError
from farmdesk.phones import adb
from farmdesk.phones.scrcpy import ServerFile
from farmdesk.service.fleet.addresses import is_address
from farmdesk.service.fleet.condition import Condition
from farmdesk.store.saved_phones import adb_phone
from farmdesk.store.tables import SavedPhone

PROBE_EVERY_S = 3
"""For a phone in view. The others share `HIDDEN_PROBES_A_SECOND`."""
HIDDEN_PROBES_A_SECOND = 5
PROBATION_PROBE_S = 0.5
IN_VIEW_FOR_S = 5
ASK_AGAIN_S = 8
"""Each new connection asks anew on the phone for debugging to be allowed."""


@dataclass(slots=True)
class Patient:
    saved: SavedPhone
    """Made up for one that is not remembered."""
    condition: Condition
    rng: Random
    due: float = 0
    delays: Iterator[float] | None = None
    """Its back-off, while it fails."""
    owes_recovery: bool = False
    """Its link is new, so its after-connect command has yet to run."""
    boot: adb.Boot | None = None
    """As it was last heard."""
    _seen_at: float = -math.inf
    _opened: tuple[object, adb.AdbPhone] | None = None

    def phone(self, scrcpy: ServerFile | None) -> adb.AdbPhone:
        """The same one for as long as its settings stay."""
        saved = self.saved
        settings = (saved.attach_state, saved.identity, saved.display_id, login_of(saved), scrcpy)
        if self._opened is None or self._opened[0] != settings:
            self._opened = (settings, adb_phone(saved, scrcpy))
        return self._opened[1]

    def seen(self) -> None:
        self._seen_at = time.monotonic()
        if self.condition.answers:
            self.due = min(self.due, self._seen_at + PROBE_EVERY_S)

    def answered(self, vitals: adb.Vitals, fleet_size: int) -> None:
        now = time.monotonic()
        self.boot = vitals.boot
        self.condition.answered(vitals, now)
        if self.condition.state != "ready":
            rest_s: float = PROBATION_PROBE_S
        elif now - self._seen_at < IN_VIEW_FOR_S:
            rest_s = PROBE_EVERY_S
        else:
            rest_s = max(PROBE_EVERY_S, fleet_size / HIDDEN_PROBES_A_SECOND)
        self.delays, self.due = None, now + rest_s * self.rng.uniform(0.7, 1.3)

    def failed(self, fault: FarmDeskError, listed_as: str | None, *, awaits_adb: bool) -> None:
        """`awaits_adb` is whether adb will tell of its return, which is all that one on a cable can wait for."""
        now = time.monotonic()
        self.condition.failed(fault, listed_as, now)
        if self.condition.replaced:
            self.boot = None
        self.delays = self.delays or adb.backoff_delays(self.rng)
        if awaits_adb and not is_address(self.saved.id):
            self.due = math.inf
        else:
            self.due = now + (ASK_AGAIN_S if self.condition.state == "unauthorized" else next(self.delays))


def of_same_phone(saved: SavedPhone, vitals: adb.Vitals) -> adb.Vitals:
    if saved.identity is not None and saved.identity != vitals.identity:
        raise adb.Replaced(saved.id, saved.identity, vitals.identity)
    return vitals


def login_of(saved: SavedPhone) -> tuple[str, ...]:
    return saved.on_connect, saved.secret_env, saved.secret_entry
