"""What the callers of one endpoint share across processes: its turns, its last answer, and its wish to be left alone.

A turn is a file lock, so it dies with its process. The two moments are the modification times of empty files.
"""

import asyncio
import hashlib
import os
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from time import time
from weakref import WeakValueDictionary

from filelock import FileLock, Timeout

from farmdesk.models.endpoint import Endpoint

POLL_S = 0.02
TRIED_A_POLL = 16
LONGEST_HOLD_S = 300
"""A server that wants longer is asked again then, so that one wild header cannot bar a model for days."""

# Only the first in a line polls the locks. The others of its event loop wait behind it, in order.
_lines: WeakValueDictionary[tuple[asyncio.AbstractEventLoop, Path], asyncio.Lock] = WeakValueDictionary()


class Turns:
    def __init__(self, leases: Path, endpoint: Endpoint) -> None:
        digest = hashlib.sha256(f"{endpoint.name} {endpoint.url}".encode()).hexdigest()[:24]
        self._folder = leases / "models" / digest
        self._count = endpoint.concurrency
        self._random = random.Random()

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        async with _lines.setdefault((asyncio.get_running_loop(), self._folder), asyncio.Lock()):
            while not (turn := self._free_turn()):
                # Uneven, so that no process is always the first to look.
                await asyncio.sleep(self._random.uniform(0, 2 * POLL_S))
        try:
            yield
        finally:
            turn.release()

    @asynccontextmanager
    async def unless_silent(self, patience_s: float) -> AsyncIterator[None]:
        """Raises `TimeoutError` once the server has answered nobody for that long since this was entered.

        So a queue waits as long as it takes behind a server that works, and fails as one behind one that does not.
        """
        loop = asyncio.get_running_loop()
        timer: asyncio.TimerHandle

        def look() -> None:
            nonlocal timer
            if (left_s := self._moment("answered") + patience_s - time()) > 0:
                timer = loop.call_later(min(left_s, patience_s), look)
            else:
                limit.reschedule(loop.time())

        async with asyncio.timeout(None) as limit:
            timer = loop.call_later(patience_s, look)
            try:
                yield
            finally:
                timer.cancel()

    def note_answer(self) -> None:
        self._mark("answered", time())

    def hold_back(self, seconds: float) -> None:
        if seconds > self.held_s():
            self._mark("held", time() + min(seconds, LONGEST_HOLD_S))

    def held_s(self) -> float:
        left_s = self._moment("held") - time()
        # More than any hold means that the clock was set back.
        return left_s if 0 < left_s <= LONGEST_HOLD_S + 1 else 0

    def _free_turn(self) -> FileLock | None:
        self._folder.mkdir(parents=True, exist_ok=True)
        for number in self._random.sample(range(self._count), min(self._count, TRIED_A_POLL)):
            with suppress(Timeout):
                turn = FileLock(self._folder / f"{number}.lock", thread_local=False, blocking=False)
                turn.acquire()
                return turn
        return None

    def _mark(self, name: str, moment: float) -> None:
        (self._folder / name).touch()
        os.utime(self._folder / name, (moment, moment))

    def _moment(self, name: str) -> float:
        try:
            return (self._folder / name).stat().st_mtime
        except FileNotFoundError:
            return 0
