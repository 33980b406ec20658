"""The phones that the service itself sees and drives: the workspace's simulators, MobileGyms and ADB phones."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from farmdesk.actions import Action
from farmdesk.errors import FarmDeskError, PhoneFault
from farmdesk.phones import mobilegym
from farmdesk.phones.leases import Lease, phone_lease
from farmdesk.phones.protocol import Phone
from farmdesk.phones.simulated import SimPhone
from farmdesk.runs.board import Board, Painted
from farmdesk.screen import Picture
from farmdesk.service.background import Background
from farmdesk.service.fleet.gyms import Gyms
from farmdesk.service.fleet.health import Health
from farmdesk.service.fleet.holdings import OPERATOR
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.tables import SavedPhone
from farmdesk.workspace import Workspace

OPERATOR_WAIT_S = 10
SCREENSHOT_REST_S = 0.3
STILL_GYM_REST_S = 1.5
"""A MobileGym's screenshots are made on this computer, so a screen that stands still gets fewer."""
PAINTING_SHARE = 0.5
PAINTING_BURST_S = 0.3


class Bench:
    def __init__(
        self, workspace: Workspace, saved: SavedPhones, health: Health, gyms: Gyms, background: Background
    ) -> None:
        self._gyms = gyms
        self._workspace, self._saved, self._health, self._background = workspace, saved, health, background
        self._board = Board(PAINTING_SHARE, PAINTING_BURST_S)
        self._captions: dict[str, tuple[str, Action | None]] = {}
        self._simulators: dict[str, SimPhone] = {}
        self._revisions: dict[str, int] = {}
        self._held: set[str] = set()
        self._painting = asyncio.Lock()

    async def saved(self, phone_id: str) -> SavedPhone:
        """Made up for an ADB phone that is listed but not remembered."""
        return (await self._health.remembered()).get(phone_id) or (await self._health.find(phone_id)).saved

    async def phone(self, phone_id: str, *, to_look_at: bool = False) -> Phone:
        """Refuses one that is not ready. A replaced phone may be looked at, to decide whether to trust it."""
        saved = await self.saved(phone_id)
        if saved.kind == "sim":
            return await self._simulator(saved)
        if saved.kind == mobilegym.KIND:
            return await self._gyms.phone(saved)
        patient = await self._health.examined(phone_id)
        condition = patient.condition
        if condition.state != "ready" and not (to_look_at and (condition.replaced or condition.answers)):
            raise PhoneFault(f"{phone_id} is {condition.state}: {condition.detail.removeprefix(f'{phone_id}: ')}")
        return self._health.phone(patient)

    async def lease(self, phone_id: str, holder: str) -> Lease:
        """Waits out an operator, whose lease lasts only for one piece of work."""
        await self.saved(phone_id)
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
                        self._revisions[phone_id] = await asyncio.to_thread(self._saved.save_simulator, phone_id, state)
                    await (self._gyms.keep(phone_id) if phone.kind == mobilegym.KIND else phone.close())
                finally:
                    self._held.discard(phone_id)

    def show(self, phone: Phone, instruction: str = "", action: Action | None = None) -> None:
        self._captions[phone.id] = (instruction, action)
        picture = phone.simulator.screen().picture if isinstance(phone, SimPhone) else self._board.picture(phone.id)
        self._show(phone.id, picture)
        if phone.kind == mobilegym.KIND:
            self._gyms.touch(phone.id)

    def caption(self, phone_id: str) -> tuple[str, Action | None]:
        return self._captions.get(phone_id, ("", None))

    async def look(self, phone: Phone) -> Picture:
        screen = await phone.observe(elements=False, pixels=True)
        if patient := self._health.patients.get(phone.id):
            patient.condition.protected = screen.protected
        assert screen.picture is not None
        return screen.picture

    async def tiles(self, seen: dict[str, str], width: int) -> list[Painted]:
        saved, patients = await self._health.remembered(), self._health.patients
        for phone_id in seen:
            if phone_id in saved and saved[phone_id].kind == "sim":
                await self._simulator(saved[phone_id])
            elif phone_id in saved and saved[phone_id].kind == mobilegym.KIND:
                if self._gyms.condition(phone_id).answers:
                    self._background.ensure(("screenshot", phone_id), partial(self._watch_gym, saved[phone_id]))
            elif self._health.answers(phone_id) or (phone_id in patients and patients[phone_id].condition.replaced):
                phone = self._health.phone(patients[phone_id])
                self._background.ensure(("screenshot", phone_id), partial(self._take_screenshot, phone))
        present = {each: version for each, version in seen.items() if each in saved or each in patients}
        async with self._painting:
            return await asyncio.to_thread(self._board.tiles, present, width)

    async def _simulator(self, saved: SavedPhone) -> SimPhone:
        """Loaded afresh if another process has changed it."""
        if self._is_stale(saved):
            simulator = await asyncio.to_thread(self._saved.load_simulator, saved)
            if self._is_stale(saved):
                self._simulators[saved.id], self._revisions[saved.id] = SimPhone(saved.id, simulator), saved.revision
                self.show(self._simulators[saved.id])
        return self._simulators[saved.id]

    def _is_stale(self, saved: SavedPhone) -> bool:
        return saved.id not in self._held and saved.revision > self._revisions.get(saved.id, -1)

    async def _take_screenshot(self, phone: Phone) -> None:
        try:
            await self._show_if_changed(phone)
        except FarmDeskError:
            self._health.suspect(phone.id)
        await asyncio.sleep(SCREENSHOT_REST_S)

    async def _watch_gym(self, saved: SavedPhone) -> None:
        has_changed = False
        with suppress(FarmDeskError):
            has_changed = await self._show_if_changed(await self._gyms.phone(saved))
        await self._gyms.rest(saved.id, SCREENSHOT_REST_S if has_changed else STILL_GYM_REST_S)

    async def _show_if_changed(self, phone: Phone) -> bool:
        picture = await self.look(phone)
        if has_changed := await asyncio.to_thread(lambda: picture != self._board.picture(phone.id)):
            self._show(phone.id, picture)
        return has_changed

    def _show(self, phone_id: str, picture: Picture | None) -> None:
        if picture:
            self._board.show(phone_id, picture, *self.caption(phone_id))
