"""A team's part in one episode: reflect on the last action, take notes, plan, and choose the next."""

import asyncio
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from farmdesk.actions import Action
from farmdesk.agents.memory.playing import ShortcutPlay
from farmdesk.agents.memory.recall import Recalled
from farmdesk.agents.memory.store import Memory
from farmdesk.agents.team.definition import Role, Team
from farmdesk.agents.team.member import Garbled, Member
from farmdesk.agents.team.operating import calls_shortcuts, choose
from farmdesk.agents.team.perception import Percept, perceive
from farmdesk.agents.team.prompts import PRECONDITION, sections
from farmdesk.agents.team.replies import Call, Direction, Holds, Move, Notes, Review
from farmdesk.agents.team.situation import Situation
from farmdesk.episodes.agent import Decision
from farmdesk.records import Deliberation, Exchange, Exit, Reflection, ShortcutUse
from farmdesk.screen import Screen
from farmdesk.tasks.instances import Instance

# A long list, a deep page or a slow app takes many of these.
_MAY_REPEAT = ("swipe", "back", "wait")


@dataclass
class _Turn:
    """A move of the Operator's, from its choice until it is reflected on."""

    move: Move
    before: Percept
    left: deque[Action] = field(default_factory=deque)
    play: ShortcutPlay | None = None
    has_acted: bool = False
    problem: str = ""


def recall_for(memory: Memory, instance: Instance, operator: Member) -> Recalled:
    recalled = memory.recall(instance.mask.text(instance.instruction), instance.task.apps)
    return recalled if calls_shortcuts(operator) else replace(recalled, shortcuts=())


