"""Looking through a task's earlier versions."""

from PySide6.QtWidgets import QWidget

from farmdesk.tasks.model import Task
from farmdesk_ui.desk import Desk
from farmdesk_ui.widgets.dialogs import Dialog
from farmdesk_ui.widgets.layout import row
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.task_text import TaskText
from farmdesk_ui.widgets.text import hint


async def choose_version(desk: Desk, parent: QWidget, task_set: str, saved: Task) -> Task | None:
    """The one to restore, under the task's present id."""
    earlier = await desk.api.task_versions(task_set, saved.id)
    tasks = [saved, *(each.task for each in earlier)]
    times = ["As saved now", *(f"Until {each.replaced.astimezone():%d %b %Y, %H:%M}" for each in earlier)]
    rows, text = RowList("Versions"), TaskText()
    rows.setFixedSize(210, text.height())
    rows.picked.connect(lambda key: text.show_task(tasks[int(key)]))
    first = min(1, len(earlier))
    rows.show_rows([Row(str(at), task.version, times[at]) for at, task in enumerate(tasks)], str(first))
    text.show_task(tasks[first])
    note = hint("Restore puts it in the editor, for you to save. Runs and labels keep the version that they played.")
    if await Dialog(parent, f"Versions of {saved.id}", "Restore", row(rows, text), note, width=760).ask():
        return tasks[int(rows.key or 0)].model_copy(update={"id": saved.id})
    return None
