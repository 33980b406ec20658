"""Backups. They lie on the service's machine, and travel to and from this one in parts."""

import asyncio
import re
import shutil
import subprocess
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from farmdesk.children import APART, python
from farmdesk.errors import FarmDeskError
from farmdesk.service.upkeep.api import CHUNK_BYTES, Backup, Restored, size_words
from farmdesk.workspace import replacing
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import M, S
from farmdesk_ui.widgets.controls import Button, Progress
from farmdesk_ui.widgets.dialogs import Dialog, confirm, field, pick_files, picked
from farmdesk_ui.widgets.job import JobBar
from farmdesk_ui.widgets.layout import STRETCH, Card, column, holder, row
from farmdesk_ui.widgets.notice import Notice
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.text import Line, Text, count, hint, when

_ABOUT = (
    "A backup holds the tasks, phones, labels, memories and runs, and no key, token or log. Runs go on meanwhile. "
    "It lies on the workspace's own disk, so save a copy elsewhere."
)
_RESTORING = "It becomes a new workspace, in the folder “restored” of this one. Nothing here is overwritten."
Moving = Callable[[Callable[[float], None]], Awaitable[None]]


class Backups(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._backups: dict[str, Backup] = {}
        self._restored = ""
        self._refresher = Refresher(desk, self, self._load)
        self.rows, self._job = RowList("Backups"), JobBar(desk)
        self._moving: asyncio.Future[None] | None = None
        self._stage, self._bar = Line(tone="muted", size_px=12), Progress()
        stop = Button("Cancel", on=lambda: self._moving and self._moving.cancel(), look="link")
        self._transfer = holder(column(row(self._stage, stop, grow=self._stage), self._bar, gap=0))
        self._transfer.hide()
        self._open = Button("Open it", on=self._open_restored, look="link")
        self.outcome = Notice("backup-restore", "accent", self._open)
        self._warning = Notice("alert", "warn")
        bring = Button("Add a file", "tray-arrow-down", desk.action(self._bring), tip="A backup from this computer")
        back_up = Button(
            "Back up now", "archive-plus-outline", desk.action(self._back_up), look="primary", key="Ctrl+N"
        )
        head = Card(
            row(about := hint(_ABOUT), bring, back_up, gap=M, grow=about),
            self._job,
            self._transfer,
            self._warning,
            self.outcome,
        )
        tools = row(
            STRETCH,
            Button(
                "Save a copy",
                "tray-arrow-up",
                desk.action(self._save),
                look="quiet",
                tip="On this computer",
                key="Ctrl+S",
            ),
            Button("Restore", "backup-restore", desk.action(self._restore), look="quiet"),
            Button("Delete", "trash-can-outline", desk.action(self._delete), look="quiet"),
        )
        advice = "Back up now, or add a backup's file to restore it."
        self._list = OrEmpty(holder(column(tools, self.rows)), "archive-outline", "No backups yet", advice)
        self.setLayout(column(head, body := Card(self._list, margin=S), gap=M, grow=body))

    @property
    def _chosen(self) -> Backup:
        return self._backups[self.rows.key or next(iter(self._backups))]

    async def _load(self, chosen: str | None = None) -> None:
        self._backups = backups = {each.name: each for each in await self._desk.api.list_backups()}
        rows = [
            Row(
                name,
                name,
                f"{when(each.made)} · {size_words(each.size)}",
                ("archive-outline", "muted"),
            )
            for name, each in backups.items()
        ]
        self.rows.show_rows(rows, next((name for name in (chosen, self.rows.key, *backups) if name in backups), None))
        self._list.show_content(bool(backups))

    async def _back_up(self) -> None:
        made = await self._job.follow(self._desk.api.back_up)
        self._warning.say(" ".join(f"{each}. It is in the backup as it is." for each in made.warnings[:3]))
        self._desk.succeeded.emit(f"Backed up to {made.name}")
        await self._load(made.name)

    async def _delete(self) -> None:
        name = self._chosen.name
        if await confirm(self, f"Delete {name}?", "It goes for good. Copies that you saved stay.", "Delete"):
            await self._desk.api.delete_backup(name)
            await self._load()

    async def _restore(self) -> None:
        name, bar = self._chosen.name, JobBar(self._desk)
        folder = QLineEdit(name.removesuffix(".zip"))
        bar.cancel.hide()

        async def restore() -> None:
            self._show_restored(await bar.follow(partial(self._desk.api.restore_backup, name, folder.text().strip())))

        parts = (Text(_RESTORING, "muted", wrap=True), field("Folder", folder), bar)
        await Dialog(self, f"Restore {name}", "Restore", *parts, width=480).ask(restore, stop=bar.cancel.click)

    def _show_restored(self, restored: Restored) -> None:
        self._restored = restored.workspace
        self._open.setVisible(restored.is_on_callers_machine)
        how = "" if restored.is_on_callers_machine else " On the server, give that folder to --workspace."
        self.outcome.say(f"Restored, with {count(restored.runs, 'run')}, as {restored.workspace}.{how}")
        self._warning.say(" ".join(f"{each}." for each in restored.warnings[:3]))

    def _open_restored(self) -> None:
        desk = subprocess.Popen(
            python("farmdesk", "desk", "--local", "--workspace", self._restored), stdin=subprocess.DEVNULL, **APART
        )
        threading.Thread(target=desk.wait, name="collect a desk", daemon=True).start()

    async def _save(self) -> None:
        backup, dialog = self._chosen, QFileDialog(self, "Save a copy")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(backup.name)
        for path in await picked(dialog):
            if await self._follow(f"Saving {path.name}", path, partial(self._fetch, backup, path)):
                self._desk.succeeded.emit(f"Saved {path}")

    async def _fetch(self, backup: Backup, path: Path, show: Callable[[float], None]) -> None:
        if backup.size > (free := shutil.disk_usage(path.parent).free):
            raise FarmDeskError(f"{path.parent} has only {size_words(free)} free for the copy; choose another disk")
        with replacing(path, mode=0o600) as file:
            while chunk := await self._desk.api.read_backup(backup.name, file.tell()):
                await asyncio.to_thread(file.write, chunk)
                show(file.tell() / backup.size)

    async def _bring(self) -> None:
        for path in await pick_files(self, "Add a backup", "Backups (*.zip)"):
            name = f"{re.sub(r'[^A-Za-z0-9_-]+', '-', path.stem).strip('-')[:50] or 'backup'}.zip"
            await self._follow(f"Adding {path.name}", path, partial(self._send, path, name))
            await self._load(name)

    async def _send(self, path: Path, name: str, show: Callable[[float], None]) -> None:
        send = partial(self._desk.api.receive_backup, name, size := path.stat().st_size)
        if not size:
            raise FarmDeskError(f"{path} is empty; choose a backup")
        try:
            with path.open("rb") as file:
                while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
                    await send(file.tell() - len(chunk), chunk)
                    show(file.tell() / size)
        except BaseException:
            with suppress(FarmDeskError, TimeoutError):
                await asyncio.wait_for(send(0, b""), 2)
            raise

    async def _follow(self, stage: str, path: Path, move: Moving) -> bool:
        """False if it was cancelled."""
        if self._moving:
            raise FarmDeskError("Another backup is on its way; wait for it, or cancel it")
        self._stage.setText(stage)
        self._bar.show_fraction(0)
        self._transfer.show()
        self._moving = moving = asyncio.ensure_future(move(self._bar.show_fraction))
        try:
            await asyncio.wait([moving])
            if not moving.cancelled():
                moving.result()
            return not moving.cancelled()
        except OSError as error:
            raise FarmDeskError(f"{path} cannot be used ({error.strerror}); choose another") from None
        finally:
            moving.cancel()
            self._moving = None
            self._transfer.hide()
