"""One task on one phone, stepped from outside: setup, the agent's steps, checks, teardown."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Self

from farmdesk.actions import Action
from farmdesk.episodes import lifecycle
from farmdesk.episodes.agent import Agent
from farmdesk.episodes.scoring import score, unscored
from farmdesk.errors import ActionRefused, AppCrash, FarmDeskError, PhoneFault, TakenOver
from farmdesk.phones.protocol import Phone
from farmdesk.records import Cause, CheckResult, Ending, PhaseStep, Step, Trajectory, Verdict
from farmdesk.screen import Screen
from farmdesk.sim.paths import State
from farmdesk.tasks.checks import BrokenCheck, run_check, side_effects
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.model import LifecycleStep

# Teardown is still tried on a phone that has just failed, but is not waited for at length.
_LOST_PHONE_S = 4
_UNSCORED = (PhoneFault, AppCrash, BrokenCheck)


class Episode:
    """Faults never escape: they end the episode unscored. Under `async with`, teardown survives cancellation."""

    def __init__(
        self,
        phone: Phone,
        instance: Instance,
        *,
        pixels: bool = False,
        elements: bool = True,
        helper: Agent | None = None,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        """`helper` carries out the `agent` steps of setup and teardown."""
        self.phone = phone
        self.instance = instance
        self.screen = Screen()
        self.steps: list[Step] = []
        self.lifecycle: list[PhaseStep] = []
        self.ending: Ending | None = None
        self._pixels = pixels
        self._elements = elements or any(check.element for check in instance.task.checks)
        self._helper = helper
        self._clock = clock
        self._began: float | None = None
        self._touched = False
        self._verdict: Verdict | None = None
        self._first_state: State | None = None
        self._first_checks: list[CheckResult] = []
        self._teardown: asyncio.Task[None] | None = None

    @property
    def done(self) -> bool:
        return self.ending is not None

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self._tear_down()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._tear_down()

    async def start(self) -> None:
        if self._began is not None:
            return None
        self._began = self._clock()
        task = self.instance.task
        if task.needs_state and not self.phone.state:
            return self._give_up(
                Cause.SETUP, f"{self.phone.id} has no state for {task.id} to use; run it on a simulator"
            )
        try:
            await self.phone.make_ready()
            self._touched = True
            await (self.phone.state.write(self.instance.start) if self.phone.state else self.phone.act(Action("home")))
            for number, step in enumerate(task.setup, 1):
                if error := await self._perform("setup", step):
                    cause = _cause_of(error)
                    return self._give_up(cause, f"{self.phone.id}: setup step {number} failed: {error}")
            await self._look()
            self._first_state, self._first_checks = await self._check(at_start=True)
        except _UNSCORED as error:
            self._fault(error)

    async def step(self, action: Action, note: str = "") -> None:
        if self.done:
            raise FarmDeskError("This episode has ended; start another")
        self.steps.append(Step(self.screen, action, note))
        try:
            if not action.ends_episode:
                await self._act(action)
            await self._look()
        except _UNSCORED as error:
            self._fault(error)
            return
        if action.ends_episode:
            self.ending = Ending(action.type)
        elif len(self.steps) >= self.instance.task.step_budget:
            self.ending = Ending.CUT_OFF

    async def state(self) -> State | None:
        """The phone's state, if it has one and the episode goes on. For rewards and tools, never for the agent."""
        try:
            return await self.phone.state.read() if self.phone.state and not self.done else None
        except PhoneFault as error:
            self._fault(error)
            return None

    async def finish(self) -> Trajectory:
        """Judge, then tear down. An episode that has not ended counts as cut off."""
        await self.start()
        self._verdict = self._verdict or await self._judge()
        await self._tear_down()
        return Trajectory(
            self.instance.task.id,
            self.instance.instruction,
            self.instance.seed,
            self.phone.id,
            tuple(self.steps),
            None if self.ending is Ending.FAULT else self.screen,
            self.ending or Ending.CUT_OFF,
            self._verdict,
            tuple(self.lifecycle),
            self._clock() - (self._began or 0),
        )

    async def _judge(self) -> Verdict:
        self.ending = self.ending or Ending.CUT_OFF
        if self.instance.task.needs_judge:
            return unscored(Cause.NO_JUDGE, "This task needs a model judge, and there is none; label it, or use checks")
        try:
            state, checks = await self._check(at_start=False)
        except _UNSCORED as error:
            return _verdict_on(error)
        checks = [
            replace(last, held_at_start=first.passed) for first, last in zip(self._first_checks, checks, strict=True)
        ]
        changes = side_effects(self.instance, self._first_state, state) if self._first_state and state else None
        return score(self.ending, checks, changes)

    async def _check(self, *, at_start: bool) -> tuple[State | None, list[CheckResult]]:
        state = await self.phone.state.read() if self.phone.state else None
        run = partial(run_check, values=self.instance.values, phone=self.phone, state=state, screen=self.screen)
        return state, [await run(check, at_start=at_start) for check in self.instance.task.checks if not check.judge]

    async def _act(self, action: Action) -> None:
        try:
            await self.phone.act(action)
        except ActionRefused as refusal:
            last = self.steps[-1]
            self.steps[-1] = replace(last, note=f"{last.note}\nRefused: {refusal}".strip())

    async def _look(self) -> None:
        self.screen = await self.phone.observe(elements=self._elements, pixels=self._pixels)

    def _give_up(self, cause: Cause, reason: str) -> None:
        self.ending, self._verdict = Ending.FAULT, unscored(cause, reason)

    def _fault(self, error: FarmDeskError) -> None:
        self.ending, self._verdict = Ending.FAULT, _verdict_on(error)

    async def _perform(self, phase: str, step: LifecycleStep) -> FarmDeskError | None:
        failure = None
        try:
            detail = await lifecycle.perform(step, self.instance, self.phone, self._helper)
        except FarmDeskError as error:
            failure, detail = error, str(error)
        self.lifecycle.append(PhaseStep(phase, lifecycle.describe(step, self.instance), failure is None, detail))
        return failure

    async def _tear_down(self) -> None:
        if self.instance.task.teardown and self._touched:
            self._teardown = self._teardown or asyncio.create_task(self._run_teardown())
            await asyncio.shield(self._teardown)

    async def _run_teardown(self) -> None:
        """Each step is tried whatever became of the one before, unless the phone itself is gone."""
        lost = self._verdict is not None and self._verdict.cause is Cause.PHONE
        for step in self.instance.task.teardown:
            tried = step.model_copy(update={"timeout_s": min(step.timeout_s, _LOST_PHONE_S)}) if lost else step
            error = await self._perform("teardown", tried)
            if error and (lost or isinstance(error, PhoneFault)):
                return


def _verdict_on(error: FarmDeskError) -> Verdict:
    return unscored(_cause_of(error), str(error))


def _cause_of(error: FarmDeskError) -> Cause:
    if isinstance(error, TakenOver):
        return Cause.TAKEN_OVER
    if isinstance(error, PhoneFault):
        return Cause.PHONE
    return Cause.CHECK if isinstance(error, BrokenCheck) else Cause.SETUP
