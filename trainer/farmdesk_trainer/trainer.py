"""A training run from its last checkpoint to its end: test, warm start, test, RL, test."""

import asyncio
import copy
from collections import Counter
from statistics import fmean
from time import monotonic

import torch

from farmdesk.records import Trajectory
from farmdesk.runs.job import RunContext
from farmdesk.tasks.instances import templates_of
from farmdesk.uncut import uncut
from farmdesk_trainer.checkpoint_files import checkpoint_file, find_checkpoint, prune, saved_updates
from farmdesk_trainer.checkpoints import Checkpoint, write_checkpoint
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.experience import Batch, Experience
from farmdesk_trainer.held_out import play_held_out, score_held_out
from farmdesk_trainer.inference import PolicyAgent
from farmdesk_trainer.learner import Learner
from farmdesk_trainer.policies.builtin.network import BuiltInPolicy
from farmdesk_trainer.progress import Progress
from farmdesk_trainer.rollouts import Rollouts
from farmdesk_trainer.warm_start import imitate

_TESTS = {"untrained": "testing untrained", "before_rl": "testing before RL", "after": "testing after RL"}


class Trainer:
    def __init__(self, context: RunContext) -> None:
        """Slow, as it loads the last checkpoint."""
        self._context = context
        self._config = config = TrainConfig.model_validate(context.settings)
        self._templates = templates_of(context.tasks)
        torch.manual_seed(config.seed)
        self._learner = Learner(BuiltInPolicy(), config)
        self._sampling = torch.Generator().manual_seed(config.seed + 1)
        self._progress = Progress(seed=config.seed)
        if saved := saved_updates(context.folder):
            checkpoint = Checkpoint(checkpoint_file(context.folder, saved[-1]))
            checkpoint.load_learner(self._learner, self._sampling)
            self._progress = checkpoint.progress
        elif config.start_from:
            Checkpoint(find_checkpoint(context.workspace, config.start_from)).load_policy(self._learner.policy)

    async def run(self) -> None:
        await self._context.rewind(self._progress.updates if saved_updates(self._context.folder) else -1)
        try:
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
        progress = self._progress
        if name in progress.held_out:
            return
        self._report(_TESTS[name])
        agent = PolicyAgent(self._learner.policy)
        played = await play_held_out(self._context, self._templates, agent, self._config.held_out_instances)
        progress.held_out[name] = score_held_out(self._templates, played)
        for trajectory in played:
            progress.count_unscored(trajectory)
        self._report(_TESTS[name])
        await uncut(self._store_test(name, played))

    async def _store_test(self, name: str, played: list[Trajectory]) -> None:
        progress = self._progress
        score = progress.held_out[name].headline
        await self._save_then_plot([] if score is None else [({f"held_out/{name}": score}, progress.seconds)])
        for trajectory in played:
            keep = name == "after" and trajectory.seed == 0
            await self._context.record(trajectory, keep=keep, stage=_TESTS[name], update=progress.updates)

    async def _warm_start(self) -> None:
        """On a copy, so that a pause in the middle leaves nothing half done."""
        config, progress = self._config, self._progress
        if progress.warmed or config.start_from or not config.warm_start_updates:
            return
        self._report("warm start")
        began, pupil = monotonic(), copy.deepcopy(self._learner.policy)
        solved = [template for template in self._templates if template.task.solution] * config.warm_start_demos
        instances = [
            template.draw(progress.next_seed(), "train", wording)
            for template in solved
            for wording in template.wordings
        ]
        losses = await imitate(
            pupil, instances, config.warm_start_updates, self._learner.generator, began + config.minutes * 60
        )
        self._learner.policy.load_state_dict(pupil.state_dict())
        progress.warmed, progress.seconds = True, monotonic() - began
        points = [
            ({"warm_start/loss": loss}, progress.seconds * done / len(losses)) for done, loss in enumerate(losses, 1)
        ]
        await uncut(self._save_then_plot(points))

    async def _reinforce(self) -> None:
        config, progress = self._config, self._progress
        self._report("training")
        agent = PolicyAgent(copy.deepcopy(self._learner.policy), self._sampling, progress.updates)
        experience = Experience(config.batch_steps, config.max_staleness)
        rollouts = Rollouts(self._context, config, self._templates, agent, experience, progress)
        async with asyncio.TaskGroup() as group:
            phones = [group.create_task(rollouts.play_on(phone)) for phone in self._context.phones]
            await self._learn_until_time_is_up(agent, experience)
            for phone in phones:
                phone.cancel()
        await uncut(self._save())

    async def _learn_until_time_is_up(self, agent: PolicyAgent, experience: Experience) -> None:
        config, progress = self._config, self._progress
        origin, saved_at, steps = monotonic() - progress.seconds, progress.seconds, progress.steps

        async def learn(batch: Batch) -> None:
            nonlocal steps
            measures = _batch_measures(batch, agent.version)
            if groups := [group for group in batch.groups if group.phase == "task" or config.train_phases]:
                measures |= await asyncio.to_thread(self._learner.update, groups, self._fraction)
            agent.policy.load_state_dict(self._learner.policy.state_dict())
            agent.version = progress.updates = progress.updates + 1
            progress.dropped_by_task = dict(Counter(progress.dropped_by_task) + batch.dropped_by_task)
            measures["steps_per_s"] = (progress.steps - steps) / (monotonic() - origin - progress.seconds)
            progress.seconds, steps = monotonic() - origin, progress.steps
            self._context.plot(measures, update=progress.updates, steps=progress.steps, seconds=progress.seconds)
            self._report("training")

        while (left_s := config.minutes * 60 - progress.seconds) > 0:
            try:
                async with asyncio.timeout(left_s):
                    batch = await experience.take(agent.version)
            except TimeoutError:
                progress.seconds = config.minutes * 60
                return
            await uncut(learn(batch))
            if progress.seconds - saved_at >= config.checkpoint_seconds:
                saved_at = progress.seconds
                await uncut(self._save())

    async def _save(self) -> None:
        """After the curves, so that they reach at least as far as the checkpoint that a resume goes back to."""
        await self._context.flush()
        progress, folder = self._progress.model_copy(deep=True), self._context.folder
        file = checkpoint_file(folder, progress.updates)
        await asyncio.to_thread(write_checkpoint, file, self._learner, self._sampling, progress)
        prune(folder, self._config.keep_checkpoints)

    async def _save_then_plot(self, points: list[tuple[dict[str, float], float]]) -> None:
        """For points that belong to no new update, which a rewind would therefore keep and a resume would double."""
        await self._save()
        for values, seconds in points:
            self._context.plot(values, update=self._progress.updates, steps=self._progress.steps, seconds=seconds)
        await self._context.flush()

    @property
    def _fraction(self) -> float:
        return min(1, self._progress.seconds / (self._config.minutes * 60))

    def _report(self, stage: str) -> None:
        progress = self._progress
        self._context.report(stage, self._fraction, steps=progress.steps, updates=progress.updates)
        off = self._context.steward.switched_off
        switched_off = {each.task.id: off[each.version] for each in self._templates if each.version in off}
        self._context.summarise(progress.summary() | {"switched_off": switched_off})


def _batch_measures(batch: Batch, version: int) -> dict[str, float]:
    """Over-age episodes count towards success and reward, since leaving out the long ones would flatter both."""
    measures = {"staleness": fmean(group.staleness(version) for group in batch.groups or batch.over_age)}
    for phase in {group.phase for group in batch.groups + batch.over_age}:
        rollouts = [each for group in batch.groups + batch.over_age if group.phase == phase for each in group.rollouts]
        measures["success" if phase == "task" else f"success/{phase}"] = fmean(each.success for each in rollouts)
        if phase == "task":
            measures["reward/task"] = fmean(each.reward for each in rollouts)
            measures["reward/shaping"] = fmean(sum(each.shaping) for each in rollouts)
    return measures
