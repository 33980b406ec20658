"""The tiles of the phones that runs hold, asked for through the runs' control channels."""

import asyncio
import base64
from collections import defaultdict
from contextlib import suppress
from functools import partial

from farmdesk.errors import FarmDeskError
from farmdesk.runs import control
from farmdesk.runs.folder import RunFolder
from farmdesk.service import views
from farmdesk.service.background import Background
from farmdesk.workspace import Workspace

TILES_WAIT_S = 0.15


class RunTiles:
    def __init__(self, workspace: Workspace, background: Background) -> None:
        self._workspace, self._background = workspace, background
        self._arrived: defaultdict[tuple[str, int], dict[str, views.Tile]] = defaultdict(dict)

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