class TeamPlayer:
    def __init__(self, team: Team, members: Mapping[Role, Member], memory: Memory, instance: Instance) -> None:
        self.minutes: list[Deliberation] = []
        self._team, self._members, self._memory, self._instance = team, members, memory, instance
        self._known = Situation(instance.instruction)
        self._turn: _Turn | None = None
        self._closing: Decision | None = None
        self._repeated: tuple[object, int] = (None, 0)

    async def decide(self, screen: Screen) -> Decision:
        known = self._known
        if not self.minutes:
            known.recalled = await asyncio.to_thread(
                recall_for, self._memory, self._instance, self._members["operator"]
            )
        self.minutes.append(Deliberation(known.plan, known.subgoal, known.notes, memory_version=known.recalled.version))
        if self._closing:
            return self._closing
        if self._turn and (decision := await self._go_on(self._turn, screen)):
            return decision
        try:
            return await self._deliberate(await perceive(screen, self._members.get("perceptor"), self._log))
        except Garbled as garbled:
            return Decision(Action("noop"), str(garbled), unreadable=True)

    async def _deliberate(self, percept: Percept) -> Decision:
        known, team = self._known, self._team
        if self._turn:
            await self._reflect(self._turn, percept)
        if len(known.failures) >= team.most_failures:
            return _break_off(Exit.FAILURES, f"The team stopped after {len(known.failures)} failed actions in a row")
        if (repeats := self._repeated[1]) >= team.most_repeats:
            return _break_off(Exit.REPEATS, f"The team stopped after one action changed nothing {repeats} times")
        escalated = len(known.failures) >= team.escalate_after
        facts = known.for_manager(percept, self._steps_left, escalated=escalated)
        direction = await self._members["manager"].ask(Direction, facts, [percept.screen], self._log)
        known.plan, known.subgoal = direction.plan or known.plan, direction.subgoal
        self._minute(plan=known.plan, subgoal=known.subgoal, escalated=escalated)
        if direction.status != "continue":
            return self._close(direction)
        move = await choose(self._members["operator"], known.for_operator(), percept, self._log)
        exchange = self._deciding_call()
        self._turn = turn = _Turn(move, percept, deque(move.actions))
        self._minute(expected=move.expected, shortcut=move.call.name if move.call else "")
        try:
            if move.call:
                await self._start(turn, move.call)
        except BaseException:
            # Its step will never be taken, but its tokens were spent.
            self._log(exchange)
            raise
        first = await self._go_on(turn, percept.screen) or Decision(Action("noop"), turn.problem)
        return first._replace(note="\n".join(filter(None, (move.thought, first.note))), exchange=exchange)

    @property
    def _steps_left(self) -> int:
        return self._instance.task.step_budget - len(self.minutes) + 1

    def _close(self, direction: Direction) -> Decision:
        is_finished = direction.status == "finished"
        last = Decision(Action("complete" if is_finished else "abort"))
        first = last
        if is_finished and direction.answer:
            first, self._closing = Decision(Action("answer", text=direction.answer), half_step=True), last
        return first._replace(note=direction.thought, exchange=self._deciding_call())

    async def _start(self, turn: _Turn, call: Call) -> None:
        async def holds(words: str, screen: Screen) -> bool:
            facts = sections(statement=words, screen=str(turn.before))
            with suppress(Garbled):
                return (
                    await self._members["reflector"].briefed(PRECONDITION).ask(Holds, facts, [screen], self._log)
                ).holds
            return False

        if entry := self._known.recalled.shortcut(call.name):
            turn.play = ShortcutPlay(entry, call.arguments)
            await turn.play.start(await _with_elements(turn.before.screen), holds)
        else:
            turn.problem = f"There is no shortcut {call.name!r}"

    async def _go_on(self, turn: _Turn, screen: Screen) -> Decision | None:
        """The move's next step, for which no model is asked. None once it is over."""
        decision = None
        if turn.play:
            decision, turn.problem = turn.play.next(await _with_elements(screen)), turn.play.problem
        elif turn.left and not (turn.has_acted and screen.message):
            decision = Decision(turn.left.popleft())
        if decision:
            turn.has_acted = True
            self._minute(shortcut=turn.move.call.name if turn.move.call else "")
        return decision and decision._replace(confirm=turn.move.confirm)

    async def _reflect(self, turn: _Turn, after: Percept) -> None:
        known, move, message = self._known, turn.move, after.screen.message
        if use := turn.play and turn.play.use:
            self._minute(-2, shortcut_use=ShortcutUse(use.entry.id, use.result, use.detail))
        self._count_repeat(turn, after)
        kinds = {each.type for each in move.actions}
        if kinds == {"ask"}:
            known.answers.append(f"{move}. {message}")
            return
        if kinds == {"noop"}:
            known.recent.append(f"The Operator saw nothing to do. {move.thought}")
            return
        if turn.problem or message:
            has_moved = turn.play and turn.has_acted and str(turn.before) != str(after)
            error = " ".join(filter(None, (turn.problem and f"{turn.problem}.", message)))
            reflection = Reflection("wrong_page" if has_moved else "no_change", error)
        else:
            facts = known.for_reflector(str(move), move.expected or move.thought, turn.before, after)
            review = await self._members["reflector"].ask(Review, facts, [turn.before.screen, after.screen], self._log)
            reflection = Reflection(review.result, review.error, review.progress)
        self._minute(-2, reflection=reflection)
        known.note(str(move), reflection)
        if reflection.result == "worked":
            # The old notes still serve.
            with suppress(Garbled):
                facts = known.for_notetaker(after)
                known.notes = (await self._members["notetaker"].ask(Notes, facts, [after.screen], self._log)).notes
            self._minute(notes=known.notes)

    def _count_repeat(self, turn: _Turn, after: Percept) -> None:
        """A key that is pressed three times and shows each press is no repeat."""
        last, times = self._repeated
        may_repeat = any(each.type in _MAY_REPEAT for each in turn.move.actions)
        if may_repeat or str(turn.before) != str(after):
            self._repeated = (None, 0)
        else:
            self._repeated = (str(turn.move), times + 1 if str(turn.move) == last else 1)

    def _minute(self, place: int = -1, **changes: Any) -> None:
        self.minutes[place] = replace(self.minutes[place], **changes)

    def _log(self, exchange: Exchange) -> None:
        self._minute(calls=(*self.minutes[-1].calls, exchange))

    def _deciding_call(self) -> Exchange:
        """The latest, which becomes the step's own."""
        *earlier, latest = self.minutes[-1].calls
        self._minute(calls=tuple(earlier))
        return latest


def _break_off(reason: Exit, why: str) -> Decision:
    return Decision(Action("abort"), why, breaks_off=reason)


async def _with_elements(screen: Screen) -> Screen:
    """For a shortcut, by OCR where there are none."""
    if screen.elements:
        return screen
    return replace(screen, elements=tuple((await perceive(screen, None, lambda _: None)).elements))
