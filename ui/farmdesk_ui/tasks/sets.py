"""What is done to a whole set: choose it, import, export and check."""

import asyncio
from collections.abc import Awaitable, Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from farmdesk.errors import FarmDeskError
from farmdesk.service.api import Api
from farmdesk.service.task_views import TaskSetView
from farmdesk.tasks.files import dump_tasks, read_tasks
from farmdesk.tasks.model import Task
from farmdesk_ui.desk import Desk
from farmdesk_ui.widgets.dialogs import Dialog, field, name_box, pick_files, save_file
from farmdesk_ui.widgets.text import count
from farmdesk_ui.widgets.verdict import Findings


async def all_tasks(api: Api, task_set: str) -> list[Task]:
    tasks: list[Task] = []
    while (page := await api.list_tasks(task_set, len(tasks))).tasks:
        tasks += page.tasks
        if len(tasks) >= page.total:
            break
    return tasks


async def put_in_set(
    parent: QWidget, title: str, verb: str, sets: list[TaskSetView], put: Callable[[str], Awaitable[object]]
) -> str | None:
    """Ask for one of the user's sets, and give its name to `put`. None if the user cancelled."""
    own = [task_set.name for task_set in sets if not task_set.built_in]
    name = name_box(own[0] if own else "my-tasks", own)
    advice = "One of your sets, or a new name. Built-in sets are read-only."
    done = await Dialog(parent, title, verb, field("Set", name, advice)).ask(lambda: put(name.text().strip()))
    return name.text().strip() if done else None


async def import_set(desk: Desk, parent: QWidget, sets: list[TaskSetView]) -> str | None:
    paths = await pick_files(parent, "Import tasks", "Task files (*.yaml *.yml);;All files (*)")
    if not paths:
        return None
    tasks = [task for path in paths for task in await asyncio.to_thread(read_tasks, path)]
    title = f"Import {count(len(tasks), 'task')}, replacing any with the same id"
    return await put_in_set(parent, title, "Import", sets, lambda name: desk.api.import_tasks(name, tasks))


async def export_set(desk: Desk, parent: QWidget, task_set: str) -> None:
    async def content() -> bytes:
        return (await asyncio.to_thread(dump_tasks, await all_tasks(desk.api, task_set))).encode()

    if path := await save_file(parent, "Export tasks", f"{task_set}.yaml", content):
        desk.succeeded.emit(f"Exported {task_set} to {path}")


async def check_set(desk: Desk, parent: QWidget, task_set: str) -> None:
    busy, findings = QProgressBar(maximum=0, textVisible=False), Findings()
    findings.setFixedHeight(200)
    findings.add_note("Playing each task on a simulator…")
    dialog = Dialog(parent, f"Check {task_set}", "Close", busy, findings, width=520)
    dialog.cancel.hide()

    async def check() -> None:
        try:
            problems = await desk.api.check_tasks(task_set)
        except FarmDeskError as error:
            problems = [str(error)]
        busy.hide()
        findings.clear()
        lines = [("failed", problem, "") for problem in problems] or [("passed", "Every task checks out.", "")]
        findings.add_section(count(len(problems), "problem"), lines)

    checking = desk.spawn(check())
    await dialog.ask()
    checking.cancel()
