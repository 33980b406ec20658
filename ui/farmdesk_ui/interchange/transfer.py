"""Files on their way to and from the service, which may be on another machine."""

import asyncio
import tempfile
import threading
import uuid
from collections.abc import Awaitable, Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtWidgets import QProgressBar, QWidget

from farmdesk.errors import FarmDeskError
from farmdesk.service.interchange.api import ExportForm, LabelImport
from farmdesk.service.interchange.files import Folder, pack
from farmdesk.service.views import JobProgress
from farmdesk.workspace import replacing
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import XS
from farmdesk_ui.widgets.layout import column
from farmdesk_ui.widgets.text import Line

Result = TypeVar("Result")
_LOOK_EVERY_S = 0.1


class Transfer(QWidget):
    """Shows the stages of the desk and of the service in one bar, while it works."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._api = desk.api
        self._stage, self._bar = Line(tone="muted", size_px=12), QProgressBar(textVisible=False)
        self._progress, self._job = JobProgress(), ""
        self._stopped = threading.Event()
        self.setLayout(column(self._stage, self._bar, gap=XS))
        self.hide()

    def stop(self) -> None:
        self._stopped.set()

    async def bring_in(self, label_set: str, path: Path, author: str) -> LabelImport:
        return await self._watch(self._bring_in(label_set, path, author), "Cancelled. Nothing was imported")

    async def take_out(self, label_set: str, form: ExportForm, path: Path) -> None:
        await self._watch(self._take_out(label_set, form, path), "Cancelled. Nothing was written")

    async def _bring_in(self, label_set: str, path: Path, author: str) -> LabelImport:
        name = path.name
        with tempfile.TemporaryDirectory(prefix="farmdesk-packing-", ignore_cleanup_errors=True) as scratch:
            if path.is_dir():
                folder, path, name = Folder(path), Path(scratch, "packed.zip"), f"{name}.zip"
                with path.open("wb") as file:
                    await asyncio.to_thread(pack, folder, file, self._report)
            self._report(f"Sending {name}", 0, 0)
            upload = await self._api.upload(path)
        return await self._in_service(lambda job: self._api.import_labels(label_set, upload, name, author, job))

    async def _take_out(self, label_set: str, form: ExportForm, path: Path) -> None:
        export = await self._in_service(lambda job: self._api.start_export(label_set, form, job))
        try:
            with replacing(path) as file:
                while (done := file.tell()) < export.size:
                    self._report("Saving megabytes", done >> 20, export.size >> 20)
                    await asyncio.to_thread(file.write, await self._api.read_export(export.name, done))
        finally:
            await self._api.end_export(export.name)

    async def _in_service(self, operation: Callable[[str], Awaitable[Result]]) -> Result:
        self._progress, self._job = JobProgress(stage="Starting"), uuid.uuid4().hex
        try:
            return await operation(self._job)
        finally:
            self._job = ""

    def _report(self, stage: str, done: int, total: int) -> None:
        if self._stopped.is_set():
            raise FarmDeskError("Cancelled")
        self._progress = JobProgress(stage=stage, done=done, total=total)

    async def _watch(self, transfer: Coroutine[Any, Any, Result], cancelled: str) -> Result:
        self._stopped.clear()
        self._progress = JobProgress(stage="Starting")
        work, is_stopping = asyncio.ensure_future(transfer), False
        try:
            while not work.done():
                self._show()
                await asyncio.wait([work], timeout=_LOOK_EVERY_S)
                if self._job and self._stopped.is_set():
                    # The service's answer is awaited, as it may have finished first.
                    await self._api.cancel_job(self._job)
                elif self._job and (progress := await self._api.job_progress(self._job)).stage:
                    self._progress = progress
                elif not self._job and self._stopped.is_set() and not is_stopping:
                    is_stopping = work.cancel()
            if self._stopped.is_set() and (work.cancelled() or work.exception()):
                raise FarmDeskError(cancelled)
            return work.result()
        except OSError as error:
            raise FarmDeskError(
                f"The file cannot be written ({error.strerror}); check its folder and the disk"
            ) from None
        finally:
            work.cancel()
            self.hide()

    def _show(self) -> None:
        progress = self._progress
        self._stage.setText(progress.stage + f": {progress.done:,} of {progress.total:,}" * bool(progress.total))
        # The dialog itself shows that it is busy, so this moves only when the end is known.
        self._bar.setRange(0, progress.total or 1)
        self._bar.setValue(min(progress.done, progress.total))
        self.show()
