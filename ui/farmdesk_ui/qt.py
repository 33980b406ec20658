"""Starting Qt."""

import os
import sys

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

_NO_DISPLAY = (
    "Error: Cannot open the desk, as there is no display or Qt cannot use it ({cause}); "
    "run it in a desktop session, or see `farmdesk --help` for the commands that need none"
)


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
