"""The tasks page."""

from itertools import count as counting

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit

from farmdesk.service.task_views import TaskSetView
from farmdesk.tasks.model import Task
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.tasks.editor import TaskEditor
from farmdesk_ui.tasks.sets import all_tasks, check_set, export_set, import_set, put_in_set
from farmdesk_ui.tasks.trial import TrialPanel
from farmdesk_ui.theme import XS, L, M, S
from farmdesk_ui.widgets.controls import Button, Choice
from farmdesk_ui.widgets.dialogs import confirm
from farmdesk_ui.widgets.layout import STRETCH, Card, column, holder, row, split
from farmdesk_ui.widgets.page import Page
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.text import Text, count, heading, hint


class TasksPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._sets: list[TaskSetView] = []
        self._set: TaskSetView | None = None
        self._tasks: dict[str, Task] = {}
        self._drafting = False
        """Whether the editor holds a new task, which no reload may replace."""
        self._refresher = Refresher(desk, self, self._load, "tasks")

        self.sets = Choice(name="Task set")
        self.sets.activated.connect(lambda: desk.spawn(self._open_set(self.sets.key)))
        self.search = QLineEdit(placeholderText="Search")
        self.search.setToolTip("Search (Ctrl+F)")
        self.search.textChanged.connect(self._show_list)
        QShortcut(QKeySequence("Ctrl+F"), self.search, self.search.setFocus)
        self.tasks = RowList("Tasks")
        self.tasks.picked.connect(lambda task_id: desk.spawn(self._open_task(task_id)))
        self._no_match = hint()
        browser = Card(self.sets, self.search, self._no_match, self.tasks, gap=S, margin=S)

        self.editor = TaskEditor()
        self.editor.changed.connect(self._show_header)
        self._title, self._standing = heading(), Text(tone="muted", size_px=12)
        self._save = Button("Save", "content-save-outline", desk.action(self._save_task), look="primary", key="Ctrl+S")
        self._delete = Button("", "trash-can-outline", desk.action(self._delete_task), look="quiet", tip="Delete task")
        header = row(
            self._title,
            self._standing,
            STRETCH,
            row(
                Button("", "content-copy", desk.action(self._duplicate), look="quiet", tip="Duplicate", key="Ctrl+D"),
                Button(
                    "", "folder-outline", desk.action(self._save_elsewhere), look="quiet", tip="Save to another set"
                ),
                self._delete,
                gap=XS,
            ),
            self._save,
        )
        header.setContentsMargins(L, M, M, 0)
        self.trial = TrialPanel(desk, self.editor.checked_task)
        middle = column(Card(header, self.editor, gap=0, margin=0), self.trial.results, gap=M)
        middle.setStretch(0, 3)
        middle.setStretch(1, 2)
        tools = [
            Button("Check set", "check-all", desk.action(lambda: check_set(desk, self, self.sets.key))),
            Button("Import", "tray-arrow-down", desk.action(self._import), tip="Import YAML files", key="Ctrl+O"),
            Button("Export", "tray-arrow-up", desk.action(lambda: export_set(desk, self, self.sets.key)), key="Ctrl+E"),
            Button("New task", "plus", desk.action(lambda: self._draft(None)), key="Ctrl+N"),
        ]
        self.arrange(
            "Tasks", [*tools], split(desk, "tasks/panes", (browser, 23), (holder(middle), 52), (self.trial, 25))
        )

    async def may_close(self) -> bool:
        if self.editor.edited:
            self.desk.page_wanted.emit("tasks")
        return await self._may_discard()

    async def _may_discard(self) -> bool:
        loss = "This task has changes that are not saved."
        return not self.editor.edited or await confirm(self.window(), "Discard your changes?", loss, "Discard")

    async def _load(self) -> None:
        self._sets = await self.desk.api.list_task_sets()
        wanted = self.desk.recall("tasks/set")
        task_set = min(self._sets, key=lambda task_set: task_set.name != wanted)
        self._tasks = {task.id: task for task in await all_tasks(self.desk.api, task_set.name)}
        self._set = task_set
        self.sets.offer({each.name: each.name + " (built in)" * each.built_in for each in self._sets})
        self.sets.choose(task_set.name)
        self.subtitle.setText(f"{count(task_set.count, 'task')} in {task_set.name}")
        task = self._tasks.get(self.desk.recall("tasks/task"), next(iter(self._tasks.values()), None))
        if not self._drafting and not self.editor.edited and task != self.editor.saved:
            self.editor.show_task(task, saved=True)
        self._show_list()
        self._show_header()

    def _show_list(self) -> None:
        words = self.search.text().casefold().split()
        rows = [
            Row(task.id, task.id, task.instruction, aside=task.difficulty)
            for task in self._tasks.values()
            if all(word in " ".join([task.id, task.instruction, *task.apps]).casefold() for word in words)
        ]
        self.tasks.show_rows(rows, self.editor.saved.id if self.editor.saved else None)
        self._no_match.say("" if rows else "No task matches. Clear the search, or press New task.")

    def _show_header(self) -> None:
        saved, edited = self.editor.saved, self.editor.edited
        built_in = self._set is None or self._set.built_in
        self._title.setText(saved.id if saved else "New task")
        self._standing.setText("Not saved" if edited else "Built in" if saved and built_in else "")
        self._save.setEnabled(edited or saved is None)
        self._delete.setEnabled(saved is not None and not built_in)

    def _go_to(self, task_set: str, task_id: str | None) -> None:
        self._drafting = False
        self.desk.remember("tasks/set", task_set)
        self.desk.remember("tasks/task", task_id)
        self._refresher.request()

    async def _open_set(self, name: str) -> None:
        if await self._may_discard():
            self.editor.show_task(None, saved=False)
            self._go_to(name, None)
        self._refresher.request()

    async def _open_task(self, task_id: str) -> None:
        if await self._may_discard():
            self._drafting = False
            self.desk.remember("tasks/task", task_id)
            self.editor.show_task(self._tasks.get(task_id), saved=True)
        self._show_list()

    async def _draft(self, task: Task | None) -> None:
        if task or await self._may_discard():
            self._drafting = True
            self.editor.show_task(task, saved=False)
            self.editor.form.editors["id"].setFocus()
            self._show_list()

    async def _duplicate(self) -> None:
        if task := self.editor.checked_task():
            free_id = next(name for number in counting(2) if (name := f"{task.id}-{number}") not in self._tasks)
            await self._draft(task.model_copy(update={"id": free_id}))

    async def _save_task(self) -> None:
        if self._set is None or self._set.built_in:
            await self._save_elsewhere()
        elif task := self.editor.checked_task():
            name, saved = self._set.name, self.editor.saved
            await self.desk.api.save_task(name, task, saved.id if saved and saved.id in self._tasks else None)
            self._on_saved(name, task)

    async def _save_elsewhere(self) -> None:
        if task := self.editor.checked_task():
            api, title = self.desk.api, f"Save {task.id} to a set"
            if name := await put_in_set(self, title, "Save", self._sets, lambda name: api.save_task(name, task)):
                self._on_saved(name, task)

    def _on_saved(self, task_set: str, task: Task) -> None:
        self.editor.saved = task
        self._go_to(task_set, task.id)
        self.desk.succeeded.emit(f"Saved {task.id} to {task_set}")

    async def _delete_task(self) -> None:
        assert self._set and self.editor.saved
        name, task_id = self._set.name, self.editor.saved.id
        if await confirm(self, f"Delete {task_id}?", "This cannot be undone. Past runs keep their copy.", "Delete"):
            await self.desk.api.delete_tasks(name, [task_id])
            self.editor.show_task(None, saved=False)
            self._go_to(name, None)

    async def _import(self) -> None:
        if name := await import_set(self.desk, self, self._sets):
            await self._open_set(name)
