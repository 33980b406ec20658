"""Telling an agent how its stored episodes were scored, which holds up no phone and loses nothing in a crash."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from farmdesk.episodes.agent import Learner, Scored
from farmdesk.errors import FarmDeskError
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
            lesson = await self._hear(number)
            self.left -= 1
            await uncut(self._keep(number, lesson))

    async def _hear(self, number: int) -> Lesson:
        """A fault of the workspace fails the run, which can be resumed. A bug would fail every resume too."""
        scored = await self._read(number)
        try:
            return await self._learner.hear(scored)
        except (FarmDeskError, OSError):
            raise
        except Exception as error:
            logging.getLogger(__name__).exception("Learning from episode %d broke off", number)
            return Lesson((f"Learning broke off ({type(error).__name__}); the run's log has the details",))
