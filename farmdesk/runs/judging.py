"""Judging a run's stored episodes, which holds up no phone and loses nothing in a crash."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from time import monotonic

from farmdesk.episodes.lifecycle import is_set_up_on_trust
from farmdesk.judges.evidence import Evidence
from farmdesk.judges.protocol import Judge
from farmdesk.judges.silence import Silence
from farmdesk.judges.verdicts import is_judgeable, judged
from farmdesk.records import Cause, Verdict
from farmdesk.runs.job import RunContext
from farmdesk.store.episodes import StoredEpisode
from farmdesk.store.run_store import RunStore
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.workspace_store import open_workspace

# Quicker faults may be the episodes' own, and hold nobody up.
_SLOW_FAULT_S = 2


def wants_judge(episode: StoredEpisode) -> bool:
    """Whether its outcome is a judge's to give."""
    is_fair = episode.summary.phase == "task" and not is_set_up_on_trust(episode.detail.lifecycle)
    return is_fair and episode.criteria.needs_judge and is_judgeable(episode)


async def flag_phone(context: RunContext, phone_id: str, verdict: Verdict) -> None:
    """If the judge saw a login wall on a real phone."""
    if verdict.cause is Cause.LOGIN_WALL and any(each.id == phone_id and each.kind == "adb" for each in context.phones):
        saved = SavedPhones(await asyncio.to_thread(open_workspace, context.workspace))
        await asyncio.to_thread(saved.flag, phone_id, verdict.reason)


class Judging:
    """A queue of episodes' numbers. Their evidence stays on disk until their turn."""

    def __init__(
        self,
        judge: Judge,
        read: Callable[[int], StoredEpisode],
        store: RunStore,
        keep: Callable[[StoredEpisode, Verdict], Awaitable[None]],
    ) -> None:
        self.left = 0
        self._judge, self._read, self._frames, self._keep = judge, read, store.frames, keep
        self._waiting: deque[int] = deque()
        self._added = asyncio.Event()
        self._closed = False
        self._silence = Silence(has_model=bool(judge.hosts))

    def add(self, numbers: Iterable[int]) -> None:
        before = len(self._waiting)
        self._waiting.extend(numbers)
        self.left += len(self._waiting) - before
        self._added.set()

    def close(self) -> None:
        """No more will come, so `work` may end."""
        self._closed = True
        self._added.set()

    async def work(self) -> None:
        async with asyncio.TaskGroup() as group:
            for _ in range(self._judge.concurrency):
                group.create_task(self._take_turns())

    async def _take_turns(self) -> None:
        while self._waiting or not self._closed:
            if self._waiting:
                await self._judge_one(self._waiting.popleft())
            else:
                self._added.clear()
                await self._added.wait()

    async def _judge_one(self, number: int) -> None:
        episode = await asyncio.to_thread(self._read, number)
        began = monotonic()
        judgement = await self._judge.judge(await asyncio.to_thread(Evidence.stored, episode, self._frames))
        given_up: list[int] = []
        # Or each in the backlog would wait out a timeout of its own.
        if self._silence.note(judgement, began) and self._silence.is_outage and self._silence.seconds > _SLOW_FAULT_S:
            given_up, self._waiting = list(self._waiting), deque()
        verdict = judged(episode.summary.ending, episode.detail.verdict, judgement)
        await self._settle(episode, verdict)
        for other in given_up:
            episode = await asyncio.to_thread(self._read, other)
            await self._settle(
                episode, replace(judged(episode.summary.ending, episode.detail.verdict, judgement), judgement=None)
            )

    async def _settle(self, episode: StoredEpisode, verdict: Verdict) -> None:
        self.left -= 1
        await self._keep(episode, verdict)
