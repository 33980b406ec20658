"""One task, edited as a form or as YAML."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QTabBar, QWidget

from farmdesk.errors import BadInput
from farmdesk.tasks.files import dump_tasks, parse_tasks
from farmdesk.tasks.model import Task
from farmdesk_ui.tasks.form import CAPTIONS, TaskForm
from farmdesk_ui.theme import L, M, S
from farmdesk_ui.widgets.layout import STRETCH, Rule, clear, column, holder, row, scrolled
from farmdesk_ui.widgets.text import problem
from farmdesk_ui.widgets.validation import validated

FORM, YAML = 0, 1


class TaskEditor(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.saved: Task | None = None
        """As the service has it; None for a task that has never been saved."""
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.addTab("Form")
        self.tabs.addTab("YAML")
        self.tabs.currentChanged.connect(self._on_tab)
        self.yaml = QPlainTextEdit(placeholderText="Paste or write one task")
        self.yaml.setAccessibleName("YAML")
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        fixed.setPixelSize(13)
        self.yaml.setFont(fixed)
        self.yaml.textChanged.connect(self._on_edit)
        self.error = problem()
        self.error.setContentsMargins(L, S, L, S)
        self._form_place = column()
        self._views = QStackedWidget()
        self._views.addWidget(scrolled(self._form_place))
        self._views.addWidget(holder(column(self.yaml, margin=M)))
        tabs = row(self.tabs, STRETCH)
        tabs.setContentsMargins(S, 0, 0, 0)
        self.setLayout(column(tabs, Rule(), self.error, self._views, gap=0))
        self._fill(FORM, None)
        self._blank_form = self.form.value()

    def show_task(self, task: Task | None, *, saved: bool) -> None:
        self.saved = task if saved else None
        self._fill(self._views.currentIndex(), task)
        self._on_edit()

    def task(self) -> Task:
        """What is in the editor now. Raises `BadInput` if that is not a valid task."""
        if self._views.currentIndex() == YAML:
            tasks = parse_tasks(self.yaml.toPlainText(), "YAML")
            if len(tasks) != 1:
                raise BadInput(f"The YAML holds {len(tasks)} tasks; keep one here, or use Import for several")
            return tasks[0]
        return validated(Task, self.form.value(), CAPTIONS)

    def checked_task(self) -> Task | None:
        """The task, or None after showing what is wrong with it."""
        try:
            return self.task()
        except BadInput as error:
            self.error.say(str(error))
            return None

    @property
    def edited(self) -> bool:
        try:
            return self.saved is not None if self._is_blank() else self.task() != self.saved
        except BadInput:
            return True

    def _is_blank(self) -> bool:
        if self._views.currentIndex() == YAML:
            return not self.yaml.toPlainText().strip()
        return self.form.value() == self._blank_form

    def _fill(self, view: int, task: Task | None) -> None:
        if view == YAML:
            self.yaml.setPlainText(dump_tasks([task]) if task else "")
        else:
            clear(self._form_place)
            self.form = TaskForm(task.to_json() if task else None)
            self.form.changed.connect(self._on_edit)
            self._form_place.addWidget(self.form)

    def _on_tab(self, view: int) -> None:
        if view == self._views.currentIndex():
            return
        try:
            self._fill(view, None if self._is_blank() else self.task())
        except BadInput as error:
            self.tabs.setCurrentIndex(self._views.currentIndex())
            self.error.say(str(error))
        else:
            self._views.setCurrentIndex(view)
            self._on_edit()

    def _on_edit(self) -> None:
        self.error.say("")
        self.changed.emit()
