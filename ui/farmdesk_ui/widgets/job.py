"""Long work in the service, which shows its progress and can be cancelled."""

import asyncio
import uuid
from collections.abc import Awaitable, Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import XS
from farmdesk_ui.widgets.controls import Button, Progress
from farmdesk_ui.widgets.layout import column, row
from farmdesk_ui.widgets.text import Line

Result = TypeVar("Result")
_LOOK_EVERY_S = 0.2


class Job:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._name = ""
        self.cancelled = False

    def begin(self) -> str:
        """Each attempt has a name of its own, as a cancelled one stays cancelled."""
        self._name, self.cancelled = uuid.uuid4().hex, False
        return self._name

    def cancel(self) -> None:
        self.cancelled = True
        self._desk.spawn(self._desk.api.cancel_job(self._name))


class JobBar(QWidget):
    """Hidden unless it follows a job."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._job = desk, Job(desk)
        self._stage, self._bar = Line(tone="muted", size_px=12), Progress()
        self.cancel = Button("Cancel", on=self._job.cancel, look="link")
        self.setLayout(column(row(self._stage, self.cancel, grow=self._stage), self._bar, gap=XS))
        self.hide()

    async def follow(self, operation: Callable[[str], Awaitable[Result]]) -> Result:
        """`operation` is given the job's name."""
        name = self._job.begin()
        work = asyncio.ensure_future(operation(name))
        self._stage.setText("Starting")
        self._bar.setRange(0, 0)
        self.show()
        try:
            while not (await asyncio.wait([work], timeout=_LOOK_EVERY_S))[0]:
                if (progress := await self._desk.api.job_progress(name)).stage:
                    self._stage.setText(
                        progress.stage + f": {progress.done:,} of {progress.total:,}" * bool(progress.total)
                    )
                    self._bar.setRange(0, progress.total)
                    self._bar.setValue(progress.done)
            return work.result()
        finally:
            work.cancel()
            self.hide()
