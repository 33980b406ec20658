"""Probing the ADB phones and bringing them back. Reading what it knows never waits for adb."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from random import Random

from farmdesk.errors import BadInput, FarmDeskError, PhoneFault
from farmdesk.phones import adb
from farmdesk.service.background import Background
from farmdesk.service.fleet.addresses import is_address
from farmdesk.service.fleet.condition import Condition
from farmdesk.service.fleet.duplicates import Duplicates
from farmdesk.service.fleet.holdings import Holders
from farmdesk.service.fleet.patient import Patient, login_of, of_same_phone
from farmdesk.service.fleet.starts import Starts
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.tables import PhoneNote, SavedPhone

TICK_S = 0.25
READINGS_EVERY_S = 5
RESUBSCRIBE_AFTER_S = 3
CHECKS_AT_ONCE = 8
CHECK_PATIENCE_S = 0.25

log = logging.getLogger(__name__)


class Health:
    def __init__(self, saved: SavedPhones, holders: Holders, background: Background, *, one_shot: bool) -> None:
        self.patients: dict[str, Patient] = {}
        self.server_fault = ""
        self.starts = Starts(CHECKS_AT_ONCE, CHECK_PATIENCE_S)
        self._saved, self._holders, self._background = saved, holders, background
        self.adding = asyncio.Lock()
        """One at a time is compared with the others and remembered, or two serials of a phone would both pass."""
        self._duplicates = Duplicates(self.patients, holders, background)
        self._remembered: Mapping[str, SavedPhone] = {}
        self._listed: dict[str, str] = {}
        self._notes: list[PhoneNote] = []
        self._found: dict[str, dict[str, str | None]] = {}
        self._writing, self._reading = asyncio.Lock(), asyncio.Lock()
        self._rng = Random()
        self._one_shot, self._monitoring = one_shot, False
        self._lists_pushed = 0
        self._left_alone: set[str] = set()

    def monitor(self) -> None:
        """From now on, until the service closes. A one-shot service examines only the phones that it uses."""
        if not self._one_shot:
            self._monitoring = True
            self._background.ensure("follow adb", self._follow_adb)
            self._background.ensure("rounds", self._do_rounds)

    def phone(self, patient: Patient) -> adb.AdbPhone:
        return patient.phone(self._saved.scrcpy)

    def in_view(self, serials: Iterable[str]) -> None:
        for serial in serials:
            if patient := self.patients.get(serial):
                patient.seen()

    def answers(self, serial: str) -> bool:
        return serial in self.patients and self.patients[serial].condition.answers

    def suspect(self, serial: str) -> None:
        """A call to it has failed, so it is probed at once."""
        if self.answers(serial):
            self.patients[serial].due = 0

    def note(self, phone_id: str, kind: str, detail: str = "") -> None:
        self._notes.append(PhoneNote(phone_id=phone_id, at=datetime.now(UTC), kind=kind, detail=detail))

    async def remembered(self) -> Mapping[str, SavedPhone]:
        """Also takes in what any process has changed."""
        async with self._reading:
            remembered = await asyncio.to_thread(self._saved.all)
            if remembered is not self._remembered:
                if not self._remembered:
                    await asyncio.to_thread(self._saved.find_scrcpy)
                self._remembered = remembered
                self._admit()
        return remembered

    async def look(self) -> None:
        """Wait for adb's list."""
        pushed = self._lists_pushed
        try:
            states = await adb.list_devices()
        except FarmDeskError as fault:
            self._lose_server(fault)
        else:
            # A list that was pushed meanwhile is the newer one.
            if pushed == self._lists_pushed:
                self._take_list(states)

    async def examine_all(self) -> None:
        await self.remembered()
        await self.look()
        await asyncio.gather(*map(self.examine, list(self.patients)))

    async def examine(self, serial: str) -> None:
        """Probe it now, reconnecting if need be."""
        if serial in self.patients and not self.server_fault:
            await asyncio.wait([self._background.ensure(("check", serial), partial(self._check, serial))])

    @asynccontextmanager
    async def leave_alone(self, serial: str) -> AsyncIterator[None]:
        """While the caller connects, changes or removes it."""
        self._left_alone.add(serial)
        try:
            await self._background.cancel(("check", serial))
            await self.flush()
            yield
        finally:
            self._left_alone.discard(serial)

    async def refuse_duplicate(self, serial: str, vitals: adb.Vitals, *, adding: bool = False) -> None:
        await self._duplicates.refuse(serial, vitals.boot, self._remembered, self._listed, adding=adding)

    async def adopt(self, serial: str, vitals: adb.Vitals) -> Patient:
        """For a phone that has just been reached, and then remembered."""
        await self.remembered()
        await self.look()
        patient = self.patients[serial]
        patient.owes_recovery = False
        self._answer(patient, vitals)
        return patient

    async def find(self, serial: str) -> Patient:
        """Without examining it."""
        if serial not in self.patients:
            await self.look()
        if serial not in self.patients:
            raise BadInput(f"There is no phone {serial!r}; `farmdesk phones list` shows the phones")
        return self.patients[serial]

    async def examined(self, serial: str) -> Patient:
        """By the monitor of late, or else now."""
        patient = await self.find(serial)
        if not self._monitoring or patient.condition.is_new:
            await self.look()
            await self.examine(serial)
        return patient

    async def forget(self, serial: str) -> None:
        async with self.leave_alone(serial):
            await asyncio.to_thread(self._saved.remove, serial)
            await self.remembered()
            self.patients.pop(serial, None)
            if is_address(serial):
                await adb.disconnect(serial)
                self._listed.pop(serial, None)
            self._admit()

    async def flush(self) -> None:
        """Write what has been learnt of all phones at once."""
        async with self._writing:
            found, notes, self._found, self._notes = self._found, self._notes, {}, []
            if found:
                await asyncio.to_thread(self._saved.update, found)
            if notes:
                await asyncio.to_thread(self._saved.note_all, notes)

    async def _follow_adb(self) -> None:
        while True:
            try:
                async for states in adb.track_devices():
                    self._lists_pushed += 1
                    self._take_list(states)
            except FarmDeskError as fault:
                self._lose_server(fault)
            await asyncio.sleep(RESUBSCRIBE_AFTER_S)

    async def _do_rounds(self) -> None:
        readings_due = 0.0
        while True:
            try:
                await self.flush()
                await self.remembered()
                if self._saved.scrcpy is None and time.monotonic() >= readings_due:
                    await asyncio.to_thread(self._saved.find_scrcpy)
            except FarmDeskError as error:
                log.warning("The workspace could not be read or written: %s", error)
            now = time.monotonic()
            for serial, patient in self.patients.items():
                if patient.due <= now and not self.server_fault:
                    self._background.ensure(("check", serial), partial(self._check, serial))
            if now >= readings_due:
                readings_due = now + READINGS_EVERY_S
                for patient in self.patients.values():
                    patient.condition.update_readings()
            await asyncio.sleep(TICK_S)

    def _take_list(self, states: dict[str, str]) -> None:
        before, self._listed, self.server_fault = self._listed, dict(states), ""
        if before.keys() != states.keys():
            self._admit()
        for serial in {serial for serial, _ in before.items() ^ states.items()} & self.patients.keys():
            patient, state = self.patients[serial], states.get(serial)
            if state == "device":
                patient.due, patient.owes_recovery = 0, self._monitoring
            elif patient.condition.answers or state == "unauthorized":
                patient.failed(_absence(serial, state), state, awaits_adb=True)

    def _lose_server(self, fault: FarmDeskError) -> None:
        self._listed, self.server_fault = {}, str(fault)
        self._admit()
        for patient in self.patients.values():
            patient.failed(fault, None, awaits_adb=True)

    def _admit(self) -> None:
        """The patients are the ADB phones that are remembered or listed."""
        serials = {serial for serial, saved in self._remembered.items() if saved.kind == "adb"} | self._listed.keys()
        for serial in self.patients.keys() - serials:
            del self.patients[serial]
        for serial in serials:
            if serial not in self.patients:
                saved = SavedPhone(id=serial, kind="adb")
                self.patients[serial] = Patient(saved, Condition(partial(self.note, serial)), self._rng)
            patient = self.patients[serial]
            if (saved := self._remembered.get(serial, patient.saved)) is not patient.saved:
                if login_of(saved) != login_of(patient.saved):
                    patient.due, patient.owes_recovery = 0, self._monitoring
                if saved.identity != patient.saved.identity and patient.condition.replaced:
                    patient.due = 0
                patient.saved = saved

    async def _check(self, serial: str) -> None:
        async with self.starts.turn():
            if (patient := self.patients.get(serial)) is None or serial in self._left_alone:
                return
            try:
                vitals = of_same_phone(patient.saved, await self._reach(patient))
                patient.boot = vitals.boot
                await self.refuse_duplicate(serial, vitals)
                self._answer(patient, vitals)
                return
            except FarmDeskError as fault:
                failure = fault
        listed_as = self._listed.get(serial)
        if listed_as == "device":
            # adb pushes word of a dropped link only a while after the call that it broke.
            with suppress(FarmDeskError):
                listed_as = (await adb.list_devices()).get(serial)
        patient.failed(failure, listed_as, awaits_adb=self._listed.get(serial) != "device")

    async def _reach(self, patient: Patient) -> adb.Vitals:
        serial, phone = patient.saved.id, self.phone(patient)
        # A run at work brings its own phones back, and two at it would cut each other's links. An address that
        # somebody else has connected is theirs to disconnect.
        if serial in (await self._holders.recent()).at_work or serial not in self._remembered:
            patient.owes_recovery = False
            return await phone.probe()
        in_doubt = patient.owes_recovery or (
            patient.delays and not (patient.condition.replaced or patient.condition.duplicate)
        )
        if self._listed.get(serial) == "device" and not in_doubt:
            try:
                return await phone.probe()
            except PhoneFault:
                # The monitor reports it at once, and recovers it in the next round.
                if self._monitoring:
                    raise
        await phone.recover()
        vitals = await phone.probe()
        patient.owes_recovery = False
        return vitals

    def _answer(self, patient: Patient, vitals: adb.Vitals) -> None:
        saved = patient.saved
        if saved.identity is None:
            found: dict[str, str | None] = {"identity": vitals.identity, "model": vitals.model}
            patient.saved = saved.changed(**found)
            if saved.id in self._remembered or not is_address(saved.id):
                self._found[saved.id] = found
                self.note(saved.id, "connected", vitals.model)
        patient.answered(vitals, fleet_size=len(self.patients))


def _absence(serial: str, state: str | None) -> PhoneFault:
    return PhoneFault(f"{serial} is {state or 'no longer connected'}; check its cable or network")
