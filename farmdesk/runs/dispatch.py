"""Playing a list of instances across a run's phones, while phones are lost and come back."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic

from farmdesk.episodes.agent import Agent
from farmdesk.episodes.play import play
from farmdesk.errors import FarmDeskError
from farmdesk.records import Cause, Trajectory
from farmdesk.runs.held_phone import HeldPhone
from farmdesk.runs.job import RunContext
from farmdesk.tasks.instances import Split, Template

# So that a task which itself brings a phone down does not go round the whole farm.
MOST_TRIES = 3
_LOOK_EVERY_S = 0.1


@dataclass(slots=True)
class Order:
    """One episode to be played."""

    template: Template
    seed: int
    tries: int = 0
    lost_on: set[str] = field(default_factory=set)

    def settled_by(self, phone_id: str, cause: Cause | None, *, began: bool) -> bool:
        """Count an episode of it. A takeover, or a phone that was away from the start, costs it no try."""
        if cause is Cause.PHONE:
            self.lost_on.add(phone_id)
            self.tries += began
        return cause not in (Cause.PHONE, Cause.TAKEN_OVER) or self.tries >= MOST_TRIES


class Dispatch:
    def __init__(
        self,
        context: RunContext,
        agent: Agent,
        split: Split,
        on_played: Callable[[Trajectory], Awaitable[None]],
    ) -> None:
        self.left = 0
        self._context, self._agent, self._split, self._on_played = context, agent, split, on_played
        self._waiting: deque[Order] = deque()
        self._returned = asyncio.Event()
        self._sound = {phone.id for phone in context.phones}
        self._doubted_since: float | None = None

    async def play_all(self, orders: Iterable[Order], patience_s: float | None) -> None:
        """A lost episode is played again, on another phone if it can be. Raises if all are away for `patience_s`."""
        self._waiting.extend(orders)
        self.left = len(self._waiting)
        async with asyncio.TaskGroup() as group:
            workers = [group.create_task(self._play_on(phone)) for phone in self._context.phones]
            while self.left and not self._has_given_up(patience_s):
                await asyncio.sleep(_LOOK_EVERY_S)
            for worker in workers:
                worker.cancel()
        if self.left:
            fault = next((phone.fault for phone in self._context.phones if phone.fault), "")
            raise FarmDeskError(
                f"Every phone was lost, with {self.left} episodes left to play ({fault}). "
                "Bring one back, and resume the run"
            )

    def _has_given_up(self, patience_s: float | None) -> bool:
        """The time runs from when the last phone went, and starts again only once an episode gets to its end."""
        if patience_s is None or self._sound or any(phone.taken_over for phone in self._context.phones):
            return False
        self._doubted_since = self._doubted_since or monotonic()
        return monotonic() - self._doubted_since > patience_s

    async def _play_on(self, phone: HeldPhone) -> None:
        while True:
            self._sound.discard(phone.id)
            await phone.ready()
            self._sound.add(phone.id)
            if order := self._order_for(phone):
                await self._play(phone, order)
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._returned.wait()

    def _order_for(self, phone: HeldPhone) -> Order | None:
        for place, order in enumerate(self._waiting):
            if phone.id not in order.lost_on or self._sound <= order.lost_on:
                del self._waiting[place]
                return order
        return None

    async def _play(self, phone: HeldPhone, order: Order) -> None:
        instance = order.template.draw(order.seed, self._split)
        show = partial(self._context.show, phone, instance.instruction)
        trajectory = await play(phone, instance, self._agent, pixels=True, watch=show)
        phone.played(instance, trajectory)
        if trajectory.last_screen:
            show(trajectory.last_screen, None)
        await self._on_played(trajectory)
        if trajectory.verdict.cause is not Cause.PHONE:
            self._doubted_since = None
        if order.settled_by(phone.id, trajectory.verdict.cause, began=bool(trajectory.steps or trajectory.lifecycle)):
            self.left -= 1
        else:
            self._waiting.appendleft(order)
            self._returned.set()
            self._returned.clear()
        # An episode that fails at once never waits, and the control channel shares this loop.
        await asyncio.sleep(0)
