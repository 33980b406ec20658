"""Trying a task on a phone of the wall, by an agent or by hand."""

import asyncio
import uuid
from contextlib import suppress
from typing import Literal

from farmdesk.actions import Action
from farmdesk.episodes.agent import Agent
from farmdesk.episodes.episode import Episode
from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.records import Verdict
from farmdesk.runs.phones import require_no_state
from farmdesk.service import views
from farmdesk.service.background import Background
from farmdesk.service.fleet.bench import Bench
from farmdesk.tasks.instances import Instance

HOLDER = "a trial"
PACE_S = 0.6
REMEMBERED = 100


class Trial:
    def __init__(self, bench: Bench, phone_id: str, instance: Instance, agent: Agent | None) -> None:
        self.id = uuid.uuid4().hex
        self.phone_id = phone_id
        self.has_phone, self.ended = asyncio.Event(), asyncio.Event()
        self._bench, self._instance, self._agent = bench, instance, agent
        self._stage: Literal["setup", "acting", "finishing"] = "setup"
        self._episode: Episode | None = None
        self._verdict: Verdict | None = None
        self._error: FarmDeskError | None = None
        self._over = asyncio.Event()
        self._stepping = asyncio.Lock()

    def view(self) -> views.Trial:
        if self._error:
            raise self._error
        return views.Trial(
            id=self.id,
            phone_id=self.phone_id,
            instruction=self._instance.instruction,
            stage="done" if self.ended.is_set() else self._stage,
            actions=[step.action for step in self._episode.steps] if self._episode else [],
            lifecycle=self._episode.lifecycle if self._episode else [],
            verdict=self._verdict,
        )

    async def run(self) -> None:
        try:
            async with self._bench.hold(self.phone_id, HOLDER) as phone:
                if phone.state is None:
                    require_no_state([self._instance.task], phone.id)
                pixels, elements = (
                    (self._agent.sees_pixels, self._agent.sees_elements) if self._agent else (False, False)
                )
                self._episode = Episode(phone, self._instance, pixels=pixels, elements=elements, helper=self._agent)
                self.has_phone.set()
                try:
                    await self._play(self._episode)
                finally:
                    self._bench.show(phone)
        except FarmDeskError as error:
            self._error = error
        except Exception as error:
            self._error = FarmDeskError(f"The trial broke off ({type(error).__name__}: {error}); try it again")
            raise
        finally:
            self.has_phone.set()
            self.ended.set()

    def require_by_hand(self) -> None:
        if self._agent:
            raise BadInput(f"An agent is trying a task on {self.phone_id}; wait for it, or finish the trial")

    async def act(self, action: Action) -> None:
        async with self._stepping:
            if self._episode is None or self._stage != "acting" or self._episode.done:
                raise BadInput(f"The trial on {self.phone_id} is in its setup or its checks; act when they are done")
            await self._episode.step(action)
            self._bench.show(self._episode.phone, self._instance.instruction, action)
            if self._episode.done:
                self._over.set()

    async def finish(self) -> None:
        self._over.set()
        await self.ended.wait()

    async def _play(self, episode: Episode) -> None:
        async with episode:
            self._stage = "acting"
            self._bench.show(episode.phone, self._instance.instruction)
            if self._agent:
                await self._let_play(episode, self._agent)
            elif not episode.done:
                await self._over.wait()
            async with self._stepping:
                self._stage = "finishing"
                if not self._agent and not episode.done:
                    await episode.step(Action("complete"))
            self._verdict = (await episode.finish()).verdict

    async def _let_play(self, episode: Episode, agent: Agent) -> None:
        player = agent.begin(self._instance)
        while not episode.done and not self._over.is_set():
            action, note = await player.decide(episode.screen)
            self._bench.show(episode.phone, self._instance.instruction, action)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._over.wait(), PACE_S)
                return
            await episode.step(action, note)


class Trials:
    def __init__(self, bench: Bench, background: Background) -> None:
        self._bench, self._background = bench, background
        self._trials: dict[str, Trial] = {}

    async def start(self, phone_id: str, instance: Instance, agent: Agent | None) -> Trial:
        """Returns once the trial has its phone, or has been refused it."""
        trial = Trial(self._bench, phone_id, instance, agent)
        self._background.ensure(trial.id, trial.run)
        await trial.has_phone.wait()
        for old in [each for each in self._trials.values() if each.ended.is_set()][:-REMEMBERED]:
            del self._trials[old.id]
        self._trials[trial.id] = trial
        return trial

    def find(self, trial_id: str) -> Trial:
        if trial_id not in self._trials:
            raise BadInput(f"There is no trial {trial_id!r}; trials are not stored, so start another")
        return self._trials[trial_id]

    async def finish_all(self) -> None:
        await asyncio.gather(*(trial.finish() for trial in self._trials.values()))

    def on(self, phone_id: str) -> Trial | None:
        return next(
            (each for each in self._trials.values() if each.phone_id == phone_id and not each.ended.is_set()), None
        )
