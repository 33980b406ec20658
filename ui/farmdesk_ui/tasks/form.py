"""The task format as a form of several sheets, with the common path on the first."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QBoxLayout, QScrollArea, QStackedWidget, QWidget

from farmdesk.records import Risk
from farmdesk.tasks.model import STEP_BUDGETS
from farmdesk_ui.tasks import part_editors as parts
from farmdesk_ui.tasks.draft import id_from, is_same
from farmdesk_ui.tasks.editors import EMPTY, ChoiceEditor, Editor, Factory, Slot, TextEditor, TicksEditor
from farmdesk_ui.tasks.part_editors import number, ordered, text, texts
from farmdesk_ui.theme import XS, L, M, S
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import Item, Rule, clear, column, row, scrolled
from farmdesk_ui.widgets.text import Text, hint
from farmdesk_ui.widgets.validation import Problem


@dataclass(frozen=True, slots=True)
class _Field:
    caption: str
    meaning: str
    factory: Factory | None


_LEVELS = {"" if level == "L1" else level: f"{level} · {steps} steps" for level, steps in STEP_BUDGETS.items()}
_RISKS = {risk: risk.capitalize() for risk in get_args(Risk)}
_BASICS = {
    "instruction": _Field("Instruction", "", text("What the agent is told, such as: Turn Wi-Fi off")),
    "id": _Field("Id", "", text("")),
    "difficulty": _Field("Difficulty", "", partial(ChoiceEditor, options=_LEVELS)),
    "max_steps": _Field("Step budget", "", number("By difficulty")),
}
SHEETS = {
    "Task": {
        "setup": _Field("Setup", "Done to the phone before the agent starts.", ordered("setup step", parts.STEP)),
        "solution": _Field(
            "Solution", "Do the task once on the phone, and its checks are proposed.", ordered("move", parts.MoveEditor)
        ),
        "checks": _Field("Checks", "All must hold at the end for the episode to pass.", ordered("check", parts.CHECK)),
        "teardown": _Field(
            "Teardown", "Puts the phone back, however the episode went.", ordered("teardown step", parts.STEP)
        ),
        "apps": _Field("Apps", "On a real phone, these are stopped before setup.", texts("app", "settings")),
        "tags": _Field("Tags", "To find it by in the library.", texts("tag", "smoke")),
    },
    "Variety": {
        "wordings": _Field("Wordings", "Further ways to say the instruction.", texts("wording", "Switch off Wi-Fi")),
        "translations": _Field("Translations", "Its wordings on a simulator in another language.", parts.TRANSLATIONS),
        "parameters": _Field(
            "Parameters", "Drawn anew for each episode. Write {{name}} wherever the value belongs.", None
        ),
        "conditions": _Field("Conditions", "Of the simulator that it starts on.", parts.ConditionsEditor),
        "start_seed": _Field(
            "Start seed",
            "Always start on the same simulator, if the task names its data.",
            number("A new one each time"),
        ),
    },
    "Real phones": {
        "clean": _Field("Clean", "Hold once teardown has worked.", ordered("clean check", parts.PLAIN_CHECK)),
        "recovery": _Field(
            "Recovery", "A script for when teardown has failed.", ordered("recovery step", parts.SCRIPT_STEP)
        ),
        "needs": _Field("Needs", "Only a phone that has all this is given the task.", parts.NEEDS),
        "accounts": _Field("Accounts", "Tasks that name the same one never overlap.", texts("account", "shop-tester")),
        "risk": _Field("Risk", "What it asks for that cannot be taken back.", partial(TicksEditor, options=_RISKS)),
    },
    "Scoring": {
        "expected_changes": _Field(
            "Expected changes",
            "State that may change besides what is checked. Any other change is a side effect.",
            texts("expected change", "State path"),
        ),
        "rubrics": _Field(
            "Rubrics", "What a model judge or a labeller looks for.", texts("rubric", "Opens the Settings app")
        ),
        "key_components": _Field(
            "Key components", "Texts that a successful episode shows.", texts("key component", "Wi-Fi")
        ),
        "subtasks": _Field("Subtasks", "Each app's share of a cross-app task.", ordered("subtask", parts.SUBTASK)),
        "goal_screen": _Field("Goal screen", "Training may pay for nearing it on a simulator.", text("app/screen")),
        "via_screens": _Field(
            "Screens on the way", "Seen before the goal screen, in this order.", ordered("screen", text("app/screen"))
        ),
    },
}
FIELDS = _BASICS | {key: field for sheet in SHEETS.values() for key, field in sheet.items()}
CAPTIONS = {key: field.caption for key, field in FIELDS.items()}
_RECORDED = {"setup": "setup", "solution": "task", "teardown": "teardown"}
_PICKED = ("checks", "clean")


def sheet_of(problem: Problem) -> int:
    key = problem.location[0] if problem.location else ""
    return next((position for position, sheet in enumerate(SHEETS.values()) if key in sheet), 0)


class TaskForm(Editor):
    record_wanted = Signal(str)
    """The phase."""
    pick_wanted = Signal(str)
    """`checks` or `clean`."""
    secret_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.editors: dict[str, Editor] = {}
        self.record_buttons: list[Button] = []
        self.samples = Text(wrap=True)
        self.samples.setParent(self)
        self.samples.hide()
        self._stack = QStackedWidget()
        self._sheets: dict[int, QScrollArea] = {}
        self._rest: dict[str, Any] = {}
        """What has no editor, or none yet."""
        self._places: dict[str, QBoxLayout] = {}
        self._complaints: list[tuple[QWidget, Text]] = []
        self.setLayout(column(self._stack))
        self.changed.connect(self._suggest_id)
        self.show_sheet(0)

    def show_sheet(self, position: int) -> None:
        """A sheet is built when it is first shown, as building them all would hold up the desk."""
        if position not in self._sheets:
            self._sheets[position] = self._sheet(position)
            self._stack.addWidget(self._sheets[position])
            self.show_data(self.value())
        self._stack.setCurrentWidget(self._sheets[position])

    def value(self) -> dict[str, Any]:
        values = {key: editor.value() for key, editor in self.editors.items()}
        return {key: value for key, value in values.items() if value not in EMPTY} | self._rest

    def part(self, key: int | str) -> Editor | None:
        return self.editors.get(str(key))

    def show_data(self, data: dict[str, Any]) -> None:
        """Only the fields that differ are built anew, which is quick and keeps the user's place."""
        self.complain([])
        shown, self._rest = self.value(), {key: value for key, value in data.items() if key not in self._places}
        for key, place in self._places.items():
            field, old = FIELDS[key], self.editors.get(key)
            if old and is_same(shown.get(key), data.get(key)):
                continue
            focus = QApplication.focusWidget()
            make = field.factory or parts.parameters(self.secret_wanted.emit)
            self.editors[key] = editor = self.adopt(make(data.get(key)))
            editor.setAccessibleName(field.caption)
            if old and focus and old.isAncestorOf(focus):
                # Else the focus would jump on to the next field, and the sheet would scroll to it.
                self.setFocus()
            clear(place)
            place.addWidget(editor)
        self._suggest_id()

    def clashes(self) -> list[Problem]:
        return [
            Problem((key,), cause)
            for key, editor in self.editors.items()
            for each in (editor, *editor.findChildren(Editor))
            if (each is editor or each.isVisibleTo(editor)) and (cause := each.clash())
        ]

    def complain(self, problems: Sequence[Problem]) -> None:
        """Each beneath its field, in place of those shown before."""
        for box, words in self._complaints:
            _mark(box, wrong=False)
            words.hide()
            words.deleteLater()
        self._complaints = []
        for problem in problems:
            editor = self._editor_at(problem)
            slot: QWidget | None = editor
            while slot and not isinstance(slot, Slot):
                slot = slot.parentWidget()
            if isinstance(slot, Slot):
                words = Text(problem.cause[0].upper() + problem.cause[1:], "bad", 12, wrap=True)
                slot.box.addWidget(words)
                words.show()
                box = _input_of(editor)
                _mark(box, wrong=True)
                self._complaints.append((box, words))

    def go_to(self, problem: Problem) -> None:
        box = _input_of(self._editor_at(problem))
        box.setFocus()
        self.scroll_to(box)

    def scroll_to(self, widget: QWidget) -> None:
        area = self._stack.currentWidget()
        assert isinstance(area, QScrollArea)
        area.ensureWidgetVisible(widget, 0, 4 * L)

    def _editor_at(self, problem: Problem) -> Editor:
        editor: Editor = self
        for key in problem.location:
            if (part := editor.part(key)) is None:
                break
            editor = part
        return editor

    def _sheet(self, position: int) -> QScrollArea:
        keys = list(SHEETS.values())[position]
        self._places |= {key: column() for key in (keys if position else _BASICS | keys)}
        box = column(*([] if position else self._basics()), gap=M)
        for key in keys:
            if box.count():
                box.addWidget(Rule())
            box.addWidget(self._section(key))
            if key == "parameters":
                box.addWidget(Rule())
                box.addLayout(column(Text("Samples", medium=True), self.samples, gap=XS))
                self.samples.show()
        box.addStretch(1)
        box.setContentsMargins(L, M, L, L)
        return scrolled(box)

    def _basics(self) -> list[Item]:
        slots = [
            Slot(Text(field.caption, size_px=12, medium=True), self._places[key]) for key, field in _BASICS.items()
        ]
        facts = row(*slots[1:])
        for position, share in enumerate((5, 4, 3)):
            facts.setStretch(position, share)
        return [slots[0], facts]

    def _section(self, key: str) -> Slot:
        field = FIELDS[key]
        title = column(Text(field.caption, medium=True), hint(field.meaning), gap=0)
        head = row(title, grow=title)
        if key in _RECORDED:
            tip = f"Record the {key} by using the phone"
            button = Button(
                f"Record {key}", "record-circle-outline", lambda: self.record_wanted.emit(_RECORDED[key]), tip=tip
            )
            self.record_buttons.append(button)
            head.addWidget(button)
        elif key in _PICKED:
            tip = "Click an element of the screen to make a check of it"
            head.addWidget(
                Button("Pick on phone", "cursor-default-click-outline", lambda: self.pick_wanted.emit(key), tip=tip)
            )
        return Slot(head, self._places[key], gap=S)

    def _suggest_id(self) -> None:
        editor, instruction = self.editors["id"], self.editors["instruction"].value()
        assert isinstance(editor, TextEditor)
        editor.box.setPlaceholderText(id_from(instruction) if instruction else "From the instruction")


def _input_of(editor: QWidget) -> QWidget:
    while proxy := editor.focusProxy():
        editor = proxy
    return editor


def _mark(box: QWidget, *, wrong: bool) -> None:
    box.setProperty("wrong", wrong)
    box.style().polish(box)
