"""Long work that a desk may follow and cancel, by a name that it has made up."""

import asyncio
import uuid
from collections.abc import Awaitable, Callable
from functools import lru_cache, partial
from typing import TypeVar

from farmdesk.errors import FarmDeskError
from farmdesk.service.views import CANCELLED, JobProgress

REMEMBERED = 256

Work = Callable[[str], Awaitable[str | None]]
Report = Callable[[str, int, int], None]
"""Is told the stage, and how many of how many are done. Safe to call from any thread."""
Result = TypeVar("Result")


class Jobs:
    def __init__(self) -> None:
        # Made by whichever comes first, since a cancellation may overtake its work.
        self._cancelled = lru_cache(REMEMBERED)(lambda job: asyncio.Event())
        self._progress: dict[str, JobProgress] = {}

    def cancel(self, job: str) -> None:
        self._cancelled(job).set()

    def progress(self, job: str) -> JobProgress:
        return self._progress.get(job, JobProgress())

    async def run(self, job: str, work: Callable[[Report], Awaitable[Result]]) -> Result:
        """Once the job is cancelled, `Report` raises as well, which ends work that is on a thread."""
        job = job or uuid.uuid4().hex
        cancelled, stopped = self._cancelled(job), "Cancelled. What was finished until then is kept"

        def report(stage: str, done: int, total: int) -> None:
            if cancelled.is_set():
                raise FarmDeskError(stopped)
            self._progress[job] = JobProgress(stage=stage, done=done, total=total)

        try:
            return await _until(cancelled, partial(work, report), stopped)
        finally:
            cancelled.set()
            self._progress.pop(job, None)

    def cancellable(self, job: str, work: Work) -> Work:
        """On each phone where it has not ended when the job is cancelled, it fails with `CANCELLED`."""
        cancelled = self._cancelled(job)
        return (lambda phone_id: _until(cancelled, partial(work, phone_id), CANCELLED)) if job else work


async def _until(cancelled: asyncio.Event, work: Callable[[], Awaitable[Result]], message: str) -> Result:
    if cancelled.is_set():
        raise FarmDeskError(message)
    working, waiting = asyncio.ensure_future(work()), asyncio.create_task(cancelled.wait())
    try:
        await asyncio.wait([working, waiting], return_when=asyncio.FIRST_COMPLETED)
    finally:
        working.cancel()
        waiting.cancel()
        await asyncio.wait([working, waiting])
    if working.cancelled():
        raise FarmDeskError(message)
    return working.result()
