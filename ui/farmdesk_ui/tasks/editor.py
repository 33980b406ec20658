"""One task, edited as a form or as YAML."""

import time
from dataclasses import replace

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from farmdesk.errors import BadInput
from farmdesk.tasks.model import Task
from farmdesk_ui.tasks.draft import Draft, History, Reading, as_yaml, is_blank, is_same, read
from farmdesk_ui.tasks.form import CAPTIONS, SHEETS, TaskForm, sheet_of
from farmdesk_ui.tasks.yaml_box import YamlBox
from farmdesk_ui.theme import M, S
from farmdesk_ui.theme.icons import icon
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import STRETCH, Rule, column, holder, row

FORM, YAML = 0, len(SHEETS)
_TYPING_PAUSE_S = 1


class TaskEditor(QWidget):
    changed = Signal()
    opened = Signal()
    """Another task has taken the place of the one that was being edited."""

    def __init__(self) -> None:
        super().__init__()
        self.saved: Task | None = None
        """As the service has it; None for a task that has never been saved."""
        self.reading = Reading()
        self.insists = False
        """Whether fields that are merely empty count as errors, as they do once the user has tried to go on."""
        self._history, self._edited_at = History({}), 0.0
        self.tabs = QTabBar(drawBase=False, expanding=False)
        for title in (*SHEETS, "YAML"):
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._on_tab)
        self.form, self.yaml = TaskForm(), YamlBox()
        self.form.changed.connect(lambda: self._on_edit(self.form.value()))
        self.yaml.textChanged.connect(lambda: self._on_edit(self.yaml.toPlainText()))
        self._views = QStackedWidget()
        self._views.addWidget(self.form)
        self._views.addWidget(holder(column(self.yaml, margin=M)))
        self._undo = Button("", "undo", self.undo, look="quiet", tip="Undo", key="Ctrl+Z")
        self._redo = Button("", "redo", self.redo, look="quiet", tip="Redo", key="Ctrl+Shift+Z")
        tabs = row(self.tabs, STRETCH, self._undo, self._redo, gap=0)
        tabs.setContentsMargins(S, 0, M, 0)
        self.setLayout(column(tabs, Rule(), self._views, gap=0))
        self._show()

    @property
    def draft(self) -> Draft:
        return self._history.now

    @property
    def edited(self) -> bool:
        task, saved = self.reading.task, self.saved
        if saved is None:
            return not is_blank(self.draft)
        return task is None or not is_same(task.to_json(), saved.to_json())

    @property
    def complaint(self) -> str:
        """The first thing that is wrong, with its place."""
        problems, line = self.reading.problems, self.reading.line
        if not problems:
            return ""
        return f"Line {line}: {problems[0].told({})}" if line else problems[0].told(CAPTIONS)

    def show_task(self, task: Task | None, *, saved: bool) -> None:
        self.saved, self.insists = task if saved else None, False
        self._history = History(task.to_json() if task else {})
        self.opened.emit()
        self._show()

    def apply(self, draft: Draft) -> None:
        """As an edit that can be undone."""
        self._history.record(draft)
        self._show()

    def undo(self) -> None:
        self._history.undo()
        self._show()

    def redo(self) -> None:
        self._history.redo()
        self._show()

    def task(self) -> Task:
        """What is in the editor now. Raises `BadInput` if that is not a valid task."""
        if self.reading.task is None:
            raise BadInput(self.complaint)
        return self.reading.task

    def checked_task(self) -> Task | None:
        """The task, or None after going to what is wrong with it.

        An id that was derived is written down, as a seed's instance would otherwise change with the instruction.
        """
        task = self.reading.task
        if task is None:
            self.insists = True
            self._read()
            self.go_to_problem()
        elif isinstance(self.draft, dict) and "id" not in self.draft:
            self.apply({"id": task.id} | self.draft)
        return task

    def go_to_problem(self) -> None:
        if self.tabs.currentIndex() == YAML:
            self.yaml.go_to_mark()
        elif self.reading.problems:
            self.tabs.setCurrentIndex(sheet_of(self.reading.problems[0]))
            self.form.go_to(self.reading.problems[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo):
            self.undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self.redo()
        else:
            super().keyPressEvent(event)

    def _on_tab(self, tab: int) -> None:
        if tab != YAML:
            self.form.show_sheet(tab)
        self._show()

    def _show(self) -> None:
        draft = self.draft
        task = read(draft).task if isinstance(draft, str) else None
        is_only_text = isinstance(draft, str) and task is None and not is_blank(draft)
        if is_only_text:
            self.insists = True
            self.tabs.setCurrentIndex(YAML)
        in_yaml = self.tabs.currentIndex() == YAML
        self._views.setCurrentIndex(int(in_yaml))
        if in_yaml:
            self.yaml.show_text(as_yaml(draft))
        else:
            self.form.show_data(draft if isinstance(draft, dict) else task.to_json() if task else {})
        self._read()

    def _on_edit(self, draft: Draft) -> None:
        before, self._edited_at = self._edited_at, time.monotonic()
        self._history.record(draft, typing=self._edited_at - before < _TYPING_PAUSE_S)
        self._read()

    def _read(self) -> None:
        in_yaml = self.tabs.currentIndex() == YAML
        reading = read(self.yaml.toPlainText() if in_yaml else self.form.value())
        if not in_yaml and (clashes := self.form.clashes()):
            reading = replace(reading, task=None, problems=(*clashes, *reading.problems))
        self.reading, self.insists = reading, self.insists and reading.task is None
        shown = [problem for problem in reading.problems if self.insists or not problem.is_gap]
        self.yaml.mark(reading.line if shown else None)
        self.form.complain([] if in_yaml else shown)
        marked = {YAML if in_yaml else sheet_of(problem) for problem in shown}
        for tab in range(self.tabs.count()):
            self.tabs.setTabIcon(tab, icon("alert-circle", "bad", QSize(16, 16)) if tab in marked else QIcon())
        self._undo.setEnabled(bool(self._history.earlier))
        self._redo.setEnabled(bool(self._history.later))
        self.changed.emit()
