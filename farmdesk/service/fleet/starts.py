"""Few starts at a time, so that a farm which comes back all at once does not swamp adb and the network."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

LONGEST_ROUND_S = 1.5


class Starts:
    """A start that hangs gives up its place after `patience_s` and goes on, so dead phones never starve live ones.

    In a large crowd it does so sooner, for everybody to have a turn within about `LONGEST_ROUND_S`.
    """

    def __init__(self, at_once: int, patience_s: float) -> None:
        self._at_once, self._patience_s = at_once, patience_s
        self._places = asyncio.Semaphore(at_once)
        self._crowd = 0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        self._crowd += 1
        try:
            await self._places.acquire()
            patience_s = min(self._patience_s, LONGEST_ROUND_S * self._at_once / self._crowd)
            timer = asyncio.get_running_loop().call_later(patience_s, lambda: leave())

            def leave() -> None:
                if not timer.cancelled():
                    timer.cancel()
                    self._places.release()

            try:
                yield
            finally:
                leave()
        finally:
            self._crowd -= 1
