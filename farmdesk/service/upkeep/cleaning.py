"""What can be removed without losing a score, a label, or the means to resume a run.

A label set has copies of its episodes and their frames, which nothing here touches.
"""

import asyncio
import json
import re
import shutil
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.records import LACKS_JUDGEMENT
from farmdesk.runs.dependants import named_updates, unfinished_runs
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.launch import while_ended
from farmdesk.runs.status import ENDED
from farmdesk.service.jobs import Report
from farmdesk.service.upkeep.api import CLUTTER, CleanUp, Clutter, Removal
from farmdesk.service.upkeep.disk import entries, size_of
from farmdesk.store.checkpoint_seal import damage
from farmdesk.store.pictures import forget_pictures
from farmdesk.uncut import uncut
from farmdesk.workspace import Workspace

ABANDONED_S = 24 * 3600
LATEST_KEPT = 2
"""A resume falls back to the one before the last."""
_DRAFT = re.compile(
    r"\.(?:[0-9a-f]{16}\.draft|(?:new|deleted|transfer|import|comparison|draft|backup|restore)-\w{8,32})"
)


class Spared(Exception):
    """With why."""


def plan(workspace: Workspace, runs: Sequence[str] | None, older_than_days: float) -> CleanUp:
    if not older_than_days >= 0:
        raise BadInput(f"{older_than_days} cannot be a run's age; give a number of days from 0")
    named = (
        RunFolder.all(workspace) if runs is None else [RunFolder.find(workspace, run) for run in dict.fromkeys(runs)]
    )
    removals = [Removal(run="", what="leftovers", size=_size(_abandoned(workspace)))] if runs is None else []
    spared, unfinished = [], unfinished_runs(workspace)
    for folder in sorted(named, key=lambda folder: folder.name):
        try:
            if (datetime.now(UTC) - folder.heading().created).total_seconds() < older_than_days * 24 * 3600:
                continue
            _require_ended(folder)
            for what in CLUTTER:
                try:
                    removals.append(Removal(run=folder.name, what=what, size=_size(_doomed(folder, what, unfinished))))
                except Spared as why:
                    spared.append(str(why))
        except FarmDeskError as error:
            spared.append(str(error))
        except FileNotFoundError:
            continue
    return CleanUp(removals=[each for each in removals if each.size], spared=spared)


async def carry_out(workspace: Workspace, removals: Sequence[Removal], report: Report) -> CleanUp:
    freed, spared = [], []
    for done, removal in enumerate(removals):
        report("Cleaning up", done, len(removals))
        try:
            if removal.run:
                async with while_ended(folder := RunFolder.find(workspace, removal.run)):
                    size = await uncut(asyncio.to_thread(_clean, folder, removal.what))
            else:
                size = await uncut(asyncio.to_thread(lambda: _remove(_abandoned(workspace))))
            freed.append(removal.model_copy(update={"size": size}))
        except (Spared, FarmDeskError) as why:
            spared.append(str(why))
        except OSError as error:
            spared.append(f"{error.filename} cannot be removed ({error.strerror}); check your permissions")
    return CleanUp(removals=freed, spared=list(dict.fromkeys(spared)))


def _require_ended(folder: RunFolder) -> None:
    """One that is paused and released has no process either."""
    if folder.status().state not in ENDED:
        raise BadInput(f"Run {folder.name} is still going; stop it first")


def _clean(folder: RunFolder, what: Clutter) -> int:
    _require_ended(folder)
    doomed = _doomed(folder, what, unfinished_runs(folder.workspace))
    if what == "checkpoints" and doomed:
        # Only now, as it reads them whole. Where the latest are damaged, earlier ones have taken their place.
        sound = (file for _, file in sorted(_checkpoints(folder).items(), reverse=True) if not damage(file))
        doomed = list(set(doomed).difference(islice(sound, LATEST_KEPT)))
    if what == "screenshots" and doomed:
        # First, so that no episode names a frame that is gone.
        forget_pictures(folder.path)
    return _remove(doomed)


def _doomed(folder: RunFolder, what: Clutter, unfinished: dict[str, str]) -> list[Path]:
    if what == "leftovers":
        drafts = [each for place in (folder.path, folder.path / "checkpoints") for each in _drafts(place)]
        return [*drafts, *folder.path.glob("adapters/*"), *folder.path.glob("reserve")]
    if what == "logs":
        return list(folder.path.glob("*.log.[0-9]"))
    others = {name: settings for name, settings in unfinished.items() if name != folder.name}
    return _spare_checkpoints(folder, others) if what == "checkpoints" else _spare_frames(folder, others)


def _checkpoints(folder: RunFolder) -> dict[int, Path]:
    return {int(file.stem): file for file in folder.path.glob("checkpoints/*.safetensors") if file.stem.isdecimal()}


def _spare_checkpoints(folder: RunFolder, others: dict[str, str]) -> list[Path]:
    files, mark = _checkpoints(folder), folder.path / "checkpoints" / "best"
    kept = {0, *sorted(files)[-LATEST_KEPT:], *named_updates(folder.name, others)}
    try:
        kept.update([int(mark.read_bytes())] if mark.exists() else [])
    except ValueError:
        raise Spared(f"Run {folder.name} keeps its checkpoints, as {mark} is damaged; restore or remove it") from None
    return [*(file for update, file in files.items() if update not in kept), *folder.path.glob("checkpoints/damaged-*")]


def _spare_frames(folder: RunFolder, others: dict[str, str]) -> list[Path]:
    if not (frames := list(folder.path.glob("frames/*"))):
        return []
    status, keeps = folder.status(), f"Run {folder.name} keeps its screenshots"
    if folder.heading().kind != "training":
        if status.state != "finished":
            raise Spared(f"{keeps}, as it is unfinished; resume it, or delete it")
        if any(status.summary.get("unscored_by_cause", {}).get(cause) for cause in LACKS_JUDGEMENT):
            raise Spared(f"{keeps}, as some episodes wait for a judge; judge it, or delete it")
    for name, settings in others.items():
        if folder.name in map(str.strip, json.loads(settings).get("warm_start_runs", "").split(",")):
            raise Spared(f"{keeps}, as run {name} imitates it; finish that run, or delete it")
    return frames


def _abandoned(workspace: Workspace) -> list[Path]:
    """No lock says whose these are, so only their age tells that nobody is still at work on them."""
    places = (workspace.root, *(workspace.root / name for name in ("runs", "exports", "backups", "restored")))
    found = []
    for draft in (each for place in places for each in _drafts(place)):
        with suppress(FileNotFoundError):
            if time.time() - max(each.lstat().st_mtime for each in (draft, *draft.rglob("*"))) > ABANDONED_S:
                found.append(draft)
    return found


def _drafts(folder: Path) -> list[Path]:
    return [Path(entry.path) for entry in entries(folder) if _DRAFT.fullmatch(entry.name)]


def _size(paths: Iterable[Path]) -> int:
    return sum(size_of(path) for path in paths if not path.is_symlink())


def _remove(paths: Sequence[Path]) -> int:
    size = _size(paths)
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    return size
