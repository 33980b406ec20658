"""The desk's life: Qt, its event loop, the private service and the window, opened and closed in order."""

import asyncio
import os
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QMessageLogContext, QSettings, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication
from qasync import QEventLoop

from farmdesk.service.client import Client, private_service
from farmdesk.workspace import Workspace
from farmdesk_ui.desk import Desk, import_late

if TYPE_CHECKING:
    from farmdesk_ui.window import Window

_NO_DISPLAY = (
    "Error: Cannot open the desk, as there is no display or Qt cannot use it ({cause}); "
    "run it in a desktop session, or see `farmdesk --help` for the commands that need none"
)


def run(workspace: Workspace) -> None:
    app = start_qt()
    with asyncio.Runner(loop_factory=lambda: QEventLoop(app)) as runner:
        runner.run(_until_closed(workspace))


def start_qt() -> QApplication:
    """Qt aborts when it finds no display, so its last words are caught and turned into an ordinary exit."""
    warnings: list[str] = []

    def on_message(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        warnings.append(message.strip())
        if kind == QtMsgType.QtFatalMsg:
            print(_NO_DISPLAY.format(cause=warnings[0].splitlines()[0]), file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(on_message)
    app = QApplication(["farmdesk"])
    qInstallMessageHandler(None)
    app.setQuitOnLastWindowClosed(False)
    return app


@asynccontextmanager
async def open_desk(workspace: Workspace) -> AsyncIterator["Window"]:
    """The window's work ends before the service does, so closing reports no errors. Runs carry on."""
    wall_loaded = asyncio.ensure_future(import_late("farmdesk_ui.wall.page"))
    async with private_service(workspace) as client:
        await wall_loaded
        from farmdesk_ui.window import Window

        desk = Desk(client, QSettings(str(workspace.root / "desk.ini"), QSettings.Format.IniFormat))
        desk.spawn(_relay_events(client, desk))
        window = Window(desk)
        window.show()
        try:
            yield window
        finally:
            window.save_layout()
            window.hide()
            await desk.close()
            window.deleteLater()


async def _until_closed(workspace: Workspace) -> None:
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert task
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, task.cancel)
    with suppress(asyncio.CancelledError):
        async with open_desk(workspace) as window:
            await window.closing.wait()


async def _relay_events(client: Client, desk: Desk) -> None:
    async for topic in client.events():
        desk.changed.emit(topic)
