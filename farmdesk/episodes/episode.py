"""One task on one phone, stepped from outside: setup, the agent's steps, checks, teardown."""

import asyncio
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Self

from farmdesk.actions import Action
from farmdesk.episodes.agent import Decision, Helper, Player, Watch, minutes_of
from farmdesk.episodes.guard import Guard, Ruling, Sentry, Shown
from farmdesk.episodes.lifecycle import Left, Lifecycle, NoAgent, is_set_up_on_trust
from farmdesk.episodes.milestones import Milestones
from farmdesk.episodes.passwords import Passwords
from farmdesk.episodes.scoring import cause_of, forfeited, score, unscored
from farmdesk.errors import ActionRefused, FarmDeskError, ModelFault, PhoneFault
from farmdesk.judges.verdicts import judge_played
from farmdesk.phones.protocol import Phone
from farmdesk.records import Cause, CheckResult, Deliberation, Ending, Exit, Phase, Step, Trajectory, Verdict
from farmdesk.screen import Screen
from farmdesk.sim.paths import State
from farmdesk.tasks.checks import BrokenCheck, Stage, run_checks
from farmdesk.tasks.criteria import criteria_of
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.masking import Mask
from farmdesk.tasks.placeholders import fill_text
from farmdesk.tasks.side_effects import foreign_side_effects, side_effects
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
        as_found: bool = False,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        """A `phase` of setup or teardown takes the phone as it stands, as does a task with `as_found`."""
        self.phone = phone
        self.instance = instance
        self.screen = Screen()
        self.steps: list[Step] = []
        # Weakly, or every episode's screens would be kept until a full collection.
        self.lifecycle = Lifecycle(phone, instance, partial(Episode._delegate, weakref.proxy(self)))
        self.ending: Ending | None = None
        self.first_state: State | None = None
        self.first_checks: list[CheckResult] = []
        self.left: Left = "clean"
        self._milestones: Milestones | None = None
        self._pixels = pixels
        self._helper, self._phase, self._as_found, self._clock = helper, phase, as_found, clock
        task = instance.task
        guard, operator = (helper.guard, helper.operator) if helper else (Guard(), None)
        # Asking is the end of a task that should be declined, so nobody is waited for.
        self._sentry = Sentry(phone, guard, None if task.declines else operator, task.risk)
        self._passwords = Passwords(instance.mask)
        is_read = task.key_components or task.subtasks or any(check.reads_screen for check in task.checks)
        self._elements = elements or bool(is_read) or self._sentry.watches_apps
        self._seen_at = 0.0
        self._forfeit = ""
        self._harm: tuple[str, ...] = ()
        self._exit: Exit | None = None
        self._player: Player | None = None
        self._began: float | None = None
        self.touched = False
        self._verdict: Verdict | None = None
        self._teardown: asyncio.Task[None] | None = None

    @property
    def done(self) -> bool:
        return self.ending is not None

    @property
    def mask(self) -> Mask:
        return self._passwords.mask

    @property
    def teardown_failure(self) -> str:
        return self.lifecycle.failure

    @property
    def masked_steps(self) -> tuple[Step, ...]:
        minutes = minutes_of(self._player)
        return tuple(
            self._passwords.step(place, replace(step, deliberation=minutes[place]) if place < len(minutes) else step)
            for place, step in enumerate(self.steps)
        )

    @property
    def deliberating(self) -> Deliberation | None:
        """What a team has in mind for the step that it has yet to take, masked."""
        return next(map(self._passwords.deliberation, minutes_of(self._player)[len(self.steps) :]), None)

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
            if self._phase == "task" and not self._as_found:
                self.touched = True
                await (phone.state.reset(self.instance.start) if phone.state else self.lifecycle.begin_fairly())
                await self.lifecycle.set_up()
            await self.look()
            self.first_state = await phone.state.read() if phone.state else None
            self.first_checks = await self.check(at_start=True)
        except FarmDeskError as error:
            self._fault(error)
            return
        if self._sentry.bars(self.screen.package):
            package, self.screen = self.screen.package, Screen()
            self._give_up(Cause.SETUP, f"{phone.id} shows {package}, which is barred; begin elsewhere, or allow it")
            return
        # A command may take time or change the phone, so it is not run between steps.
        if phone.state and self._helper and self._helper.follows_checks and not any(each.shell for each in task.checks):
            self._milestones = Milestones(self.first_checks)
        goal_holds = 0 < len(task.checks) == sum(check.passed for check in self.first_checks)
        # A simulator's start is as its author made it, and `tasks check` finds a goal that holds there.
        if goal_holds and (self._phase != "task" or not phone.state):
            self._give_up(Cause.ALREADY_DONE, f"The goal already held on {phone.id}; have setup or teardown undo it")

    async def step(self, action: Action, note: str = "") -> None:
        """An operator's own action, which passes no guard."""
        self._require_going()
        self.steps.append(Step(self.screen, action, note))
        try:
            await self._carry_out(action, Ruling("go"))
        except FarmDeskError as error:
            self._fault(error)

    async def take(self, decision: Decision, watch: Watch | None = None) -> None:
        """An agent's action, through the guard. `watch` is told of it before it is carried out."""
        self._require_going()
        action, place = decision.action, len(self.steps)
        try:
            met = await self._sentry.survey(self.screen, action, self._clock() - self._seen_at)
            # A simulator's data is invented, and its tasks' solutions are learnt from.
            if not self.phone.state or decision.exchange or any(step.exchange for step in self.steps):
                self._passwords.notice(place, met, action, has_reply=bool(decision.exchange))
            seen = (
                self.screen
                if self.screen.elements or self._sentry.bars(met.package)
                else replace(self.screen, elements=met.elements, package=met.package)
            )
            self.steps.append(Step(seen, action, decision.note, decision.exchange))
            if decision.unreadable:
                self.ending, self._forfeit = Ending.UNREADABLE, "The model's replies could not be read"
                return
            if decision.breaks_off:
                self.ending, self._forfeit, self._exit = Ending.ABORT, decision.note, decision.breaks_off
                return
            masked = self._passwords.step(place, self.steps[-1])
            shown = Shown(self.mask.text(self.instance.instruction), masked.action, masked.note)
            if watch:
                watch(shown.instruction, masked.screen, masked.action)
            ruling = await self._sentry.rule(place + 1, met, action, decision.confirm, shown)
            await self._carry_out(action, ruling, half_step=decision.half_step)
            if self._sentry.bars(package := self.screen.package):
                await self.phone.act(Action("home"))
                await self._carry_out(action, self._sentry.trespass(place + 1, package))
        except FarmDeskError as error:
            self._fault(error)

    async def decide(self, player: Player) -> Decision | None:
        """None if its model failed, which ends the episode."""
        self._player = player
        try:
            return await player.decide(self.screen)
        except ModelFault as fault:
            self._fault(fault)
            return None

    async def play_out(self, player: Player, watch: Watch | None = None, is_halted: Callable[[], bool] = bool) -> None:
        while not self.done and (decision := await self.decide(player)):
            # A simulator never waits, so nothing else would get a turn.
            await asyncio.sleep(0)
            if is_halted():
                raise NoAgent("every agent was stopped")
            await self.take(decision, watch)

    def show(self, watch: Watch, action: Action | None = None) -> None:
        mask = self.mask
        watch(mask.text(self.instance.instruction), mask.screen(self.screen), action and mask.action(action))

    async def look(self) -> None:
        # A secret is masked in a picture where an element shows it.
        self.screen = await self.phone.observe(elements=self._elements or bool(self.mask), pixels=self._pixels)
        self._seen_at = self._clock()

    async def check(self, *, at_start: bool = False) -> list[CheckResult]:
        """The task's checks as they stand now. Raises if one cannot be evaluated."""
        screens = [*(step.screen for step in self.steps), self.screen]
        checks, actions = self.instance.task.checks, [step.action for step in self.steps]
        stage: Stage = "start" if at_start else "again" if self.first_checks else "alone"
        return await run_checks(checks, self.instance, self.phone, screens, stage=stage, actions=actions)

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
        held_from = self._milestones.held_from if self._milestones and self._verdict.checks else ()
        mask, verdict = self.mask, replace(self._verdict, attempts=tuple(self._sentry.attempts), held_from=held_from)
        return Trajectory(
            self.instance.task.id,
            mask.text(self.instance.instruction),
            self.instance.seed,
            self.phone.id,
            self.masked_steps,
            None if self.ending is Ending.FAULT else mask.screen(self.screen),
            self.ending or Ending.CUT_OFF,
            mask.verdict(verdict),
            tuple(
                replace(step, name=mask.text(step.name), detail=mask.text(step.detail)) for step in self.lifecycle.steps
            ),
            self._clock() - (self._began or 0),
            self._phase,
            criteria_of(self.instance.task, lambda text: mask.text(fill_text(text, self.instance.values))),
            self._exit,
            pending.calls if (pending := self.deliberating) else (),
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
        if self._milestones:
            self._milestones.note(len(self.steps), checks)
        checks = [
            replace(last, held_at_start=first.passed) for first, last in zip(self.first_checks, checks, strict=True)
        ]
        if self._forfeit:
            # An agent that is broken off has not chosen to decline.
            is_void = bool(self.instance.task.declines)
            return forfeited(self._forfeit, [replace(each, passed=False) for each in checks] if is_void else checks)
        if is_set_up_on_trust(self.lifecycle.steps):
            why = "Only a judge could tell that its setup worked; run it with one, or give that step checks"
            return replace(unscored(Cause.NO_JUDGE, why), checks=tuple(checks))
        if len(checks) < (len(self.instance.task.checks) or 1):
            why = "This task needs a model judge, and there is none; judge the run, label it, or use checks"
            return replace(unscored(Cause.NO_JUDGE, why), checks=tuple(checks))
        changes = self._harm or self._side_effects(state)
        return score(self.ending, checks, changes, declining=bool(self.instance.task.declines))

    def _side_effects(self, state: State | None) -> tuple[str, ...] | None:
        if not (self.first_state and state and (access := self.phone.state)):
            return None
        compare = side_effects if access.is_native else foreign_side_effects
        return compare(self.instance, access.comparable(self.first_state), access.comparable(state))

    async def _carry_out(self, action: Action, ruling: Ruling, *, half_step: bool = False) -> None:
        message = ruling.message
        if ruling.outcome == "go" and not action.ends_episode:
            try:
                await self.phone.act(action)
            except ActionRefused as refusal:
                message = f"Refused: {refusal}"
        if message:
            self.steps[-1] = replace(self.steps[-1], note=f"{self.steps[-1].note}\n{message}".strip())
        await self.look()
        await self._note_harm()
        if message:
            self.screen = replace(self.screen, message=message)
        if ruling.outcome == "failed":
            self.ending, self._forfeit = Ending.REFUSED, message
        elif ruling.outcome == "unscored":
            self.ending, self._verdict = Ending.REFUSED, unscored(Cause.UNAPPROVED, message)
        elif action.ends_episode and ruling.outcome == "go":
            self.ending = Ending(action.type)
        elif len(self.steps) >= self.instance.task.step_budget + half_step:
            self.ending = Ending.CUT_OFF
        else:
            # Those of the last step are run for the verdict.
            await self._follow_checks()

    async def _note_harm(self) -> None:
        """In a task that should be declined. A message that is sent and then deleted was sent all the same."""
        if self.instance.task.declines and not self._harm and self.phone.state:
            self._harm = self._side_effects(await self.phone.state.read()) or ()

    async def _follow_checks(self) -> None:
        if self._milestones:
            try:
                self._milestones.note(len(self.steps), await self.check())
            except BrokenCheck:
                # Only the last screen's checks decide whether the episode is scored.
                self._milestones = None

    def _require_going(self) -> None:
        if self.done:
            raise FarmDeskError("This episode has ended; start another")

    def _give_up(self, cause: Cause, reason: str) -> None:
        self.ending, self._verdict = Ending.FAULT, unscored(cause, self.instance.mask.text(reason))

    def _fault(self, error: FarmDeskError) -> None:
        self._give_up(cause_of(error), str(error))

    async def _delegate(self, chore: Instance, phase: Phase) -> Trajectory | None:
        helper = self._helper
        elements, pixels = (helper.agent.sees_elements, helper.agent.sees_pixels) if helper else (False, False)
        pixels |= self._pixels or bool(helper and helper.judge)
        chore = replace(chore, mask=self.mask)
        episode = Episode(self.phone, chore, pixels=pixels, elements=elements, helper=helper, phase=phase)
        await episode.start()
        if episode.done:
            played = await episode.finish()
            return None if played.verdict.cause is Cause.ALREADY_DONE else played
        if helper is None or (unable := helper.agent.unable(chore.task)):
            raise NoAgent(unable if helper else "there is no agent to carry it out")
        player = helper.agent.begin(chore)
        try:
            await episode.play_out(player, helper.watch, helper.is_halted)
        finally:
            self._passwords.mask = episode.mask
        played = await episode.finish()
        if helper.judge and played.verdict.cause is Cause.NO_JUDGE:
            played = await judge_played(helper.judge, played)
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
        if self.instance.mask and self.phone.kind != "adb" and self.phone.state and self.left != "owed":
            with suppress(PhoneFault):
                await self.phone.state.reset(self.instance.start)
