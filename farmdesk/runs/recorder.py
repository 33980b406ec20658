"""Writes a run's episodes, points and status in batches, on threads, so that its loop never waits for the disk."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from typing import Self

from farmdesk.own_thread import OwnThread
from farmdesk.records import Lesson, Trajectory, Verdict
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.status import Status
from farmdesk.store.episodes import StoredEpisode, stored_form
from farmdesk.store.run_store import Plotted, RunStore
from farmdesk.store.thinning import Thinning, labelled_in
from farmdesk.uncut import uncut

BATCH_EVERY_S = 0.25
MAX_UNWRITTEN = 2000
ENCODERS = min(os.cpu_count() or 1, 8)
# A pause waits for these, and each holds its screenshots in memory.
MAX_ENCODING = 2 * ENCODERS


class Recorder:
    """Both queues are bounded, and whoever finds one full waits. `write_often` raises if a write fails."""

    def __init__(self, folder: RunFolder, store: RunStore, status: Status) -> None:
        self._folder, self._store, self._status = folder, store, status
        self._written_status = status.model_copy(deep=True)
        manifest = folder.manifest()
        budget_bytes = round(1e6 * manifest.settings.get("database_budget_mb", 0))
        labelled = partial(labelled_in, folder.workspace, manifest.id)
        self._thinning = Thinning(folder.path, budget_bytes, labelled) if budget_bytes else None
        self._episodes: list[StoredEpisode] = []
        self._points: list[Plotted] = []
        self._encoding: set[asyncio.Future[StoredEpisode]] = set()
        self._room_to_encode = asyncio.Semaphore(MAX_ENCODING)
        self._encoders = ThreadPoolExecutor(ENCODERS, "encoder")
        self._writer = OwnThread("writer")
        # A thread of its own, so that acknowledging a pause does not queue behind the database.
        self._status_writer = OwnThread("status")
        self._writing = asyncio.Lock()
        self.on_stored: Callable[[int, StoredEpisode], None] | None = None
        """Is told each episode's number once it is on disk."""
        self._failure: BaseException | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._encoders.shutdown(cancel_futures=True)
        self._writer.shutdown()
        self._status_writer.shutdown()

    async def record(self, trajectory: Trajectory, *, keep: bool, stage: str, update: int | None) -> None:
        if len(self._episodes) >= MAX_UNWRITTEN:
            await self.write()
        if not keep:
            self._episodes.append(stored_form(trajectory, None, stage, update))
            return
        await self._room_to_encode.acquire()
        loop = asyncio.get_running_loop()
        encoding = loop.run_in_executor(self._encoders, stored_form, trajectory, self._store.frames, stage, update)
        self._encoding.add(encoding)
        encoding.add_done_callback(self._encoded)

    async def revise(self, episode: StoredEpisode, verdict: Verdict) -> None:
        """On disk when it returns."""
        revision = {episode.summary.number: verdict}
        await self._writer.run(self._store.revise, revision)
        self._status.outcomes[episode.summary.outcome.value] -= 1
        self._status.outcomes[verdict.outcome.value] += 1

    async def keep_lesson(self, number: int, lesson: Lesson) -> None:
        await self._writer.run(self._store.keep_lesson, number, lesson)

    def plot(self, points: list[Plotted]) -> None:
        self._points += points

    async def rewind(self, update: int) -> None:
        await self.write()
        await self._writer.run(self._store.rewind, update)

    async def prune_frames(self, budget_bytes: int) -> None:
        """No episode is encoded meanwhile, as it might count on a frame that is about to go."""
        if await self._writer.run(self._store.frames.size) <= budget_bytes:
            return
        async with AsyncExitStack() as room:
            for _ in range(MAX_ENCODING):
                await room.enter_async_context(self._room_to_encode)
            await self.write()
            await uncut(self._writer.run(self._store.prune_frames, budget_bytes))

    async def flush(self) -> None:
        if self._encoding:
            await asyncio.wait(self._encoding)
        await self.write()

    async def write(self) -> None:
        """Write what is ready. A batch is never dropped because its caller was cancelled."""
        await asyncio.shield(self._write_batch())
        if self._failure:
            raise self._failure

    async def write_status(self) -> None:
        self._written_status = status = self._status.model_copy(deep=True)
        await self._status_writer.run(self._folder.write_status, status)

    async def write_often(self) -> None:
        while True:
            await asyncio.sleep(BATCH_EVERY_S)
            await self.write()

    def _encoded(self, encoding: asyncio.Future[StoredEpisode]) -> None:
        self._encoding.discard(encoding)
        self._room_to_encode.release()
        if encoding.cancelled():
            return
        if error := encoding.exception():
            self._failure = error
        else:
            self._episodes.append(encoding.result())

    async def _write_batch(self) -> None:
        async with self._writing:
            episodes, self._episodes = self._episodes, []
            points, self._points = self._points, []
            try:
                if episodes or points:
                    numbers = await self._writer.run(self._store.append, episodes, points)
                    for number, episode in zip(numbers, episodes, strict=True):
                        if self.on_stored:
                            self.on_stored(number, episode)
                    summaries = (episode.summary for episode in episodes)
                    self._status.outcomes.update(each.outcome.value for each in summaries if each.phase == "task")
                    await self._thin(len(points))
                if self._status != self._written_status:
                    await self.write_status()
            except Exception as error:
                self._failure = error

    async def _thin(self, points: int) -> None:
        if self._thinning and (thinned := await self._writer.run(self._thinning.after_writing, points)):
            self._status.summary["thinned"] = thinned
