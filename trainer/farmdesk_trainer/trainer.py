"""A training run from its last checkpoint to its end: test, warm start, test, RL with validations, test."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Any

import torch

from farmdesk.errors import FarmDeskError
from farmdesk.judges.registry import load_judge
from farmdesk.records import Trajectory
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.job import RunContext
from farmdesk.tasks.instances import templates_of
from farmdesk.uncut import uncut
from farmdesk_trainer.checkpoint_files import (
    checkpoint_file,
    find_checkpoint,
    mark_best,
    prune,
    resume_from,
    saved_updates,
)
from farmdesk_trainer.checkpoints import Checkpoint, write_checkpoint
from farmdesk_trainer.cluster.workers import Workers
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.demonstrations import passed_in, solved
from farmdesk_trainer.experience import Batch
from farmdesk_trainer.gpus.plan import Plan
from farmdesk_trainer.held_out import Examiner, mean_success, score_held_out
from farmdesk_trainer.measures import batch_measures
from farmdesk_trainer.new_tasks import NewTasks
from farmdesk_trainer.policies.loading import load_both
from farmdesk_trainer.policies.protocol import Example
from farmdesk_trainer.progress import Progress
from farmdesk_trainer.ranks.shared import open_learner
from farmdesk_trainer.rewards import Rewards
from farmdesk_trainer.rollouts import Rollouts
from farmdesk_trainer.serving.judge import serving_judge
from farmdesk_trainer.to_label import ToLabel
from farmdesk_trainer.waits import Waits, watch_phones
from farmdesk_trainer.warm_start import imitate

_TESTS = {"untrained": "testing untrained", "before_rl": "testing before RL", "after": "testing after RL"}
# The curves by task are many, so they get a point only so often.
_TASK_POINTS_EVERY_S = 5
_LEAST_SCORED = 0.75


class Trainer:
    def __init__(self, context: RunContext, plan: Plan | None = None) -> None:
        """Slow, as it loads the policy and the last checkpoint."""
        self._context = context
        self._config = config = TrainConfig.model_validate(context.settings)
        self._plan = plan = plan or Plan.without_gpus(config)
        templates = templates_of(context.tasks)
        self._templates = [each for each in templates if each.task.id not in config.validation_ids]
        self._validation = [each for each in templates if each.task.id in config.validation_ids]
        self._waits = Waits(context.wait, lambda words: context.summarise({"lacking": words}))
        self._blocked = dict[str, str]()
        self._rewards = Rewards(
            config, load_judge(config.judge, context.workspace) if config.judge else None, self._waits
        )
        self._to_label = ToLabel(context, config.label_share)
        self._new_tasks = NewTasks(context, config) if config.curriculum == "propose" else None
        torch.manual_seed(config.seed)
        self._sampling = torch.Generator().manual_seed(config.seed + 1)
        policy, self._sampler = load_both(config, context.workspace, context.folder, self._waits, self._sampling, plan)
        self._learner = open_learner(policy, config, plan, context.folder, self._waits)
        self._learner.on_part = context.steward.beat
        self._examiner = Examiner(context, self._sampler, self._rewards)
        self._progress = Progress(seed=config.seed)
        if saved := resume_from(context.workspace, context.folder):
            checkpoint = Checkpoint(saved)
            checkpoint.load_learner(self._learner, self._sampling)
            self._progress = checkpoint.progress
            # The best of an earlier checkpoint may have been pruned for a later one, which is now lost.
            while self._progress.best_update not in (None, *saved_updates(context.folder)):
                self._progress.validation[self._progress.best_update or 0] = None
        elif config.start_from:
            Checkpoint(find_checkpoint(context.workspace, config.start_from)).load_policy(policy)
        elif config.critic_start == "random" and isinstance(last := policy.critic[-1], torch.nn.Linear):
            last.reset_parameters()

    async def run(self) -> None:
        workers = Workers(self._context, self._config, self._sampler)
        await self._context.rewind(self._progress.updates if saved_updates(self._context.folder) else -1)
        seat = self._plan.judge
        judge = serving_judge(self._config, seat, self._context.folder, self._waits) if seat else nullcontext()
        with self._context.hearing(self._to_label.on_stored):
            try:
                # One after another, as vLLM sizes its cache by a GPU's free memory.
                async with (
                    judge,
                    self._learner,
                    self._sampler,
                    _beside(workers.keep()),
                    _beside(watch_phones(self._context, self._waits, self._blocked)),
                ):
                    await self._publish()
                    await workers.started()
                    await self._test("untrained")
                    await self._warm_start()
                    await self._test("before_rl")
                    await self._reinforce()
                    await self._test("after")
            except asyncio.CancelledError:
                await self._save()
                raise
        self._report("finished")

    async def _test(self, name: str) -> None:
        """On held-out instances where tasks have any, or else on the validation tasks."""
        progress = self._progress
        if progress.tested is None:
            has_simulators = any(phone.state for phone in self._context.phones)
            held_out = [each for each in self._templates if has_simulators or each.held_out_parameters]
            progress.tested = [each.task.id for each in held_out or self._validation]
        templates = [each for each in (*self._templates, *self._validation) if each.task.id in progress.tested]
        if name in progress.held_out or not templates or not self._config.held_out_instances:
            return
        self._report(_TESTS[name])
        played = await self._examiner.play(
            templates, self._config.held_out_instances, is_first=not progress.updates, keeps_first=name == "after"
        )
        progress.held_out[name] = score = score_held_out(templates, played)
        await uncut(self._store(played, _TESTS[name], f"held_out/{name}", score.headline, keep_first=name == "after"))

    async def _validate(self) -> None:
        progress = self._progress
        if self._validation and progress.updates not in progress.validation:
            self._report("validating")
            played = await self._examiner.play(
                self._validation, self._config.validation_instances, is_first=not progress.updates
            )
            tried = {(each.task_id, each.seed) for each in played if each.phone_id}
            # Else a checkpoint could be the best for having lost its hard episodes to faults.
            is_whole = sum(not each.verdict.cause for each in played) >= _LEAST_SCORED * len(tried)
            progress.validation[progress.updates] = score = mean_success(played) if is_whole else None
            await uncut(self._store(played, "validating", "validation", score, keep_first=True))

    async def _store(
        self, played: list[Trajectory], stage: str, curve: str, score: float | None, *, keep_first: bool
    ) -> None:
        progress = self._progress
        for trajectory in played:
            progress.count_unscored(trajectory)
        self._report(stage)
        await self._save_then_plot([] if score is None else [({curve: score}, progress.seconds)])
        for trajectory in played:
            keep = keep_first and trajectory.seed == 0
            await self._context.record(trajectory, keep=keep, stage=stage, update=progress.updates)

    async def _warm_start(self) -> None:
        config, progress, clock = self._config, self._progress, self._waits.clock
        if progress.warmed or not config.warm_start_updates or (config.start_from and not config.imitated_runs):
            return
        self._report("warm start")
        began, learner = clock(), self._learner
        examples = await self._examples()
        if config.imitated_runs and not examples:
            raise FarmDeskError(
                f"There is nothing to imitate in {config.warm_start_runs}: no passed episode was kept, is outside the "
                "held-out ones, and has actions that this policy can take; name other runs"
            )
        losses = await imitate(learner, examples, config, lambda: clock() - began < config.minutes * 60)
        progress.warmed, progress.seconds, progress.imitated = True, clock() - began, len(examples)
        points = [
            ({"warm_start/loss": loss}, progress.seconds * done / len(losses)) for done, loss in enumerate(losses, 1)
        ]
        await uncut(self._save_then_plot(points))
        await self._publish()

    async def _examples(self) -> list[Example]:
        config, policy, shown = self._config, self._learner.policy, []
        for template in [each for each in self._templates if each.task.solution] * config.warm_start_demos:
            for wording in range(len(template.wordings)):
                shown += await solved(template.draw(self._progress.next_seed(), "train", wording))
        for run in config.imitated_runs:
            folder = RunFolder.find(self._context.workspace, run)
            shown += await asyncio.to_thread(list, passed_in(folder, config.validation_ids))
        return [example for each in shown for example in await asyncio.to_thread(policy.examples, each)]

    async def _reinforce(self) -> None:
        config, progress = self._config, self._progress
        rollouts = Rollouts(
            self._context, config, self._templates, self._sampler, self._rewards, progress, self._blocked
        )
        if not saved_updates(self._context.folder):
            await uncut(self._save())
        if not progress.updates % config.validate_every:
            await self._validate()
        if self._new_tasks:
            await self._new_tasks.bring_in(rollouts)
        async with _beside(self._new_tasks.work(rollouts, progress)) if self._new_tasks else nullcontext():
            while self._fraction < 1:
                self._report("training")
                async with _beside(rollouts.play()):
                    await self._learn(rollouts)
                    if self._fraction < 1:
                        await rollouts.drain()
                await self._validate()
        await self._validate()
        await uncut(self._save())

    async def _learn(self, rollouts: Rollouts) -> None:
        """Until the time is up, or a validation is due."""
        config, progress, clock, learner = self._config, self._progress, self._waits.clock, self._learner
        origin, steps = clock() - progress.seconds, progress.steps
        saved_at = updated_at = tasks_plotted_at = progress.seconds

        async def learn(batch: Batch) -> None:
            nonlocal steps, updated_at, tasks_plotted_at
            measures = batch_measures(batch, progress.updates)
            if groups := [group for group in batch.groups if group.phase == "task" or config.train_phases]:
                measures |= await learner.thread.run(learner.update, groups, self._fraction, progress.updates)
            progress.updates += 1
            progress.dropped_by_task = dict(Counter(progress.dropped_by_task) + batch.dropped_by_task)
            progress.no_signal += len(batch.no_signal)
            progress.seconds = clock() - origin
            measures["steps_per_s"] = (progress.steps - steps) / max(progress.seconds - updated_at, 1e-9)
            steps, updated_at = progress.steps, progress.seconds
            if progress.updates == 1 or progress.seconds - tasks_plotted_at >= _TASK_POINTS_EVERY_S:
                measures, tasks_plotted_at = measures | rollouts.curriculum.points(), progress.seconds
            measures |= rollouts.timesheet.points()
            self._context.plot(measures, update=progress.updates, steps=progress.steps, seconds=progress.seconds)
            # A stop may have come meanwhile, and then nothing further is reported.
            self._report("training")

        while self._fraction < 1:
            batch = None
            with suppress(TimeoutError):
                async with asyncio.timeout(min(1, config.minutes * 60 - progress.seconds)):
                    batch = await rollouts.next_batch(progress.updates)
            if batch:
                await uncut(learn(batch))
                await self._publish()
                self._context.summarise({"curriculum": rollouts.curriculum.standing()})
            progress.seconds = clock() - origin
            self._report("training")
            if batch and progress.seconds - saved_at >= config.checkpoint_seconds:
                saved_at = progress.seconds
                await uncut(self._save())
            if batch and self._validation and not progress.updates % config.validate_every:
                return

    async def _publish(self) -> None:
        await self._sampler.publish(self._learner.policy, self._progress.updates)

    async def _save(self) -> None:
        """After the curves, so that they reach at least as far as the checkpoint that a resume goes back to."""
        await self._context.flush()
        progress, folder = self._progress.model_copy(deep=True), self._context.folder
        file = checkpoint_file(folder, progress.updates)
        await self._learner.thread.run(write_checkpoint, file, self._learner, self._sampling, progress)
        if progress.best_update is not None:
            await asyncio.to_thread(mark_best, folder, progress.best_update)
        await asyncio.to_thread(prune, self._context.workspace, folder, self._config.keep_checkpoints)
        if label_set := await asyncio.to_thread(self._to_label.send):
            self._context.summarise({"label_set": label_set})
        await self._context.prune_frames(round(self._config.frames_budget_mb * 1e6))

    async def _save_then_plot(self, points: list[tuple[dict[str, float], float]]) -> None:
        """For points that belong to no new update, which a rewind would therefore keep and a resume would double."""
        await self._save()
        for values, seconds in points:
            self._context.plot(values, update=self._progress.updates, steps=self._progress.steps, seconds=seconds)
        await self._context.flush()

    @property
    def _fraction(self) -> float:
        config, progress = self._config, self._progress
        by_updates = progress.updates / config.max_updates if config.max_updates else 0
        return min(1, max(round(progress.seconds / (config.minutes * 60), 9), by_updates))

    def _report(self, stage: str) -> None:
        progress = self._progress
        self._context.report(stage, self._fraction, steps=progress.steps, updates=progress.updates)
        off = self._context.steward.switched_off
        switched_off = {each.task.id: off[each.version] for each in self._templates if each.version in off}
        self._context.summarise(progress.summary() | {"switched_off": switched_off})


@asynccontextmanager
async def _beside(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """It goes on during the block, and its failure is the block's."""
    try:
        async with asyncio.TaskGroup() as group:
            task = group.create_task(work)
            yield
            task.cancel()
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
