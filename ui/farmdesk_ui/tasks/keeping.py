"""Keeping the editor's unsaved work on the disk, so that it outlives the desk."""

from contextlib import suppress

from pydantic import ValidationError
from PySide6.QtCore import QEvent, QObject, QTimer

from farmdesk.tasks.model import Task
from farmdesk_ui.desk import Desk
from farmdesk_ui.tasks.editor import TaskEditor

_KEY = "tasks/draft"
_AT_MOST_EVERY_MS = 500


class DraftKeeper(QObject):
    def __init__(self, desk: Desk, editor: TaskEditor) -> None:
        super().__init__(editor)
        self._desk, self._editor = desk, editor
        self._restore()
        self._timer = QTimer(self, singleShot=True, interval=_AT_MOST_EVERY_MS)
        self._timer.timeout.connect(self.keep)
        editor.changed.connect(self._on_change)
        editor.installEventFilter(self)

    def keep(self) -> None:
        editor = self._editor
        kept = {"draft": editor.draft, "saved": editor.saved and editor.saved.to_json()} if editor.edited else None
        self._timer.stop()
        if kept or self._desk.recall(_KEY):
            self._desk.remember(_KEY, kept)
            self._desk.sync()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and self._timer.isActive():
            self.keep()
        return False

    def _on_change(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _restore(self) -> None:
        if kept := self._desk.recall(_KEY):
            # A task that another release saved may no longer be one. Its draft is then a new task.
            with suppress(ValidationError):
                self._editor.show_task(kept["saved"] and Task.model_validate(kept["saved"]), saved=True)
            self._editor.apply(kept["draft"])
            self._desk.succeeded.emit("Your unsaved task is back in the editor")
