"""What is known of the ADB phones. Reading it never waits for adb; it is brought up to date in the background."""

import asyncio
from collections.abc import Collection
from functools import partial

from farmdesk.errors import FarmDeskError
from farmdesk.phones import adb
from farmdesk.service import views
from farmdesk.service.background import Background

LIST_EVERY_S = 1
RECONNECT_EVERY_S = 5


class AdbRoster:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._states: dict[str, str] = {}
        self._faults: dict[str, str] = {}
        """Why a phone that adb lists, or once listed, does not answer."""
        self._edits = 0
        self.server_fault = ""

    def phones(self, remembered: Collection[str]) -> list[views.PhoneView]:
        return [self.view(serial) for serial in sorted({*remembered, *self._states})]

    def view(self, serial: str) -> views.PhoneView:
        state, fault = self._states.get(serial), self.server_fault or self._faults.get(serial, "")
        if state == "unauthorized" or "unauthorized" in fault:
            detail = fault or 'Unlock the phone, and accept "Allow debugging" on it'
            return views.PhoneView(id=serial, kind="adb", state="unauthorized", detail=detail)
        if state == "device" and not fault:
            return views.PhoneView(id=serial, kind="adb", state="ready")
        detail = fault or (f"adb lists it as {state}; check its cable or network" if state else "Connecting")
        return views.PhoneView(id=serial, kind="adb", state="offline", detail=detail)

    def is_connected(self, serial: str) -> bool:
        return self._states.get(serial) == "device"

    def is_listed(self, serial: str) -> bool:
        return serial in self._states

    def note(self, serial: str, fault: FarmDeskError | None) -> None:
        """How the last call to a phone went. adb itself still lists a frozen one as sound."""
        if fault:
            self._faults[serial] = str(fault)
        else:
            self._faults.pop(serial, None)

    async def connect(self, address: str) -> str:
        serial = await adb.connect(address)
        self._edits += 1
        self._states[serial], self.server_fault = "device", ""
        self.note(serial, None)
        return serial

    async def disconnect(self, serial: str) -> None:
        await self._background.cancel(("reconnect", serial))
        await adb.disconnect(serial)
        self._edits += 1
        self._states.pop(serial, None)
        self.note(serial, None)

    def refresh_soon(self, remembered: Collection[str]) -> None:
        async def refresh() -> None:
            edits = self._edits
            await self._list()
            for serial in self._away(remembered) if edits == self._edits else ():
                self._background.ensure(("reconnect", serial), partial(self._reconnect, serial, RECONNECT_EVERY_S))
            await asyncio.sleep(RECONNECT_EVERY_S if self.server_fault else LIST_EVERY_S)

        self._background.ensure("list", refresh)

    async def refresh(self, remembered: Collection[str]) -> None:
        await self._list()
        await asyncio.gather(*map(self._reconnect, self._away(remembered)))

    def _away(self, remembered: Collection[str]) -> list[str]:
        if self.server_fault:
            return []
        return [serial for serial in remembered if self._states.get(serial) not in ("device", "unauthorized")]

    async def _list(self) -> None:
        edits = self._edits
        try:
            states = await adb.list_devices()
        except FarmDeskError as fault:
            self._states, self.server_fault = {}, str(fault)
            return
        self.server_fault = ""
        # A list that was asked for before a phone was added or removed would undo that.
        if edits == self._edits:
            for serial, state in states.items():
                if state != self._states.get(serial):
                    self.note(serial, None)
            self._states = states

    async def _reconnect(self, serial: str, then_rest_s: float = 0) -> None:
        try:
            await self.connect(serial)
        except FarmDeskError as fault:
            self.note(serial, fault)
            await asyncio.sleep(then_rest_s)
