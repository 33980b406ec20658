"""The phones of a run, and the work that is going on each, while they join and leave."""

import asyncio
from collections.abc import Callable, Collection, Coroutine, Iterable
from typing import Any

from farmdesk.runs.held_phone import HeldPhone
from farmdesk.uncut import uncut

Work = Callable[[HeldPhone], Coroutine[Any, Any, None]]


class Crew:
    def __init__(self, phones: Iterable[HeldPhone] = ()) -> None:
        self.phones = list(phones)
        self._shifts: list[_Shift] = []

    async def on_each_phone(self, work: Work) -> None:
        """Until cancelled, or until the work fails on a phone."""
        self._shifts.append(shift := _Shift(work))
        try:
            for phone in self.phones:
                shift.begin(phone)
            await shift.failed.wait()
        finally:
            try:
                await uncut(_all_done(shift.close()))
            finally:
                self._shifts.remove(shift)
                shift.forget()
                if shift.errors:
                    raise ExceptionGroup("The work on a phone failed", shift.errors)

    def add(self, phone: HeldPhone) -> None:
        self.phones.append(phone)
        for shift in self._shifts:
            shift.begin(phone)

    async def remove(self, phone: HeldPhone) -> None:
        """Returns once its work has ended, teardown included."""
        self.phones.remove(phone)
        await _all_done([task for shift in self._shifts for task in shift.end([phone])])


class _Shift:
    """One call of `on_each_phone`. Unlike a task group it cancels no task twice, which would hurry a teardown."""

    def __init__(self, work: Work) -> None:
        self.failed = asyncio.Event()
        self.errors: list[Exception] = []
        self._work = work
        self._tasks: dict[HeldPhone, asyncio.Task[None]] = {}
        self._ending: set[HeldPhone] = set()
        self._is_closed = False

    def begin(self, phone: HeldPhone) -> None:
        if not self._is_closed:
            self._tasks[phone] = asyncio.create_task(self._work_on(phone))

    def end(self, phones: Iterable[HeldPhone]) -> list[asyncio.Task[None]]:
        tasks = {phone: self._tasks[phone] for phone in phones if phone in self._tasks}
        for phone, task in tasks.items():
            if phone not in self._ending:
                self._ending.add(phone)
                task.cancel()
        return list(tasks.values())

    def close(self) -> list[asyncio.Task[None]]:
        self._is_closed = True
        return self.end(self._tasks)

    def forget(self) -> None:
        """A cancelled task's traceback leads back here, and would keep all that was played until a full collection."""
        self._tasks.clear()

    async def _work_on(self, phone: HeldPhone) -> None:
        try:
            await self._work(phone)
        except Exception as error:
            self.errors.append(error)
            self.failed.set()


async def _all_done(tasks: Collection[asyncio.Task[None]]) -> None:
    if tasks:
        await asyncio.wait(tasks)
