"""From `--phones` to the open phones of a run."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.phones import adb
from farmdesk.phones.duplicates import refuse_duplicates
from farmdesk.phones.simulated import SimPhone
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.held_phone import HeldPhone
from farmdesk.runs.manifest import PlannedPhone
from farmdesk.sim import Simulator
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.workspace_store import open_workspace
from farmdesk.workspace import Workspace

MAX_SIMULATORS = 4096


async def plan_phones(workspace: Workspace, run: str, wanted: str) -> list[PlannedPhone]:
    """`wanted` is `sim:N`, or ids between commas."""
    if wanted.startswith("sim:"):
        count = wanted.removeprefix("sim:")
        if not count.isdecimal() or len(count) > 9 or not 1 <= int(count) <= MAX_SIMULATORS:
            raise BadInput(
                f"Phones {wanted!r} is no number of simulators; write sim:N, with N of 1 to {MAX_SIMULATORS}"
            )
        ids = [f"{run}/sim-{number}" for number in range(1, int(count) + 1)]
        return [PlannedPhone(id=phone_id, kind="sim", owned=True, has_state=True) for phone_id in ids]
    ids = list(dict.fromkeys(phone_id.strip() for phone_id in wanted.split(",")))
    saved = await asyncio.to_thread(lambda: SavedPhones(open_workspace(workspace)).all())
    connected = await adb.list_devices() if any(phone_id not in saved for phone_id in ids) else {}
    planned = []
    for phone_id in ids:
        if phone := saved.get(phone_id):
            has_state = phone.kind == "sim" or phone.attach_state
            planned.append(PlannedPhone(id=phone_id, kind=phone.kind, has_state=has_state, tags=tuple(phone.tags)))
        elif phone_id in connected:
            planned.append(PlannedPhone(id=phone_id, kind="adb", has_state=False))
        else:
            raise BadInput(f"There is no phone {phone_id!r}; give sim:N, or ids from `farmdesk phones list`")
    await refuse_duplicates(workspace, [phone.id for phone in planned if phone.kind == "adb"])
    return planned


@asynccontextmanager
async def opened_phones(
    folder: RunFolder, planned: Sequence[PlannedPhone], away: dict[str, str]
) -> AsyncIterator[list[HeldPhone]]:
    """The caller holds their leases. A workspace's simulator keeps the state in which the run leaves it."""
    saved = SavedPhones(await asyncio.to_thread(open_workspace, folder.workspace))
    remembered = await asyncio.to_thread(saved.all)
    async with AsyncExitStack() as stack:
        phones: list[HeldPhone] = []
        for number, plan in enumerate(planned, 1):
            if plan.kind == "adb":
                phone = await asyncio.to_thread(saved.open_adb, plan.id)
                phones.append(HeldPhone(phone, partial(_recover, saved, phone), partial(_note, saved, plan.id), away))
            elif plan.owned:
                phones.append(HeldPhone(SimPhone(plan.id, Simulator(seed=number))))
            elif plan.id in remembered:
                simulator = saved.load_simulator(remembered[plan.id])
                stack.push_async_callback(_keep_state, saved, plan.id, simulator)
                phones.append(HeldPhone(SimPhone(plan.id, simulator)))
            else:
                raise FarmDeskError(f"Phone {plan.id} has been removed from the workspace; start a new run")
            stack.push_async_callback(phones[-1].close)
        yield phones


async def _recover(saved: SavedPhones, phone: adb.AdbPhone) -> None:
    """The operator may have trusted a new phone, or mended its login, since the run began."""
    phone.take_settings(await asyncio.to_thread(saved.open_adb, phone.id))
    await phone.recover()


async def _keep_state(saved: SavedPhones, phone_id: str, simulator: Simulator) -> None:
    await asyncio.to_thread(saved.save_simulator, phone_id, simulator.snapshot())


async def _note(saved: SavedPhones, phone_id: str, kind: str, detail: str) -> None:
    await asyncio.to_thread(saved.note, phone_id, kind, detail)
