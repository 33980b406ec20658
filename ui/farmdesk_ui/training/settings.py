"""A form for the trainer's settings, made from their own titles, types and descriptions."""

from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo
from PySide6.QtWidgets import QLineEdit, QWidget

from farmdesk_trainer.config import TrainConfig
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import L, M
from farmdesk_ui.widgets.controls import Button, Choice, Tick
from farmdesk_ui.widgets.coverage import CoverageLine
from farmdesk_ui.widgets.dialogs import field
from farmdesk_ui.widgets.layout import STRETCH, column, grid, holder, row, scrolled
from farmdesk_ui.widgets.validation import validated

_MAIN = ("tasks", "phones", "algorithm", "minutes", "seed", "warm_start_updates", "shaping")
_Input = Tick | Choice | QLineEdit


class SettingsForm(QWidget):
    def __init__(self, desk: Desk, task_sets: list[str], start: dict[str, Any]) -> None:
        super().__init__()
        self.name = QLineEdit(placeholderText="Made up if left empty")
        self._inputs: dict[str, _Input] = {}
        fields = {}
        for key, info in TrainConfig.model_fields.items():
            value = start.get(key, info.default)
            self._inputs[key] = _choice(task_sets, value) if key == "tasks" else _input(info, value)
            fields[key] = field(info.title or key, self._inputs[key], info.description or "")
        main = _pairs([field("Run name", self.name), *(fields.pop(key) for key in _MAIN)])
        advanced = _pairs(list(fields.values()))
        advanced.hide()
        more = Button("Advanced", "tune-variant", lambda: advanced.setVisible(advanced.isHidden()), look="link")
        content = column(main, row(more, STRETCH), advanced, STRETCH, gap=M)
        content.setContentsMargins(0, 0, M, 0)
        coverage = CoverageLine(desk, lambda: (self._text("tasks"), self._text("phones")))
        for editor in (self._inputs["tasks"], self._inputs["phones"]):
            assert not isinstance(editor, Tick)
            (editor.currentIndexChanged if isinstance(editor, Choice) else editor.textChanged).connect(coverage.refresh)
        self.setLayout(column(area := scrolled(content), coverage, grow=area))
        self.setFixedHeight(480)

    def _text(self, key: str) -> str:
        return str(_value(self._inputs[key]) or TrainConfig.model_fields[key].default)

    def settings(self) -> dict[str, Any]:
        """Those that differ from the defaults. A box that is left empty takes its default."""
        entered = {key: value for key, editor in self._inputs.items() if (value := _value(editor)) != ""}
        titles = {key: info.title or key for key, info in TrainConfig.model_fields.items()}
        return validated(TrainConfig, entered, titles).model_dump(mode="json", exclude_defaults=True)


def _input(info: FieldInfo, value: Any) -> _Input:
    if info.annotation is bool:
        return Tick("On", value)
    if get_origin(info.annotation) is Literal:
        return _choice(list(get_args(info.annotation)), value)
    return QLineEdit("" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value))


def _choice(options: list[str], value: str) -> Choice:
    choice = Choice(options)
    choice.choose(value)
    return choice


def _value(editor: _Input) -> object:
    if isinstance(editor, Tick):
        return editor.isChecked()
    return editor.key if isinstance(editor, Choice) else editor.text().strip()


def _pairs(fields: list[QWidget]) -> QWidget:
    cells = grid(L)
    for position, widget in enumerate(fields):
        cells.addWidget(widget, *divmod(position, 2))
        cells.setColumnStretch(position % 2, 1)
    return holder(cells)
