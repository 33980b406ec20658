"""Each phone's own loop: draw a task, play it, hand it in."""

import asyncio
from collections.abc import Sequence

from farmdesk.episodes.episode import Episode
from farmdesk.episodes.scoring import training_reward
from farmdesk.phones.protocol import Phone
from farmdesk.records import Outcome, Trajectory
from farmdesk.runs.held_phone import HeldPhone
from farmdesk.runs.job import RunContext
from farmdesk.tasks.instances import Instance, Template
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.experience import Experience, Group, Rollout
from farmdesk_trainer.inference import PolicyAgent
from farmdesk_trainer.progress import Progress
from farmdesk_trainer.shaping import Shaping


class Rollouts:
    def __init__(
        self,
        context: RunContext,
        config: TrainConfig,
        templates: Sequence[Template],
        agent: PolicyAgent,
        experience: Experience,
        progress: Progress,
    ) -> None:
        self._context, self._config, self._templates = context, config, templates
        self._agent, self._experience, self._progress = agent, experience, progress
        self._group: Group | None = None

    async def play_on(self, phone: HeldPhone) -> None:
        """Until cancelled. The episode that is under way then is dropped."""
        while True:
            await phone.ready()
            group = await self._next_group()
            trajectory, rollout = await self._play(phone, group.instance)
            phone.played(group.instance, trajectory)
            self._experience.finish(group, rollout)
            self._progress.episodes += 1
            self._progress.count_unscored(trajectory)
            keep = self._progress.episodes % self._config.keep_every == 0
            await self._context.record(trajectory, keep=keep, stage="training", update=self._agent.version)
            # An episode that fails at once never waits, and everything else shares this loop.
            if not trajectory.steps:
                await asyncio.sleep(0)

    async def _next_group(self) -> Group:
        while not (self._group and self._group.unstarted):
            if not self._experience.has_room:
                await self._experience.changed()
                continue
            size = self._config.group_size if self._config.algorithm == "grpo" else 1
            template = self._templates[self._progress.draws % len(self._templates)]
            self._group = self._experience.open(template.draw(self._progress.next_seed(), "train"), size)
        self._group.unstarted -= 1
        return self._group

    async def _play(self, phone: Phone, instance: Instance) -> tuple[Trajectory, Rollout | None]:
        player, credits = self._agent.begin(instance), []
        async with Episode(phone, instance, pixels=True, helper=self._agent) as episode:
            route, start = instance.task.route, await episode.state()
            shaping = Shaping(route, start, self._config.shaping) if route and start else None
            while not episode.done:
                action, _ = await player.decide(episode.screen)
                self._context.show(phone, instance.instruction, episode.screen, action)
                await episode.step(action)
                self._progress.steps += 1
                credits.append(shaping.credit(state) if shaping and (state := await episode.state()) else 0.0)
            trajectory = await episode.finish()
        verdict = trajectory.verdict
        if verdict.outcome is Outcome.UNSCORED:
            return trajectory, None
        reward = training_reward(trajectory.ending, verdict)
        return trajectory, Rollout(player.steps, credits, reward, verdict.outcome is Outcome.PASSED)
