"""The phones that runs hold, seen through the runs' control channels."""

import asyncio
import base64
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from farmdesk.errors import FarmDeskError
from farmdesk.phones.leases import phone_lease
from farmdesk.runs import control
from farmdesk.runs.folder import HOLDER_PREFIX, RunFolder
from farmdesk.runs.status import ENDED
from farmdesk.service import views
from farmdesk.service.background import Background
from farmdesk.workspace import Workspace

TILES_WAIT_S = 0.15


class RunPhones:
    def __init__(self, workspace: Workspace, background: Background) -> None:
        self._workspace, self._background = workspace, background
        self._arrived: defaultdict[tuple[str, int], dict[str, views.Tile]] = defaultdict(dict)

    def owned(self) -> list[views.PhoneView]:
        """The simulators that exist only within live runs, those of the newest run first."""
        live = []
        for folder in RunFolder.all(self._workspace):
            # A run that is unreadable, or was just deleted, has no phones to show.
            with suppress(FarmDeskError, FileNotFoundError):
                if folder.lock().holder() and folder.status().state not in ENDED:
                    live.append((folder.name, folder.manifest()))
        return [
            views.PhoneView(id=phone.id, kind="sim", state="busy", name=phone.id.rpartition("/")[2], holder=name)
            for name, manifest in sorted(live, key=lambda run: run[1].created, reverse=True)
            for phone in manifest.phones
            if phone.owned
        ]

    def holders(self, phone_ids: Iterable[str]) -> dict[str, str]:
        """The run that has each phone, for those that a run has."""
        holders = {phone.id: phone.holder for phone in self.owned() if phone.holder}
        found = {}
        for phone_id in phone_ids:
            if phone_id in holders:
                found[phone_id] = holders[phone_id]
            elif (holder := phone_lease(self._workspace, phone_id).holder() or "").startswith(HOLDER_PREFIX):
                found[phone_id] = holder.removeprefix(HOLDER_PREFIX)
        return found

    async def tiles(self, run: str, seen: dict[str, str], width: int) -> list[views.Tile]:
        """A run that is slow to answer is not waited for; its tiles go out with the next call."""
        arrived = self._arrived[run, width]
        seen = seen | {phone_id: tile.version for phone_id, tile in arrived.items() if phone_id in seen}
        asking = self._background.ensure(("tiles", run, width), partial(self._fetch, run, seen, width))
        await asyncio.wait([asking], timeout=TILES_WAIT_S)
        return [tile for phone_id, tile in self._arrived.pop((run, width), {}).items() if phone_id in seen]

    async def _fetch(self, run: str, seen: dict[str, str], width: int) -> None:
        # The list of runs tells of one that has died; the wall just keeps its last frames.
        with suppress(FarmDeskError):
            for tile in await control.ask(RunFolder(self._workspace, run), "tiles", seen=seen, width=width):
                view = views.Tile.model_validate(tile | {"jpeg": base64.b64decode(tile["jpeg"])})
                self._arrived[run, width][view.phone_id] = view
