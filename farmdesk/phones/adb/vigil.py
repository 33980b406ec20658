"""Keeping a screen from timing out while an agent thinks, without changing a setting that a task may check."""

import asyncio
import math
import time
from contextlib import suppress

from farmdesk.errors import PhoneFault
from farmdesk.phones.adb.inputs import inject, key_command
from farmdesk.phones.adb.link import deadline

NUDGE_AFTER_S = 8.0
"""The shortest timeout that Settings offers is 15 s, and the screen dims before its end."""
GIVE_UP_AFTER_S = 600.0
"""Without input for so long, its run is paused or has no work for it."""

# Android counts only a key that it passes on to apps as user activity, and it keeps WAKEUP to itself.
_NUDGE = key_command(0, "UNKNOWN")


class Vigil:
    def __init__(self, serial: str) -> None:
        self._serial = serial
        self._begun_at = self._input_at = -math.inf
        self._wanted = False
        self._task: asyncio.Task[None] | None = None

    def begin(self) -> None:
        self._wanted, self._begun_at = True, time.monotonic()
        self._resume()

    def note_input(self) -> None:
        if self._wanted:
            self._resume()
            self._input_at = time.monotonic()

    async def end(self) -> None:
        task, self._task, self._wanted = self._task, None, False
        if task:
            task.cancel()
            await asyncio.wait([task])

    def _resume(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep())

    async def _keep(self) -> None:
        # Nothing tells how much of its timeout is left, so the first nudge does not wait.
        nudged_at = -math.inf
        while (now := time.monotonic()) - max(self._begun_at, self._input_at) < GIVE_UP_AFTER_S:
            if (rest_s := max(nudged_at, self._input_at) + NUDGE_AFTER_S - now) > 0:
                await asyncio.sleep(rest_s)
                continue
            nudged_at = now
            # The episode's own calls report a phone that is in trouble.
            with suppress(PhoneFault):
                async with deadline(self._serial, "keeping its screen on"):
                    await inject(self._serial, _NUDGE)
