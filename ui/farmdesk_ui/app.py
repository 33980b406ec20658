"""The desk's life: its event loop, the private service and the window, opened and closed in order."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from subprocess import Popen

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from qasync import QEventLoop

from farmdesk.service.client import Client, private_service
from farmdesk.workspace import Workspace
from farmdesk_ui.desk import Desk
from farmdesk_ui.late import import_late
from farmdesk_ui.window import Window


def run(app: QApplication, workspace: Workspace, service: Popen[bytes]) -> None:
    with asyncio.Runner(loop_factory=lambda: QEventLoop(app)) as runner:
        runner.run(_until_closed(workspace, service))


@asynccontextmanager
async def open_desk(workspace: Workspace, service: Popen[bytes] | None = None) -> AsyncIterator[Window]:
    """The window's work ends before the service does, so closing reports no errors. Runs carry on."""
    await import_late("farmdesk_ui.wall.page")
    async with private_service(workspace, service) as client:
        desk = Desk(client, QSettings(str(workspace.root / "desk.ini"), QSettings.Format.IniFormat))
        desk.spawn(_relay_events(client, desk))
        desk.spawn(desk.video.run())
        window = Window(desk)
        window.show()
        try:
            yield window
        finally:
            window.save_layout()
            window.hide()
            await desk.close()
            window.deleteLater()


async def _until_closed(workspace: Workspace, service: Popen[bytes]) -> None:
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert task
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, task.cancel)
    with suppress(asyncio.CancelledError):
        async with open_desk(workspace, service) as window:
            await window.closing.wait()


async def _relay_events(client: Client, desk: Desk) -> None:
    async for topic in client.events():
        desk.changed.emit(topic)
