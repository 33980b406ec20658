"""A task as YAML, to read."""

from farmdesk.tasks.files import dump_tasks
from farmdesk.tasks.model import Task
from farmdesk_ui.widgets.text import Printout


class TaskText(Printout):
    def __init__(self) -> None:
        super().__init__("Task as YAML")
        self.setFixedHeight(380)
        face = self.font()
        face.setPixelSize(13)
        self.setFont(face)

    def show_task(self, task: Task) -> None:
        self.setPlainText(dump_tasks([task]))
