"""Which of the serials that lead to one phone is the one to use."""

import asyncio
from collections.abc import Mapping
from functools import partial

from farmdesk.phones import adb
from farmdesk.phones.duplicates import boot_of
from farmdesk.service.background import Background
from farmdesk.service.fleet.addresses import is_address
from farmdesk.service.fleet.holdings import Holders
from farmdesk.service.fleet.patient import Patient
from farmdesk.store.tables import SavedPhone


class Duplicates:
    def __init__(self, patients: Mapping[str, Patient], holders: Holders, background: Background) -> None:
        self._patients, self._holders, self._background = patients, holders, background

    async def refuse(
        self,
        serial: str,
        boot: adb.Boot | None,
        remembered: Mapping[str, SavedPhone],
        listed: Mapping[str, str],
        *,
        adding: bool = False,
    ) -> None:
        """Raises if another serial has the better claim: the held one, else the longer known, else that on a cable.

        Every process comes to the same answer, whichever serial it probes first.
        """
        if boot is None:
            return
        others = {other: patient for other, patient in self._patients.items() if other != serial}
        in_runs = (await self._holders.recent()).runs
        if unasked := [
            self._background.ensure(("boot", other), partial(_learn_boot, patient))
            for other, patient in others.items()
            if patient.condition.is_new and not patient.boot and listed.get(other) == "device"
            if patient.saved.identity == boot.identity or (patient.saved.identity is None and other in in_runs)
        ]:
            await asyncio.wait(unasked)
        if not (same := [other for other, patient in others.items() if patient.boot == boot]):
            return
        held = await asyncio.to_thread(lambda: set(filter(self._holders.is_held, (serial, *same))))

        def claim(each: str) -> tuple[bool, bool, bool, str]:
            is_known = each in remembered and remembered[each].identity is not None
            return each not in held, not is_known, is_address(each), "" if adding and each == serial else each

        rivals = [other for other in same if other in held or listed.get(other) == "device"]
        if (original := min([serial, *rivals], key=claim)) != serial:
            raise adb.Duplicate(serial, original)
        for other in same:
            if others[other].condition.answers:
                others[other].due = 0


async def _learn_boot(patient: Patient) -> None:
    if (boot := await boot_of(patient.saved.id)) and patient.saved.identity in (None, boot.identity):
        patient.boot = boot
