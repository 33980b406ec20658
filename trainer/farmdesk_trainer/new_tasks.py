"""The curriculum `propose`: asking for tasks as training goes on, and bringing in those that are admitted."""

import asyncio
import json
from collections import Counter

from farmdesk.agents.proposing.asking import Failure
from farmdesk.errors import FarmDeskError
from farmdesk.runs.folder import JOINED_TASKS, RunFolder
from farmdesk.runs.job import RunContext
from farmdesk.runs.proposing import Proposer
from farmdesk.store.proposed_tasks import ADMITTED
from farmdesk.tasks.instances import Template, templates_of
from farmdesk.tasks.model import Task
from farmdesk.workspace import replacing
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.preparing import proposer_of
from farmdesk_trainer.progress import Progress
from farmdesk_trainer.rollouts import Rollouts

LOOK_EVERY_S = 1.0


class NewTasks:
    """The workspace's record of proposals is the truth, so a resume and an operator's approval take one path."""

    def __init__(self, context: RunContext, config: TrainConfig) -> None:
        """Blocks."""
        self._context, self._config = context, config
        self._folder = RunFolder(context.workspace, context.folder.name)
        self._proposer = Proposer(self._folder, proposer_of(config, context.workspace), config.proposed_set)

    async def work(self, rollouts: Rollouts, progress: Progress) -> None:
        """Until cancelled. Neither a slow proposer nor a fault of it holds up training, or an approved task."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self._keep_asking(rollouts, progress))
            while True:
                await self.bring_in(rollouts)
                await asyncio.sleep(LOOK_EVERY_S)

    async def bring_in(self, rollouts: Rollouts) -> None:
        try:
            proposed = await self._proposer.so_far()
        except FarmDeskError as error:
            self._context.summarise({"proposer_fault": str(error)})
            return
        words = self._config.conditions
        admitted = [task.under(words) for each in proposed if each.standing in ADMITTED and (task := each.task)]
        unscorable = [task.id for task in admitted if task.needs_judge and not self._config.judge]
        if new := [task for task in admitted if task.id not in unscorable and not rollouts.has(task.id)]:
            await asyncio.to_thread(self._write, admitted)
            for task in new:
                rollouts.add(self._template(task))
        standings = dict(Counter(each.standing for each in proposed))
        left_out = dict.fromkeys(unscorable, "the run has no judge")
        left_out |= dict.fromkeys(rollouts.broken, "its setup or checks keep failing")
        self._context.summarise({"proposals": standings, "proposals_left_out": left_out})

    async def _keep_asking(self, rollouts: Rollouts, progress: Progress) -> None:
        config = self._config
        while True:
            if progress.updates - progress.proposed_at >= config.propose_every and rollouts.failures:
                progress.proposed_at, fault = progress.updates, None
                failures = sorted(rollouts.failures.values(), key=lambda each: progress.tasks[each.task.id].success)
                rollouts.failures.clear()
                try:
                    await self._ask(failures)
                except FarmDeskError as error:
                    fault = str(error)
                self._context.summarise({"proposer_fault": fault})
            await asyncio.sleep(LOOK_EVERY_S / 10)

    async def _ask(self, failures: list[Failure]) -> None:
        room = self._config.most_proposals - len(await self._proposer.so_far())
        for _ in range(min(self._config.proposals, room)):
            await self._proposer.propose(failures)

    def _template(self, task: Task) -> Template:
        """It masks the secrets of the run's other tasks, which may still show on a real phone."""
        return templates_of([task, *(each for each in self._context.tasks if each.has_secrets)])[0]

    def _write(self, tasks: list[Task]) -> None:
        with replacing(self._folder.path / JOINED_TASKS) as file:
            file.write(json.dumps([task.to_json() for task in tasks]).encode())
