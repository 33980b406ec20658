"""What a hand does to a phone, and its way there: in order, and with no backlog."""

import asyncio
from collections import deque
from dataclasses import dataclass, replace
from typing import Literal

from farmdesk.actions import SCROLLS, Action
from farmdesk.errors import FarmDeskError
from farmdesk.service.views import PhoneResult
from farmdesk_ui.desk import Desk


@dataclass(frozen=True, slots=True)
class Touch:
    phase: Literal["down", "move", "up"]
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Scroll:
    x: int
    y: int
    right: float
    down: float


@dataclass(frozen=True, slots=True)
class Key:
    name: str


Input = Action | Touch | Scroll | Key


def merged(waiting: Input, newer: Input) -> Input | None:
    """One input that does for both, if there is one."""
    match waiting, newer:
        case Touch("move"), Touch("move"):
            return newer
        case Scroll(right=right, down=down), Scroll() as turn:
            return replace(turn, right=right + turn.right, down=down + turn.down)
        case Action("type", text=first), Action("type", text=second) if "\b" not in first + second:
            return Action("type", text=first + second)
        # A wheel turns faster than a phone swipes, and the backlog would go on after the hand has stopped.
        case Action(), Action() if waiting == newer and newer in SCROLLS.values():
            return newer
    return None


def require_all(results: list[PhoneResult]) -> None:
    if failed := [result for result in results if not result.ok]:
        more = f" (and {len(failed) - 1} more of the {len(results)} phones failed)" * (len(failed) > 1)
        raise FarmDeskError(failed[0].output + more)


class InputQueue:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._waiting: deque[tuple[list[str], Input]] = deque()
        self._sender: asyncio.Task[object] | None = None

    def put(self, phone_ids: list[str], given: Input) -> None:
        if self._waiting and self._waiting[-1][0] == phone_ids and (both := merged(self._waiting[-1][1], given)):
            self._waiting[-1] = (phone_ids, both)
        else:
            self._waiting.append((phone_ids, given))
        if self._sender is None or self._sender.done():
            self._sender = self._desk.spawn(self._send_in_order())

    async def settle(self) -> None:
        if self._sender:
            await asyncio.wait([self._sender])

    async def _send_in_order(self) -> None:
        while self._waiting:
            phone_ids, given = self._waiting.popleft()
            try:
                await self._send(phone_ids, given)
            except FarmDeskError as error:
                self._desk.failed.emit(str(error))
                # The rest was meant for a screen that never came, unless other phones follow. A finger must still lift.
                if len(phone_ids) == 1:
                    self._waiting = deque(each for each in self._waiting if getattr(each[1], "phase", "") == "up")

    async def _send(self, phone_ids: list[str], given: Input) -> None:
        api = self._desk.api
        match given:
            case Touch(phase, x, y):
                await api.touch(phone_ids, phase, x, y)
            case Scroll(x, y, right, down):
                await api.scroll(phone_ids, x, y, right, down)
            case Key(name):
                require_all(await api.press_key(phone_ids, name))
            case Action():
                require_all(await api.act_on(phone_ids, given))
