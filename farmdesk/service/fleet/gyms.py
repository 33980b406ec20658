"""The MobileGyms that the service shows and drives: their health, their pages, and what is kept of those."""

import asyncio
import math
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from farmdesk.errors import FarmDeskError, PhoneFault
from farmdesk.phones import mobilegym
from farmdesk.phones.adb import Vitals
from farmdesk.service.background import Background
from farmdesk.service.fleet.condition import Condition
from farmdesk.service.fleet.health import Health
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.tables import SavedPhone

MODEL = "MobileGym"
PROBE_EVERY_S = 3
REOPEN_AFTER_S = 10
"""A page that would not open is left alone for so long, as each try starts a browser."""
TICK_S = 0.5


@dataclass(slots=True)
class _Gym:
    phone: mobilegym.MobileGymPhone
    condition: Condition
    due: float = 0
    revision: int = 0
    """Of the kept state that its page has."""
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Gyms:
    """A page exists only in its process, so each change by an operator is kept in the workspace for the next page."""

    def __init__(self, saved: SavedPhones, health: Health, background: Background, *, one_shot: bool) -> None:
        self._saved, self._health, self._background, self._one_shot = saved, health, background, one_shot
        self._browsers = mobilegym.Browsers()
        self._gyms: dict[str, _Gym] = {}
        self._touched: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)

    def monitor(self) -> None:
        if not self._one_shot:
            self._background.ensure("gym rounds", self._do_rounds)

    def condition(self, url: str) -> Condition:
        return self._gym(url).condition

    async def examine_all(self) -> None:
        await asyncio.gather(*map(self._probe, await self._urls()))

    async def admit(self, url: str) -> None:
        """For one that is to be added. Raises unless it is a MobileGym, and a browser can show it."""
        gym = self._gym(url)
        await gym.phone.observe()
        await self._probe(url)

    async def phone(self, saved: SavedPhone) -> mobilegym.MobileGymPhone:
        """With its page as any process last left it."""
        gym = self._gym(saved.id)
        async with gym.turn:
            if not gym.phone.is_open or saved.revision > gym.revision:
                gym.revision = -1
                try:
                    await gym.phone.observe(elements=False)
                    if state := await asyncio.to_thread(self._saved.kept_state, saved.id):
                        await gym.phone.write(state)
                except PhoneFault as fault:
                    gym.condition.failed(fault, None, time.monotonic())
                    gym.due = time.monotonic() + REOPEN_AFTER_S
                    raise
                gym.revision = saved.revision
        return gym.phone

    async def keep(self, url: str) -> None:
        """The caller holds its lease. What a lost page had is not kept."""
        gym = self._gym(url)
        async with gym.turn:
            with suppress(PhoneFault):
                if gym.phone.is_open:
                    gym.revision = await asyncio.to_thread(self._saved.keep_state, url, await gym.phone.read())

    def touch(self, url: str) -> None:
        self._touched[url].set()

    async def rest(self, url: str, most_s: float) -> None:
        """Until it is next touched."""
        with suppress(TimeoutError):
            async with asyncio.timeout(most_s):
                await self._touched[url].wait()
        self._touched[url].clear()

    async def forget(self, url: str) -> None:
        await self._background.cancel(("screenshot", url), ("check", url))
        if gym := self._gyms.pop(url, None):
            await gym.phone.close()

    async def close(self) -> None:
        await asyncio.gather(*map(self.forget, list(self._gyms)))

    def _gym(self, url: str) -> _Gym:
        if url not in self._gyms:
            phone = mobilegym.MobileGymPhone(url, self._browsers)
            self._gyms[url] = _Gym(phone, Condition(partial(self._health.note, url)))
        return self._gyms[url]

    async def _urls(self) -> list[str]:
        return [url for url, saved in (await self._health.remembered()).items() if saved.kind == mobilegym.KIND]

    async def _do_rounds(self) -> None:
        known: list[str] = []
        while True:
            # The other phones' rounds tell of a workspace that cannot be read.
            with suppress(FarmDeskError):
                before, known = known, await self._urls()
                for url in set(before).difference(known):
                    await self.forget(url)
                for url in known:
                    if self._gym(url).due <= time.monotonic():
                        self._background.ensure(("check", url), partial(self._probe, url))
            await asyncio.sleep(TICK_S)

    async def _probe(self, url: str) -> None:
        gym = self._gym(url)
        gym.due = math.inf
        try:
            vitals = Vitals(url, MODEL, await mobilegym.reach(url), None, None)
        except PhoneFault as fault:
            gym.condition.failed(fault, None, time.monotonic())
        else:
            gym.condition.answered(vitals, time.monotonic())
            gym.condition.update_readings()
        finally:
            gym.due = time.monotonic() + PROBE_EVERY_S
