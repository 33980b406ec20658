"""Trying a judge on a label set, or against the state checks of simulators."""

import asyncio
from collections import defaultdict
from typing import TYPE_CHECKING

from farmdesk.errors import BadInput
from farmdesk.judges.protocol import Judge
from farmdesk.service.audits.api import (
    DEFAULT_EPISODES,
    DEFAULT_TASKS,
    FEWEST_EPISODES,
    MOST_EPISODES,
    Applied,
    JudgingPlan,
    KindTally,
    Measured,
)
from farmdesk.service.audits.judging import Judging
from farmdesk.service.base import Operations
from farmdesk.service.jobs import Report
from farmdesk.store.label_sets import Standing
from farmdesk.store.task_sets import TaskSets

if TYPE_CHECKING:
    from farmdesk.service.audits.orders import Order


class AuditsOperations(Operations):
    _task_sets: TaskSets

    async def plan_measure(
        self, judge: str, tasks: str = DEFAULT_TASKS, episodes: int = DEFAULT_EPISODES, seed: int = 0
    ) -> JudgingPlan:
        loaded = await asyncio.to_thread(self._judge_to_audit, judge)
        order, unusable = await asyncio.to_thread(self._order_of_episodes, tasks, episodes, seed)
        name, judged = order.label_set, 0
        if name in await asyncio.to_thread(self._label_sets.all):
            judged = (await Judging(self._database, self._label_sets, name, loaded).plan()).already_judged
        return JudgingPlan(
            judge=loaded.version,
            hosts=sorted(loaded.hosts),
            to_judge=episodes - judged,
            already_judged=judged,
            unusable_tasks=unusable,
        )

    async def measure_judge(
        self, judge: str, tasks: str = DEFAULT_TASKS, episodes: int = DEFAULT_EPISODES, seed: int = 0, job: str = ""
    ) -> Measured:
        async def measure(report: Report) -> Measured:
            loaded = await asyncio.to_thread(self._judge_to_audit, judge)
            order, _ = await asyncio.to_thread(self._order_of_episodes, tasks, episodes, seed)
            unusable = await asyncio.to_thread(order.place, report)
            applied = await Judging(self._database, self._label_sets, order.label_set, loaded).run(report)
            standings = await asyncio.to_thread(self._label_sets.standings, applied.label_set)
            kinds = _by_kind(standings, applied.judge)
            return Measured(**vars(applied), episodes=len(standings), kinds=kinds, unusable_tasks=unusable)

        return await self._jobs.run(job, measure)

    async def plan_apply(self, label_set: str, judge: str) -> JudgingPlan:
        loaded = await asyncio.to_thread(self._judge_to_audit, judge)
        return await Judging(self._database, self._label_sets, label_set, loaded).plan()

    async def apply_judge(self, label_set: str, judge: str, job: str = "") -> Applied:
        loaded = await asyncio.to_thread(self._judge_to_audit, judge)
        return await self._jobs.run(job, Judging(self._database, self._label_sets, label_set, loaded).run)

    def _judge_to_audit(self, spec: str) -> Judge:
        from farmdesk.judges.registry import load_judge

        return load_judge(spec, self.workspace)

    def _order_of_episodes(self, task_set: str, episodes: int, seed: int) -> tuple["Order", dict[str, list[str]]]:
        """With the tasks that evidently cannot be used."""
        from farmdesk.service.audits.orders import Order

        if not FEWEST_EPISODES <= episodes <= MOST_EPISODES:
            remedy = f"ask for {FEWEST_EPISODES} to {MOST_EPISODES:,}"
            raise BadInput(f"A judge cannot be measured on {episodes:,} episodes; {remedy}")
        if not 0 <= seed < 2**31:
            raise BadInput(f"{seed} cannot be a seed; use a whole number from 0 to {2**31 - 1}")
        tasks = self._task_sets.tasks(task_set)
        order = Order(workspace=self.workspace.root, task_set=task_set, tasks=tasks, episodes=episodes, seed=seed)
        return order, order.evidently_unusable()


def _by_kind(standings: list[Standing], judge: str) -> dict[str, KindTally]:
    kinds = defaultdict(list)
    for each in standings:
        kinds[each.row.kind].append(each)
    return {
        kind: KindTally(
            succeeds=items[0].label == "pass",
            episodes=len(items),
            unscored=sum(each.verdicts.get(judge) is None for each in items),
            wrong=sum(each.verdicts.get(judge) not in (None, each.label) for each in items),
        )
        for kind, items in sorted(kinds.items())
    }
