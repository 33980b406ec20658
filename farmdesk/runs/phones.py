"""From `--phones` to the phones that a run is to have, or to lose."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.phones import adb, mobilegym
from farmdesk.phones.duplicates import refuse_duplicates
from farmdesk.runs.manifest import PlannedPhone
from farmdesk.sim.shell.properties import PROPERTIES
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.workspace_store import open_workspace
from farmdesk.workspace import Workspace

MAX_SIMULATORS = 4096


async def plan_phones(workspace: Workspace, run: str, wanted: str, numbered: int = 0) -> list[PlannedPhone]:
    """`wanted` is ids and `sim:N`, between commas. The run has given its own simulators `numbered` numbers so far."""
    simulators, ids = _parse(wanted)
    planned = [
        PlannedPhone(id=f"{run}/sim-{numbered + number}", kind="sim", owned=True, has_state=True)
        for number in range(1, simulators + 1)
    ]
    saved = await asyncio.to_thread(lambda: SavedPhones(open_workspace(workspace)).all()) if ids else {}
    connected = await adb.list_devices() if any(phone_id not in saved for phone_id in ids) else {}
    served = await _served() if any(each not in saved or saved[each].kind == "adb" for each in ids) else ()
    for phone_id in ids:
        if phone := saved.get(phone_id):
            planned.append(
                PlannedPhone(
                    id=phone_id,
                    kind=phone.kind,
                    has_state=phone.kind != "adb" or phone.attach_state,
                    tags=tuple(phone.tags),
                    served=phone_id in served or phone.attach_state or phone.model == PROPERTIES["ro.product.model"],
                )
            )
        elif phone_id in connected:
            planned.append(PlannedPhone(id=phone_id, kind="adb", has_state=False, served=phone_id in served))
        else:
            raise BadInput(f"There is no phone {phone_id!r}; give sim:N, or ids from `farmdesk phones list`")
    await require_distinct(workspace, planned)
    return planned


async def require_distinct(workspace: Workspace, phones: Iterable[PlannedPhone]) -> None:
    await refuse_duplicates(workspace, [phone.id for phone in phones if phone.kind == "adb"])


def pick_phones(run: str, phones: Sequence[PlannedPhone], wanted: str) -> list[str]:
    """Of a run's phones. `sim:N` stands for the newest N of its own simulators."""
    simulators, ids = _parse(wanted)
    if strangers := sorted(set(ids).difference(phone.id for phone in phones)):
        raise BadInput(f"Run {run} has no phone {strangers[0]!r}; `farmdesk phones list` shows who holds each")
    own = [phone.id for phone in phones if phone.owned and phone.id not in ids]
    if simulators > len(own):
        raise BadInput(f"Run {run} cannot lose {simulators} of its own simulators, as it has {len(own)}; give fewer")
    return [*own[len(own) - simulators :], *ids]


def _parse(wanted: str) -> tuple[int, list[str]]:
    entries = [entry.strip() for entry in wanted.split(",")]
    counts = [entry.removeprefix("sim:") for entry in entries if entry.startswith("sim:")]
    are_numbers = all(count.isdecimal() and len(count) < 10 and int(count) for count in counts)
    if not are_numbers or sum(map(int, counts)) > MAX_SIMULATORS:
        raise BadInput(f"Phones {wanted!r} is no number of simulators; write sim:N, with N of 1 to {MAX_SIMULATORS}")
    ids = (mobilegym.checked_url(entry) if mobilegym.is_url(entry) else entry for entry in entries)
    return sum(map(int, counts)), list(dict.fromkeys(each for each in ids if not each.startswith("sim:")))


async def _served() -> Collection[str]:
    with suppress(FarmDeskError):
        return await adb.serials_of(PROPERTIES["ro.product.device"])
    return ()
