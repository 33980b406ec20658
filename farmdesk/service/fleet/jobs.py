"""Work on several phones that a desk may cancel, by a name that it has made up."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import lru_cache

from farmdesk.errors import FarmDeskError
from farmdesk.service.views import CANCELLED

REMEMBERED = 256

Work = Callable[[str], Awaitable[str | None]]


class Jobs:
    def __init__(self) -> None:
        # Made by whichever comes first, since a cancellation may overtake its work.
        self._cancelled = lru_cache(REMEMBERED)(lambda job: asyncio.Event())

    def cancel(self, job: str) -> None:
        self._cancelled(job).set()

    def cancellable(self, job: str, work: Work) -> Work:
        """On each phone where it has not ended when the job is cancelled, it fails with `CANCELLED`."""
        cancelled = self._cancelled(job)

        async def until_cancelled(phone_id: str) -> str | None:
            if cancelled.is_set():
                raise FarmDeskError(CANCELLED)
            working, waiting = asyncio.ensure_future(work(phone_id)), asyncio.create_task(cancelled.wait())
            try:
                await asyncio.wait([working, waiting], return_when=asyncio.FIRST_COMPLETED)
            finally:
                working.cancel()
                waiting.cancel()
                await asyncio.wait([working, waiting])
            if working.cancelled():
                raise FarmDeskError(CANCELLED)
            return working.result()

        return until_cancelled if job else work
