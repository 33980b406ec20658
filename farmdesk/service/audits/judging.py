"""Putting a label set's episodes before a judge."""

import asyncio
import random
from collections.abc import Iterator
from time import monotonic

from farmdesk.errors import FarmDeskError
from farmdesk.judges.evidence import Evidence
from farmdesk.judges.protocol import Judge
from farmdesk.judges.silence import MOST_IN_A_ROW, Silence
from farmdesk.judges.verdicts import as_sole_judge, is_judgeable
from farmdesk.records import Outcome
from farmdesk.service.audits.api import Applied, JudgingPlan
from farmdesk.service.jobs import Report
from farmdesk.store.database import Database
from farmdesk.store.item_verdicts import ItemVerdicts
from farmdesk.store.label_sets import LabelSets


class Judging:
    def __init__(self, database: Database, sets: LabelSets, label_set: str, judge: Judge) -> None:
        self._sets, self._name, self._judge = sets, label_set, judge
        self._verdicts = ItemVerdicts(database, label_set, judge.version)
        self._judged = self._unscored = self._broken_off = 0
        self._silence = Silence(has_model=bool(judge.hosts))

    async def plan(self) -> JudgingPlan:
        backlog = await asyncio.to_thread(self._verdicts.backlog)
        return JudgingPlan(
            judge=self._judge.version,
            hosts=sorted(self._judge.hosts),
            to_judge=len(backlog.unasked) + len(backlog.faulted),
            already_judged=len(backlog.settled),
            passed_over=backlog.without_episode,
        )

    async def run(self, report: Report) -> Applied:
        backlog = await asyncio.to_thread(self._verdicts.backlog)
        # A few episodes that always fail, as for their length, must not stand before the others every time.
        items = backlog.unasked + random.sample(backlog.faulted, len(backlog.faulted))

        async def work(queue: Iterator[str]) -> None:
            for item in queue:
                report(f"Judging with {self._judge.version}", self._judged + self._broken_off, len(items))
                await self._ask(item)

        shared = iter(items)
        try:
            async with asyncio.TaskGroup() as workers:
                for _ in range(self._judge.concurrency):
                    workers.create_task(work(shared))
        except* FarmDeskError as errors:
            raise errors.exceptions[0] from None
        if 0 < len(self._silence.unanswered) == self._judged and not backlog.settled:
            raise self._down()
        return Applied(
            label_set=self._name,
            judge=self._judge.version,
            judged=self._judged,
            already_judged=len(backlog.settled),
            unscored=self._unscored + sum(verdict is None for verdict in backlog.settled.values()),
            passed_over=backlog.without_episode + self._broken_off,
        )

    async def _ask(self, item: str) -> None:
        _, episode = await asyncio.to_thread(self._sets.episode, self._name, item)
        if not is_judgeable(episode):
            self._broken_off += 1
            return
        began = monotonic()
        judgement = await self._judge.judge(await asyncio.to_thread(Evidence.stored, episode, self._sets.frames))
        outcome = as_sole_judge(episode, judgement).outcome
        await asyncio.to_thread(self._verdicts.save, item, outcome, judgement)
        self._judged += 1
        self._unscored += outcome is Outcome.UNSCORED
        if self._silence.note(judgement, began) and len(self._silence.unanswered) >= MOST_IN_A_ROW:
            raise self._down()

    def _down(self) -> FarmDeskError:
        return FarmDeskError(
            f"Judge {self._judge.version} gives no answers ({self._silence.unanswered[-1].reason.rstrip('.')}). "
            f"Its verdicts so far are kept in {self._name}; mend that, and run this again for the rest"
        )
