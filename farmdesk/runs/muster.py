"""Opening and closing the phones of a run's process: at its start and end, and as they join and leave."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import AsyncExitStack
from typing import Self

from farmdesk.errors import FarmDeskError
from farmdesk.phones.mobilegym import Browsers
from farmdesk.phones.simulated import SimPhone
from farmdesk.runs.board import Board
from farmdesk.runs.crew import Crew
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.held_phone import HeldPhone
from farmdesk.runs.holding import hold
from farmdesk.runs.leasing import Leases
from farmdesk.runs.manifest import PhoneChange, PlannedPhone
from farmdesk.runs.recorder import Recorder
from farmdesk.runs.status import Status
from farmdesk.runs.steward import Steward
from farmdesk.runs.visitors import Visitors
from farmdesk.sim import Simulator
from farmdesk.store.saved_phones import SavedPhones

NO_PHONES = "It has no phones; add some on the Wall, or with `farmdesk runs add-phones`"


class Muster:
    """A workspace's simulator keeps the state in which it leaves the run."""

    def __init__(
        self,
        folder: RunFolder,
        saved: SavedPhones,
        leases: Leases,
        steward: Steward,
        status: Status,
        board: Board,
        recorder: Recorder,
    ) -> None:
        self.crew = Crew()
        self._folder, self._saved, self._leases, self._steward = folder, saved, leases, steward
        self._status, self._board, self._recorder = status, board, recorder
        self._open: dict[str, tuple[HeldPhone, PlannedPhone]] = {}
        self._departures: list[asyncio.Task[None]] = []
        self._changing = asyncio.Lock()
        self._browsers = Browsers()
        self._jobs_wait = ""
        self.visitors = Visitors(folder, self.crew, leases, steward, status, board, lambda: self.wait(self._jobs_wait))

    async def __aenter__(self) -> Self:
        """The phones that the run has by now are already leased."""
        await self.visitors.publish()
        self._enlist(await self._opened(self._folder.phones()))
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._changing, AsyncExitStack() as stack:
            departures = await asyncio.gather(*self._departures, return_exceptions=True)
            for phone_id in self._open:
                stack.push_async_callback(self._close, phone_id)
            for error in filter(None, departures):
                raise error

    def wait(self, why: str) -> None:
        self._jobs_wait = why
        otherwise = why if self.visitors.are_coming else NO_PHONES
        self._status.waiting = why if self.crew.phones else self.visitors.absence or otherwise

    async def change(self, change: PhoneChange) -> None:
        """Returns once it is on disk. Those that leave are in the status as `leaving` until they are free."""
        async with self._changing:
            self._leases.take(change.joined)
            self._status.leaving += change.left
            try:
                joining = await self._opened(change.joined)
                if change.left:
                    # First, or they would seem free for a moment while they are still held.
                    await self._recorder.write_status()
                await asyncio.to_thread(self._folder.add_phone_change, change)
            except BaseException:
                self._leases.release(phone.id for phone in change.joined)
                self._status.leaving = [each for each in self._status.leaving if each not in change.left]
                raise
            self._enlist(joining)
            if change.left:
                self._departures.append(asyncio.create_task(self._see_off(change.left)))
            await self._recorder.write_status()

    async def _opened(self, planned: Sequence[PlannedPhone]) -> list[tuple[HeldPhone, PlannedPhone]]:
        saved, opened = self._saved, []
        remembered = await asyncio.to_thread(saved.all)
        for plan in planned:
            if plan.kind != "sim":
                opened.append((await hold(saved, plan, self._browsers, self._status.away), plan))
                continue
            if plan.owned:
                simulator = Simulator(seed=plan.number)
            elif plan.id in remembered:
                simulator = saved.load_simulator(remembered[plan.id])
            else:
                raise FarmDeskError(
                    f"Phone {plan.id} has been removed from the workspace; "
                    "take it out of the run with `farmdesk runs remove-phones`"
                )
            if picture := simulator.screen().picture:
                self._board.show(plan.id, picture)
            opened.append((HeldPhone(SimPhone(plan.id, simulator)), plan))
        return opened

    def _enlist(self, opened: Sequence[tuple[HeldPhone, PlannedPhone]]) -> None:
        for phone, plan in opened:
            self._open[phone.id] = (phone, plan)
            self._steward.welcome(phone, plan.tags)
            self.crew.add(phone)
        self.wait(self._jobs_wait)

    async def _see_off(self, phone_ids: Collection[str]) -> None:
        """Each by itself, so that a slow teardown keeps no other phone."""

        async def see_off(phone_id: str) -> None:
            await self.crew.remove(self._open[phone_id][0])
            status = self._status
            try:
                await self._close(phone_id)
            finally:
                del self._open[phone_id]
                self._steward.forget(phone_id)
                self._leases.release([phone_id])
                status.away.pop(phone_id, None)
                status.taken_over = [each for each in status.taken_over if each != phone_id]
                status.leaving.remove(phone_id)
                self.wait(self._jobs_wait)

        await asyncio.gather(*map(see_off, phone_ids))

    async def _close(self, phone_id: str) -> None:
        phone, plan = self._open[phone_id]
        await phone.close()
        if isinstance(phone.direct, SimPhone) and not plan.owned:
            await asyncio.to_thread(self._saved.save_simulator, phone_id, phone.direct.simulator.snapshot())
