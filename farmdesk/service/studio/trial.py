"""A dry run of a task on a phone of the wall, by an agent or by hand."""

import asyncio
import uuid
from contextlib import ExitStack, suppress
from functools import partial
from typing import Literal

from farmdesk.actions import Action
from farmdesk.agents.baselines import Reference
from farmdesk.agents.soundness import Audit
from farmdesk.episodes.agent import Agent, Helper
from farmdesk.episodes.episode import Episode
from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.phones.protocol import Phone
from farmdesk.records import Cause, CheckResult, Phase, Verdict
from farmdesk.runs.steward import Steward
from farmdesk.screen import Screen
from farmdesk.service import task_views
from farmdesk.service.fleet.bench import Bench
from farmdesk.tasks.instances import Instance, Template

HOLDER = "a trial"
PACE_S = 0.6

_REMEDIES = {
    Cause.NO_PHONE: "choose another phone, or change what the task needs",
    Cause.DIRTY: "wait, or clean the phone by hand and mark it clean on the Wall",
}


class Trial:
    records: Phase | None = None

    def __init__(
        self, bench: Bench, steward: Steward, phone_id: str, template: Template, instance: Instance, agent: Agent | None
    ) -> None:
        self.id = uuid.uuid4().hex
        self.phone_id, self.instance = phone_id, instance
        self.has_phone, self.ended = asyncio.Event(), asyncio.Event()
        self._bench, self._steward, self._template, self._agent = bench, steward, template, agent
        self._stage: Literal["setup", "acting", "finishing"] = "setup"
        self._episode: Episode | None = None
        self._checks: list[CheckResult] = []
        self._verdict: Verdict | None = None
        self._problems: list[str] = []
        self._error: FarmDeskError | None = None
        self._over = asyncio.Event()
        self._stepping = asyncio.Lock()

    def view(self) -> task_views.Trial:
        if self._error:
            raise self._error
        episode, mask = self._episode, self.instance.mask
        return task_views.Trial(
            id=self.id,
            phone_id=self.phone_id,
            instruction=mask.text(self.instance.instruction),
            stage="done" if self.ended.is_set() else self._stage,
            doing=episode.lifecycle.doing if episode else "",
            actions=[mask.action(step.action) for step in episode.steps] if episode else [],
            lifecycle=episode.lifecycle.steps if episode else [],
            checks=self._checks,
            verdict=self._verdict,
            problems=self._problems,
            records=self.records,
            recording=self._recording(),
        )

    async def run(self) -> None:
        try:
            async with self._bench.hold(self.phone_id, HOLDER) as phone:
                # By hand, the agent's steps of setup and teardown are played by their written solutions.
                helper = Helper(
                    self._agent or Reference(), watch=partial(self._show, phone), is_halted=lambda: self._steward.halted
                )
                with await self._claim(phone, helper):
                    pixels = bool(self._agent and self._agent.sees_pixels)
                    elements = bool(self.records or (self._agent and self._agent.sees_elements))
                    self._episode = Episode(phone, self.instance, pixels=pixels, elements=elements, helper=helper)
                    self.has_phone.set()
                    try:
                        async with self._steward.minding(self._episode):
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
            await self._step(self._episode, action)
            self._episode.show(partial(self._show, self._episode.phone), action)
            if self._episode.done:
                self._over.set()

    async def finish(self, *, halt: bool = False) -> None:
        """With `halt`, no agent takes part in the teardown either."""
        self._steward.halted |= halt
        if halt and self._episode:
            self._episode.lifecycle.hurried = True
        self._over.set()
        await self.ended.wait()

    def _recording(self) -> task_views.Recording | None:
        return None

    def _show(self, phone: Phone, instruction: str, _: Screen, action: Action | None) -> None:
        self._bench.show(phone, instruction, action)

    async def _claim(self, phone: Phone, helper: Helper) -> ExitStack:
        await self._steward.prepare(phone, helper)
        if claim := self._steward.claim(phone, self._template):
            return claim
        cause, reason, _ = self._steward.obstacle(phone, self._template) or (Cause.DIRTY, "Its account is in use", True)
        remedy = f"; {_REMEDIES[cause]}" if cause in _REMEDIES else ""
        raise BadInput(f"{phone.id} cannot be given task {self.instance.task.id}. {reason}{remedy}")

    async def _play(self, episode: Episode) -> None:
        audit = Audit(episode)
        await audit.begin()
        async with episode:
            await self._let_act(episode)
            is_solution = isinstance(self._agent, Reference) and episode.done
            played = await episode.finish()
        self._verdict, self._checks = played.verdict, list(played.verdict.checks or self._checks)
        self._problems = [each[0].upper() + each[1:] for each in await audit.problems(played, by_solution=is_solution)]

    async def _let_act(self, episode: Episode) -> None:
        self._stage, self._checks = "acting", episode.first_checks
        episode.show(partial(self._show, episode.phone))
        if self._agent:
            await self._let_play(episode, self._agent)
        elif not episode.done:
            await self._over.wait()
        async with self._stepping:
            self._stage = "finishing"
            if not self._agent and not episode.done:
                await episode.step(Action("complete"))

    async def _let_play(self, episode: Episode, agent: Agent) -> None:
        player = agent.begin(self.instance)
        while not episode.done and not self._over.is_set():
            action, note, *_ = await player.decide(episode.screen)
            episode.show(partial(self._show, episode.phone), action)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._over.wait(), PACE_S)
                return
            await self._step(episode, action, note)

    async def _step(self, episode: Episode, action: Action, note: str = "") -> None:
        await episode.step(action, note)
        # The verdict tells of a check that cannot be evaluated.
        with suppress(FarmDeskError):
            self._checks = self._checks if episode.done else await episode.check()
