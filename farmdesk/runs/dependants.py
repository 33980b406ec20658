"""What of a run's files the other runs still need."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

from farmdesk.errors import FarmDeskError
from farmdesk.runs.folder import RunFolder
from farmdesk.workspace import Workspace


def unfinished_runs(workspace: Workspace) -> dict[str, str]:
    """The settings, as JSON, of each run that is going or can be resumed."""
    found = {}
    for folder in RunFolder.all(workspace):
        with suppress(FarmDeskError, FileNotFoundError):
            found[folder.name] = json.dumps(folder.heading().settings, ensure_ascii=False)
            # One whose status is damaged may yet be mended.
            if folder.status().state == "finished":
                del found[folder.name]
    return found


def named_updates(run: str, unfinished: Mapping[str, str]) -> set[int]:
    """Of the checkpoints that are named as `RUN@UPDATE`."""
    # On macOS and Windows, a run's name finds it in any case.
    return {*map(int, re.findall(rf"{re.escape(run)}@(\d{{1,18}})", " ".join(unfinished.values()), re.IGNORECASE))}
