"""The phones that the service itself sees and drives: the workspace's simulators, and ADB phones."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from farmdesk.actions import Action
from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.phones.adb import AdbPhone
from farmdesk.phones.leases import Lease, phone_lease
from farmdesk.phones.protocol import Phone
from farmdesk.phones.simulated import SimPhone
from farmdesk.runs.board import Board, Painted
from farmdesk.screen import Picture
from farmdesk.service.adb_roster import AdbRoster
from farmdesk.service.background import Background
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.tables import SavedPhone
from farmdesk.workspace import Workspace

OPERATOR = "an operator"
OPERATOR_WAIT_S = 10
SCREENSHOT_REST_S = 0.3
PAINTING_SHARE = 0.5
PAINTING_BURST_S = 0.3


class Bench:
    def __init__(self, workspace: Workspace, saved: SavedPhones, background: Background) -> None:
        self.saved = saved
        self.roster = AdbRoster(background)
        self._workspace, self._background = workspace, background
        self._board = Board(PAINTING_SHARE, PAINTING_BURST_S)
        self._captions: dict[str, tuple[str, Action | None]] = {}
        self._simulators: dict[str, SimPhone] = {}
        self._revisions: dict[str, int] = {}
        self._held: set[str] = set()
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._painting = asyncio.Lock()

    async def phone(self, phone_id: str) -> Phone:
        saved = (await asyncio.to_thread(self.saved.all)).get(phone_id)
        if saved and saved.kind == "sim":
            return await self._simulator(saved)
        if not self.roster.is_connected(phone_id):
            await self.roster.refresh([phone_id] if saved else [])
        if not saved and not self.roster.is_listed(phone_id):
            raise BadInput(f"There is no phone {phone_id!r}; `farmdesk phones list` shows the phones")
        return AdbPhone(phone_id, attach_state=bool(saved and saved.attach_state))

    async def lease(self, phone_id: str, holder: str) -> Lease:
        """Waits out another process's operator, whose lease lasts only for one action."""
        if phone_id not in await asyncio.to_thread(self.saved.all):
            await self.phone(phone_id)
        return await phone_lease(self._workspace, phone_id).take_after(OPERATOR, holder, OPERATOR_WAIT_S)

    @asynccontextmanager
    async def hold(self, phone_id: str, holder: str) -> AsyncIterator[Phone]:
        """A simulator's state is read and saved within the lease, so that no process loses another's change."""
        with await self.lease(phone_id, holder):
            phone = await self.phone(phone_id)
            self._held.add(phone_id)
            try:
                yield phone
            finally:
                try:
                    if isinstance(phone, SimPhone):
                        state = phone.simulator.snapshot()
                        self._revisions[phone_id] = await asyncio.to_thread(self.saved.save_simulator, phone_id, state)
                finally:
                    self._held.discard(phone_id)

    def turn(self, phone_id: str) -> asyncio.Lock:
        """Keeps an operator's actions in the order in which they came."""
        return self._turns[phone_id]

    def show(self, phone: Phone, instruction: str = "", action: Action | None = None) -> None:
        self._captions[phone.id] = (instruction, action)
        picture = phone.simulator.screen().picture if isinstance(phone, SimPhone) else self._board.picture(phone.id)
        self._show(phone.id, picture)

    async def tiles(self, seen: dict[str, str], width: int) -> list[Painted]:
        saved = await asyncio.to_thread(self.saved.all)
        for phone_id in seen:
            if phone_id in saved and saved[phone_id].kind == "sim":
                await self._simulator(saved[phone_id])
            elif self.roster.is_connected(phone_id):
                self._background.ensure(("screenshot", phone_id), partial(self._take_screenshot, phone_id))
        present = {each: version for each, version in seen.items() if each in saved or self.roster.is_listed(each)}
        async with self._painting:
            return await asyncio.to_thread(self._board.tiles, present, width)

    async def _simulator(self, saved: SavedPhone) -> SimPhone:
        """Loaded afresh if another process has changed it."""
        if self._is_stale(saved):
            simulator = await asyncio.to_thread(self.saved.load_simulator, saved)
            if self._is_stale(saved):
                self._simulators[saved.id], self._revisions[saved.id] = SimPhone(saved.id, simulator), saved.revision
                self.show(self._simulators[saved.id])
        return self._simulators[saved.id]

    def _is_stale(self, saved: SavedPhone) -> bool:
        return saved.id not in self._held and saved.revision > self._revisions.get(saved.id, -1)

    async def _take_screenshot(self, serial: str) -> None:
        try:
            picture = (await AdbPhone(serial).observe(elements=False, pixels=True)).picture
        except FarmDeskError as fault:
            self.roster.note(serial, fault)
        else:
            self.roster.note(serial, None)
            if await asyncio.to_thread(lambda: picture != self._board.picture(serial)):
                self._show(serial, picture)
        await asyncio.sleep(SCREENSHOT_REST_S)

    def _show(self, phone_id: str, picture: Picture | None) -> None:
        if picture:
            self._board.show(phone_id, picture, *self._captions.get(phone_id, ("", None)))
