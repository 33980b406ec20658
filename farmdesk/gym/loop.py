"""An event loop for blocking callers."""

import asyncio
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

Result = TypeVar("Result")


class Loop:
    """On a thread of its own: a real phone is kept awake between calls, and the caller may have a loop running."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="farmdesk-gym", daemon=True)
        self._thread.start()
        self._turn = asyncio.Lock()

    def run(self, work: Coroutine[Any, Any, Result]) -> Result:
        """Work whose caller was interrupted, as by Ctrl-C, goes on to its end before the next begins."""

        async def in_turn() -> Result:
            async with self._turn:
                return await work

        return asyncio.run_coroutine_threadsafe(in_turn(), self._loop).result()

    def close(self) -> None:
        self.run(self._loop.shutdown_asyncgens())
        self.run(self._loop.shutdown_default_executor())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
