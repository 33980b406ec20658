"""Telling an agent how its stored episodes were scored, which holds up no phone and loses nothing in a crash."""

import asyncio
from collections.abc import Awaitable, Callable

from farmdesk.episodes.agent import Learner, Scored
from farmdesk.records import Lesson, Outcome
from farmdesk.store.episodes import StoredEpisode
from farmdesk.uncut import uncut


class Learning:
    """A queue of episodes' numbers. One is heard at a time, so that each lesson builds on the last."""

    def __init__(
        self, learner: Learner, read: Callable[[int], Awaitable[Scored]], keep: Callable[[int, Lesson], Awaitable[None]]
    ) -> None:
        self.left = 0
        self._learner, self._read, self._keep = learner, read, keep
        self._waiting: asyncio.Queue[int | None] = asyncio.Queue()

    def offer(self, number: int, episode: StoredEpisode, outcome: Outcome) -> None:
        """It is passed over if it is unscored, is only a setup or a teardown, or was heard before."""
        if outcome is not Outcome.UNSCORED and episode.summary.phase == "task" and not episode.detail.lesson:
            self.left += 1
            self._waiting.put_nowait(number)

    def close(self) -> None:
        """No more will come, so `work` may end."""
        self._waiting.put_nowait(None)

    async def work(self) -> None:
        while (number := await self._waiting.get()) is not None:
            lesson = await self._learner.hear(await self._read(number))
            self.left -= 1
            await uncut(self._keep(number, lesson))
