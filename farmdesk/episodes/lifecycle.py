"""An episode's setup and teardown, with teardown's retries and its recovery."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Literal

from farmdesk.actions import Action
from farmdesk.episodes.scoring import error_of
from farmdesk.episodes.scripts import describe, perform
from farmdesk.errors import FarmDeskError, ModelFault, PhoneFault
from farmdesk.phones.protocol import Phone
from farmdesk.records import Cause, Ending, Outcome, Phase, PhaseStep, Stage, Trajectory
from farmdesk.screen import Screen
from farmdesk.tasks.checks import run_checks
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.model import Task
from farmdesk.tasks.parts import LifecycleStep
from farmdesk.tasks.placeholders import fill_text

SCRIPT_TRIES = 2
AGENT_TRIES = 3
# An agent that works 30% of the time then fails them all once in 35 times.
AGENT_TRIES_WITHOUT_RECOVERY = 10
# Teardown is still tried on a phone that has just failed, but is not waited for at length.
_LOST_PHONE_S = 4

UNVERIFIED = "the agent says that it is done; nothing has verified that"

Left = Literal["clean", "owed", "dirty"]
"""How a phone was left. Teardown is `owed` when it had no fair try, and the phone is `dirty` when it failed."""
Delegate = Callable[[Instance, Phase], Awaitable[Trajectory | None]]
"""Has the agent play a step as an episode. None means that there was nothing to do."""


class NoAgent(FarmDeskError):
    """There is nobody to carry out an `agent` step, or the guard does not let the agent."""


def is_set_up_on_trust(steps: Sequence[PhaseStep]) -> bool:
    return any(step.phase == "setup" and step.detail == UNVERIFIED for step in steps)


class Lifecycle:
    def __init__(self, phone: Phone, instance: Instance, delegate: Delegate) -> None:
        self.steps: list[PhaseStep] = []
        self.doing = ""
        self.hurried = False
        """The run is stopping, so an agent gets one try, and none if a script can do its work."""
        self.failure = ""
        """Why teardown last failed."""
        self._phone, self._instance, self._task, self._delegate = phone, instance, instance.task, delegate
        self._lacked_agent = self._lacked_model = False

    async def begin_fairly(self) -> None:
        """So that no screen that an earlier phase left open helps or hinders the next."""
        apps = [fill_text(app, self._instance.values) for app in self._task.used_apps]
        await self._phone.stop_apps(apps)
        await self._phone.act(Action("home"))

    async def set_up(self) -> None:
        for number, step in enumerate(self._task.setup, 1):
            if error := await self._perform("setup", step):
                error.args = (f"{self._phone.id}: setup step {number} failed: {error}",)
                raise error

    async def tear_down(self, *, lost: bool = False) -> Left:
        """`lost` is whether the phone has just failed."""
        try:
            async with asyncio.timeout(_LOST_PHONE_S if lost else None):
                if await self._tidy(with_agent=not lost):
                    return "clean"
        except (PhoneFault, TimeoutError) as error:
            self.failure = self._instance.mask.text(str(error)) or f"{self._phone.id} was lost"
            return "owed"
        return "owed" if (self.hurried or lost or self._lacked_model) and self._by_agent else "dirty"

    @property
    def _by_agent(self) -> bool:
        return any(step.agent for step in self._task.teardown)

    async def _tidy(self, *, with_agent: bool) -> bool:
        task = self._task
        tries = (AGENT_TRIES if task.recovery else AGENT_TRIES_WITHOUT_RECOVERY) if self._by_agent else SCRIPT_TRIES
        for tried in range(1 if self._phone.state else tries):
            if self._by_agent and (self._lacked_agent or not with_agent or (self.hurried and (tried or task.recovery))):
                self.failure = self.failure or "its agent had no turn"
                # Recovery need only do the agent's part.
                for step in () if tried else task.teardown:
                    if not step.agent:
                        await self._try("teardown", [step], verify=False)
                break
            if await self._try("teardown", task.teardown):
                return True
        return bool(task.recovery) and await self._try("recovery", task.recovery)

    async def _try(self, stage: Stage, steps: Sequence[LifecycleStep], *, verify: bool = True) -> bool:
        """Each step is tried whatever became of the one before, unless the phone itself is gone."""
        if any(step.launch or step.actions or step.agent for step in steps):
            await self.begin_fairly()
        worked = True
        for step in steps:
            if error := await self._perform(stage, step):
                if isinstance(error, PhoneFault):
                    raise error
                worked, self.failure = False, f"{self.steps[-1].name}: {self.steps[-1].detail}"
        return await self._is_clean(stage) if verify and self._task.clean else worked

    async def _is_clean(self, stage: Stage) -> bool:
        checks, phone = self._task.clean, self._phone
        try:
            screen = await phone.observe() if any(check.reads_screen for check in checks) else Screen()
            results = await run_checks(checks, self._instance, phone, [screen])
            found = [PhaseStep(stage, f"clean: {each.name}", each.passed, f"Found: {each.found}") for each in results]
        except PhoneFault:
            raise
        except FarmDeskError as error:
            found = [PhaseStep(stage, "clean", False, self._instance.mask.text(str(error)))]
        self.steps += found
        if failed := next((step for step in found if not step.ok), None):
            self.failure = f"{failed.name}: {failed.detail}"
        return not failed

    async def _perform(self, stage: Stage, step: LifecycleStep) -> FarmDeskError | None:
        mask, failure, detail = self._instance.mask, None, ""
        self.doing = name = mask.text(describe(step, self._instance.values))
        try:
            async with asyncio.timeout(step.limit_s):
                if step.agent:
                    detail = await self._ask_agent("setup" if stage == "setup" else "teardown", step)
                else:
                    await perform(step, self._instance.values, self._phone)
        except TimeoutError:
            failure = FarmDeskError(f"timed out after {step.limit_s:g} s; mend the step or raise its timeout_s")
        except FarmDeskError as error:
            failure = error
            self._lacked_agent |= isinstance(error, NoAgent | ModelFault)
            self._lacked_model |= isinstance(error, ModelFault)
        finally:
            self.doing = ""
        self.steps.append(PhaseStep(stage, name, failure is None, mask.text(str(failure or detail))))
        return failure

    async def _ask_agent(self, phase: Phase, step: LifecycleStep) -> str:
        task = self._task
        # Where another step follows, the task's `clean` is not yet to be expected.
        is_last = phase == "teardown" and step is task.teardown[-1]
        chore = Task.model_construct(
            id=task.id,
            instruction=step.agent or "",
            max_steps=step.max_steps or task.step_budget,
            checks=step.checks or (task.clean if is_last else ()),
            solution=step.solution,
            risk=task.risk,
        )
        instruction = fill_text(chore.instruction, self._instance.values)
        played = await self._delegate(replace(self._instance, task=chore, instruction=instruction), phase)
        if played is None:
            return "there was nothing to do"
        verdict = played.verdict
        holds = all(check.passed for check in verdict.checks)
        if verdict.cause is Cause.NO_JUDGE and played.ending is Ending.COMPLETE and holds:
            return UNVERIFIED
        if played.ending is Ending.REFUSED:
            raise NoAgent(verdict.reason)
        if verdict.outcome is Outcome.PASSED or (verdict.progress == 1 and played.ending is not Ending.UNREADABLE):
            return verdict.reason
        raise error_of(verdict) if verdict.cause is not Cause.NO_JUDGE else FarmDeskError("the agent did not finish it")
