"""Operations on phones."""

import asyncio
import base64
from collections import defaultdict
from typing import Any

from pydantic import TypeAdapter

from farmdesk.actions import Action, parse_action
from farmdesk.errors import BadInput, PhoneFault
from farmdesk.phones.adb import AdbPhone, list_devices
from farmdesk.phones.leases import Held, phone_lease
from farmdesk.runs import control
from farmdesk.runs.folder import HOLDER_PREFIX, RunFolder
from farmdesk.screen import Element
from farmdesk.service import views
from farmdesk.service.bench import OPERATOR, Bench
from farmdesk.service.run_phones import RunPhones
from farmdesk.service.trials import Trials
from farmdesk.store.frames import to_png
from farmdesk.workspace import Workspace

MAX_TILE_WIDTH = 4096


class PhoneOperations:
    workspace: Workspace
    _bench: Bench
    _run_phones: RunPhones
    _trials: Trials

    async def look_for_phones(self) -> str:
        """Wait for adb, as `list_phones` never does. Returns what is wrong with adb itself, if anything is."""
        saved = await asyncio.to_thread(self._bench.saved.all)
        await self._bench.roster.refresh([phone.id for phone in saved.values() if phone.kind == "adb"])
        return self._bench.roster.server_fault

    async def list_phones(self) -> list[views.PhoneView]:
        saved = (await asyncio.to_thread(self._bench.saved.all)).values()
        remembered = [phone.id for phone in saved if phone.kind == "adb"]
        self._bench.roster.refresh_soon(remembered)
        simulators = [views.PhoneView(id=phone.id, kind="sim", state="ready") for phone in saved if phone.kind == "sim"]
        shared = self._bench.roster.phones(remembered) + simulators
        phones = await asyncio.to_thread(
            lambda: self._run_phones.owned() + [self._with_holder(each) for each in shared]
        )
        return sorted(phones, key=lambda phone: phone.holder is None)

    async def add_phone(self, address: str, attach_state: bool = False) -> views.PhoneView:
        was_listed = attach_state and address.strip() in await list_devices()
        serial = await self._bench.roster.connect(address)
        if state := AdbPhone(serial, attach_state=attach_state).state:
            try:
                await state.read()
            except PhoneFault:
                if not was_listed:
                    await self._bench.roster.disconnect(serial)
                raise
        await asyncio.to_thread(self._bench.saved.add_adb, serial, attach_state)
        return await asyncio.to_thread(self._with_holder, self._bench.roster.view(serial))

    async def add_simulator(self) -> views.PhoneView:
        return views.PhoneView(id=await asyncio.to_thread(self._bench.saved.add_simulator), kind="sim", state="ready")

    async def remove_phone(self, phone_id: str) -> None:
        await self._require_no_run(phone_id)
        with await self._bench.lease(phone_id, OPERATOR):
            saved = (await asyncio.to_thread(self._bench.saved.all)).get(phone_id)
            await asyncio.to_thread(self._bench.saved.remove, phone_id)
            if saved is None or saved.kind == "adb":
                await self._bench.roster.disconnect(phone_id)

    async def tiles(self, seen: dict[str, str], width: int) -> list[views.Tile]:
        if not 1 <= width <= MAX_TILE_WIDTH:
            raise BadInput(f"A tile cannot be {width} pixels wide; ask for 1 to {MAX_TILE_WIDTH}")
        holders = await asyncio.to_thread(self._run_phones.holders, seen)
        by_run: defaultdict[str | None, dict[str, str]] = defaultdict(dict)
        for phone_id, version in seen.items():
            by_run[holders.get(phone_id)][phone_id] = version
        parts = await asyncio.gather(*(self._tiles_from(run, part, width) for run, part in by_run.items()))
        return [tile for part in parts for tile in part]

    async def screenshot(self, phone_id: str) -> bytes:
        if run := await self._run_holding(phone_id):
            return base64.b64decode(await self._ask(run, "screenshot", phone_id))
        picture = (await (await self._bench.phone(phone_id)).observe(elements=False, pixels=True)).picture
        assert picture is not None
        return await asyncio.to_thread(lambda: to_png(picture.image()))

    async def elements(self, phone_id: str) -> list[Element]:
        if run := await self._run_holding(phone_id):
            return TypeAdapter(list[Element]).validate_python(await self._ask(run, "elements", phone_id))
        return list((await (await self._bench.phone(phone_id)).observe()).elements)

    async def act(self, phone_id: str, action: Action) -> None:
        action = parse_action(action)
        async with self._bench.turn(phone_id):
            if trial := self._trials.on(phone_id):
                await trial.act(action)
                return
            await self._require_no_run(phone_id)
            async with self._bench.hold(phone_id, OPERATOR) as phone:
                await phone.act(action)
                self._bench.show(phone, action=action)

    async def _tiles_from(self, run: str | None, seen: dict[str, str], width: int) -> list[views.Tile]:
        if run:
            return await self._run_phones.tiles(run, seen, width)
        return [views.Tile(**tile._asdict()) for tile in await self._bench.tiles(seen, width)]

    def _with_holder(self, phone: views.PhoneView) -> views.PhoneView:
        holder = phone_lease(self.workspace, phone.id).holder()
        if holder is None or holder == OPERATOR:
            return phone
        run = holder.removeprefix(HOLDER_PREFIX) if holder.startswith(HOLDER_PREFIX) else None
        return phone.model_copy(update={"state": "busy" if phone.state == "ready" else phone.state, "holder": run})

    async def _run_holding(self, phone_id: str) -> str | None:
        return (await asyncio.to_thread(self._run_phones.holders, [phone_id])).get(phone_id)

    async def _require_no_run(self, phone_id: str) -> None:
        if run := await self._run_holding(phone_id):
            raise Held(f"Phone {phone_id}", HOLDER_PREFIX + run)

    async def _ask(self, run: str, command: str, phone_id: str) -> Any:
        return await control.ask(RunFolder(self.workspace, run), command, phone_id=phone_id)
