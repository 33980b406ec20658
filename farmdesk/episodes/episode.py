"""One task on one phone, stepped from outside: setup, the agent's steps, checks, teardown."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Self

from farmdesk.actions import Action
from farmdesk.episodes.agent import Helper, Player, Watch
from farmdesk.episodes.lifecycle import Left, Lifecycle, NoAgent
from farmdesk.episodes.scoring import cause_of, score, unscored
from farmdesk.errors import ActionRefused, FarmDeskError, PhoneFault
from farmdesk.phones.protocol import Phone
from farmdesk.records import Cause, CheckResult, Ending, Phase, Step, Trajectory, Verdict
from farmdesk.screen import Screen
from farmdesk.sim.paths import State
from farmdesk.tasks.checks import run_checks, side_effects
from farmdesk.tasks.instances import Instance
from farmdesk.uncut import uncut


class Episode:
    """Faults never escape: they end the episode unscored. Under `async with`, teardown survives cancellation."""

    def __init__(
        self,
        phone: Phone,
        instance: Instance,
        *,
        pixels: bool = False,
        elements: bool = True,
        helper: Helper | None = None,
        phase: Phase = "task",
        clock: Callable[[], float] = monotonic,
    ) -> None:
        """A `phase` of setup or teardown takes the phone as it stands."""
        self.phone = phone
        self.instance = instance
        self.screen = Screen()
        self.steps: list[Step] = []
        self.lifecycle = Lifecycle(phone, instance, self._delegate)
        self.ending: Ending | None = None
        self.first_state: State | None = None
        self.first_checks: list[CheckResult] = []
        self.left: Left = "clean"
        self._pixels = pixels
        # A secret is masked in a picture where an element shows it.
        self._elements = elements or bool(instance.mask) or any(check.reads_screen for check in instance.task.checks)
        self._helper, self._phase, self._clock = helper, phase, clock
        self._began: float | None = None
        self.touched = False
        self._verdict: Verdict | None = None
        self._teardown: asyncio.Task[None] | None = None

    @property
    def done(self) -> bool:
        return self.ending is not None

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException as error:
            await self.__aexit__(type(error))
            raise
        return self

    async def __aexit__(self, error_kind: type[BaseException] | None, *_: object) -> None:
        self.lifecycle.hurried |= error_kind is not None
        await self._tear_down()

    async def start(self) -> None:
        if self._began is not None:
            return
        self._began = self._clock()
        task, phone = self.instance.task, self.phone
        if task.needs_state and not phone.state:
            self._give_up(Cause.SETUP, f"{phone.id} has no state for {task.id} to use; run it on a simulator")
            return
        try:
            if self._phase == "task":
                await phone.make_ready()
                self.touched = True
                await (phone.state.write(self.instance.start) if phone.state else self.lifecycle.begin_fairly())
                await self.lifecycle.set_up()
            await self.look()
            self.first_state = await phone.state.read() if phone.state else None
            self.first_checks = await self.check(at_start=True)
        except FarmDeskError as error:
            self._fault(error)
            return
        goal_holds = 0 < len(task.checks) == sum(check.passed for check in self.first_checks)
        # A simulator's start is as its author made it, and `tasks check` finds a goal that holds there.
        if goal_holds and (self._phase != "task" or not phone.state):
            self._give_up(Cause.ALREADY_DONE, f"The goal already held on {phone.id}; have setup or teardown undo it")

    async def step(self, action: Action, note: str = "") -> None:
        if self.done:
            raise FarmDeskError("This episode has ended; start another")
        self.steps.append(Step(self.screen, action, note))
        try:
            if not action.ends_episode:
                await self._act(action)
            await self.look()
        except FarmDeskError as error:
            self._fault(error)
            return
        if action.ends_episode:
            self.ending = Ending(action.type)
        elif len(self.steps) >= self.instance.task.step_budget:
            self.ending = Ending.CUT_OFF

    async def play_out(self, player: Player, watch: Watch | None = None) -> None:
        while not self.done:
            action, note, *_ = await player.decide(self.screen)
            if watch:
                self.show(watch, action)
            # A simulator never waits, so nothing else would get a turn.
            await asyncio.sleep(0)
            await self.step(action, note)

    def show(self, watch: Watch, action: Action | None = None) -> None:
        mask = self.instance.mask
        watch(mask.text(self.instance.instruction), mask.screen(self.screen), action and mask.action(action))

    async def look(self) -> None:
        self.screen = await self.phone.observe(elements=self._elements, pixels=self._pixels)

    async def check(self, *, at_start: bool = False) -> list[CheckResult]:
        """The task's checks as they stand now. Raises if one cannot be evaluated."""
        screens = [*(step.screen for step in self.steps), self.screen]
        return await run_checks(self.instance.task.checks, self.instance, self.phone, screens, at_start=at_start)

    async def state(self) -> State | None:
        """The phone's state, if it has one and the episode goes on. For rewards and tools, never for the agent."""
        try:
            return await self.phone.state.read() if self.phone.state and not self.done else None
        except PhoneFault as error:
            self._fault(error)
            return None

    async def finish(self) -> Trajectory:
        """Judge, then tear down. An episode that has not ended counts as cut off. Secrets are masked in the result."""
        await self.start()
        self._verdict = self._verdict or await self._judge()
        await self._tear_down()
        mask = self.instance.mask
        return Trajectory(
            self.instance.task.id,
            mask.text(self.instance.instruction),
            self.instance.seed,
            self.phone.id,
            tuple(map(mask.step, self.steps) if mask else self.steps),
            None if self.ending is Ending.FAULT else mask.screen(self.screen),
            self.ending or Ending.CUT_OFF,
            self._verdict,
            tuple(self.lifecycle.steps),
            self._clock() - (self._began or 0),
            self._phase,
        )

    async def clean_up(self) -> None:
        """Only the teardown, for a phone that an earlier episode of this instance left dirty."""
        self.touched = True
        await self._tear_down()

    async def _judge(self) -> Verdict:
        self.ending = self.ending or Ending.CUT_OFF
        try:
            checks = await self.check()
            state = await self.phone.state.read() if self.phone.state else None
            await self.phone.confirm_unbroken()
        except FarmDeskError as error:
            return unscored(cause_of(error), self.instance.mask.text(str(error)))
        checks = [
            replace(last, held_at_start=first.passed) for first, last in zip(self.first_checks, checks, strict=True)
        ]
        if self.instance.task.needs_judge:
            why = "This task needs a model judge, and there is none; label it, or use checks"
            return replace(unscored(Cause.NO_JUDGE, why), checks=tuple(checks))
        changes = side_effects(self.instance, self.first_state, state) if self.first_state and state else None
        return score(self.ending, checks, changes)

    async def _act(self, action: Action) -> None:
        try:
            await self.phone.act(action)
        except ActionRefused as refusal:
            last = self.steps[-1]
            self.steps[-1] = replace(last, note=f"{last.note}\nRefused: {refusal}".strip())

    def _give_up(self, cause: Cause, reason: str) -> None:
        self.ending, self._verdict = Ending.FAULT, unscored(cause, self.instance.mask.text(reason))

    def _fault(self, error: FarmDeskError) -> None:
        self._give_up(cause_of(error), str(error))

    async def _delegate(self, chore: Instance, phase: Phase) -> Trajectory | None:
        helper = self._helper
        elements, pixels = (helper.agent.sees_elements, helper.agent.sees_pixels) if helper else (False, False)
        episode = Episode(self.phone, chore, pixels=self._pixels or pixels, elements=elements, phase=phase)
        await episode.start()
        if episode.done:
            played = await episode.finish()
            return None if played.verdict.cause is Cause.ALREADY_DONE else played
        if helper is None or (unable := helper.agent.unable(chore.task)):
            raise NoAgent(unable if helper else "there is no agent to carry it out")

        def watch(instruction: str, screen: Screen, action: Action | None) -> None:
            if helper.is_halted():
                raise NoAgent("every agent was stopped")
            if helper.watch:
                helper.watch(instruction, screen, action)

        player = helper.agent.begin(chore)
        await episode.play_out(player, watch)
        played = await episode.finish()
        if helper.on_played:
            await helper.on_played(played, player)
        return played

    async def _tear_down(self) -> None:
        if self.touched and (self.instance.task.tidies_up or self.instance.mask):
            self._teardown = self._teardown or asyncio.create_task(self._run_teardown())
            await uncut(self._teardown, on_cancel=lambda: setattr(self.lifecycle, "hurried", True))

    async def _run_teardown(self) -> None:
        # So it stays if something unforeseen ends this.
        self.left = "owed"
        self.left = await self.lifecycle.tear_down(lost=bool(self._verdict and self._verdict.cause is Cause.PHONE))
        # A workspace stores its simulators' state, which may now hold a secret.
        if self.instance.mask and self.phone.kind == "sim" and self.phone.state and self.left != "owed":
            await self.phone.state.write(self.instance.start)
