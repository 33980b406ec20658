"""Each phone's own loop: draw a task, play it, hand it in."""

import asyncio
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain

from farmdesk.episodes.agent import Helper, Player
from farmdesk.episodes.episode import Episode
from farmdesk.episodes.scoring import training_reward
from farmdesk.phones.protocol import Phone
from farmdesk.records import Outcome, Trajectory
from farmdesk.runs.held_phone import HeldPhone
from farmdesk.runs.job import RunContext
from farmdesk.tasks.instances import Template
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.experience import Experience, Group, Rollout
from farmdesk_trainer.inference import PolicyAgent, PolicyPlayer
from farmdesk_trainer.progress import Progress
from farmdesk_trainer.shaping import Shaping

_LOOK_AGAIN_S = 0.25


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
        self._turn = progress.draws
        self._open: dict[Template, Group] = {}
        """The groups that have tries left to start."""

    async def play_on(self, phone: HeldPhone) -> None:
        """Until cancelled. The episode that is under way then is dropped."""
        steward, cleaner = self._context.steward, self._helper(phone, None)
        while True:
            await phone.ready(partial(steward.prepare, phone, cleaner))
            while not (self._open or self._experience.has_room):
                await self._experience.changed()
            if not (taken := self._next_try(phone)):
                await asyncio.sleep(_LOOK_AGAIN_S)
                continue
            group, claim = taken
            with claim:
                episode = Episode(phone, group.instance, pixels=True, helper=self._helper(phone, group))
                async with steward.minding(episode):
                    trajectory, rollout = await self._play(episode)
            phone.played()
            self._experience.finish(group, rollout)
            self._progress.count_unscored(trajectory)
            await self._record(trajectory)
            # An episode that fails at once never waits, and everything else shares this loop.
            if not trajectory.steps:
                await asyncio.sleep(0)

    def _next_try(self, phone: Phone) -> tuple[Group, ExitStack] | None:
        """Of an open group if it can be, or else of the next task in turn that this phone may play."""
        steward = self._context.steward
        for template in [each for each in self._open if each.version in steward.switched_off]:
            group = self._open.pop(template)
            for _ in range(group.unstarted):
                self._experience.finish(group, None)
        count = len(self._templates) if self._experience.has_room else 0
        in_turn = (self._templates[(self._turn + place) % count] for place in range(count))
        for template in chain(list(self._open), in_turn):
            if claim := steward.claim(phone, template):
                break
        else:
            return None
        if template not in self._open:
            self._turn = self._templates.index(template) + 1
            size = self._config.group_size if self._config.algorithm == "grpo" else 1
            self._open[template] = self._experience.open(template.draw(self._progress.next_seed(), "train"), size)
        group = self._open[template]
        group.unstarted -= 1
        if not group.unstarted:
            del self._open[template]
        return group, claim

    def _helper(self, phone: Phone, group: Group | None) -> Helper:
        """A cleaning belongs to no group, so it is recorded but not learnt from."""

        async def on_played(trajectory: Trajectory, player: Player) -> None:
            assert isinstance(player, PolicyPlayer)
            self._progress.steps += len(player.steps)
            if group and (rollout := _rollout(trajectory, player, [0.0] * len(player.steps))):
                group.chores.setdefault((trajectory.phase, trajectory.instruction), []).append(rollout)
            await self._record(trajectory)

        steward = self._context.steward
        show = partial(self._context.show, phone)
        return Helper(self._agent, on_played, show, lambda: steward.halted, steward.guard(phone.id))

    async def _play(self, episode: Episode) -> tuple[Trajectory, Rollout | None]:
        player, credits = self._agent.begin(episode.instance), []
        show = partial(self._context.show, episode.phone)
        async with episode:
            route, start = episode.instance.task.route, await episode.state()
            shaping = Shaping(route, start, self._config.shaping) if route and start else None
            while not episode.done:
                await episode.take(await player.decide(episode.screen), show)
                self._progress.steps += 1
                credits.append(shaping.credit(state) if shaping and (state := await episode.state()) else 0.0)
            trajectory = await episode.finish()
        return trajectory, _rollout(trajectory, player, credits)

    async def _record(self, trajectory: Trajectory) -> None:
        self._progress.episodes += 1
        keep = self._progress.episodes % self._config.keep_every == 0
        await self._context.record(trajectory, keep=keep, stage="training", update=self._agent.version)


def _rollout(trajectory: Trajectory, player: PolicyPlayer, credits: list[float]) -> Rollout | None:
    verdict = trajectory.verdict
    if verdict.outcome is Outcome.UNSCORED:
        return None
    return Rollout(
        player.steps, credits, training_reward(trajectory.ending, verdict), verdict.outcome is Outcome.PASSED
    )
