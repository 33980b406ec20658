"""Editors of JSON data that nest. Each gives back whatever it was given and does not show."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QWidget

from farmdesk.errors import BadInput
from farmdesk_ui.theme import XS
from farmdesk_ui.widgets.controls import Button, Choice
from farmdesk_ui.widgets.layout import STRETCH, clear, column, holder, row
from farmdesk_ui.widgets.text import hint

_LONGEST_TEXT = 2**30


class Editor(QWidget):
    """Made with its value, or with None when it starts empty."""

    changed = Signal()

    def value(self) -> Any:
        raise NotImplementedError

    def adopt(self, editor: "Editor") -> "Editor":
        editor.changed.connect(self.changed)
        return editor


Factory = Callable[[Any], Editor]


class TextEditor(Editor):
    def __init__(self, value: str | None, example: str = "") -> None:
        super().__init__()
        self.box = QLineEdit(placeholderText=example, maxLength=_LONGEST_TEXT)
        self.box.setText(value or "")
        self.box.setCursorPosition(0)
        self.box.textChanged.connect(self.changed)
        self.setLayout(column(self.box))
        self.setFocusProxy(self.box)

    def value(self) -> Any:
        return self.box.text()


class ValueEditor(TextEditor):
    """Numbers, true and false are taken as such. Text that looks like one is written in quotes."""

    def __init__(self, value: Any, example: str = "Value") -> None:
        plain = value is None or (value != "" and isinstance(value, str) and _read(value) == value)
        super().__init__(value if plain else json.dumps(value, ensure_ascii=False), example)

    def value(self) -> Any:
        return _read(self.box.text()) if self.box.text() else None


def _read(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except ValueError:
        return text


class ChoiceEditor(Editor):
    def __init__(self, value: str | None, options: Mapping[str, str]) -> None:
        super().__init__()
        self._choice = Choice(options)
        self._choice.choose(value)
        self._choice.currentIndexChanged.connect(self.changed)
        self.setLayout(column(self._choice))

    def value(self) -> str:
        return self._choice.key


class TupleEditor(Editor):
    """A fixed number of values, side by side, each with its share of the width."""

    def __init__(self, value: Any, factories: tuple[Factory, ...], shares: tuple[int, ...]) -> None:
        super().__init__()
        parts = value or [None] * len(factories)
        self._editors = [self.adopt(make(part)) for make, part in zip(factories, parts, strict=True)]
        box = _top_aligned(row(*self._editors, gap=XS))
        for position, share in enumerate(shares):
            box.setStretch(position, share)
        self.setLayout(box)
        self.setFocusProxy(self._editors[0])

    def value(self) -> list[Any]:
        return [editor.value() for editor in self._editors]


class ListEditor(Editor):
    def __init__(self, value: Any, factory: Factory, noun: str, *, ordered: bool = False) -> None:
        super().__init__()
        self._factory, self._noun, self._ordered = factory, noun, ordered
        self._rows = column(gap=XS)
        self._editors: dict[object, Editor] = {}
        self.setLayout(column(self._rows, row(Button(f"Add {noun}", "plus", self._add, look="link"), STRETCH), gap=XS))
        for item in value or []:
            self._append(item)

    def value(self) -> Any:
        return [editor.value() for _, editor in sorted(self._editors.items(), key=self._position)]

    def _position(self, entry: tuple[Any, Editor]) -> int:
        return self._rows.indexOf(entry[0])

    def _add(self) -> None:
        self._append(None).setFocus()
        self.changed.emit()

    def _append(self, item: Any) -> Editor:
        editor = self.adopt(self._factory(item))
        raising = (
            [Button("", "arrow-up", lambda: self._raise(line), look="quiet", tip="Move up")] if self._ordered else []
        )
        remove = Button("", "close", lambda: self._remove(line), look="quiet", tip=f"Remove {self._noun}")
        line: QWidget = holder(_top_aligned(row(editor, *raising, remove, gap=0, grow=editor)))
        self._editors[line] = editor
        self._rows.addWidget(line)
        line.show()
        return editor

    def _raise(self, line: QWidget) -> None:
        position = self._rows.indexOf(line)
        self._rows.removeWidget(line)
        self._rows.insertWidget(max(0, position - 1), line)
        self.changed.emit()

    def _remove(self, line: QWidget) -> None:
        del self._editors[line]
        line.hide()
        line.deleteLater()
        self._rows.removeWidget(line)
        self.changed.emit()


class MappingEditor(ListEditor):
    def __init__(self, value: Any, key_example: str, factory: Factory, noun: str, shares: tuple[int, int] = (1, 1)):
        factories = (lambda key: TextEditor(key, key_example), factory)
        super().__init__(list((value or {}).items()), lambda pair: TupleEditor(pair, factories, shares), noun)

    def value(self) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in super().value():
            if key in mapping:
                raise BadInput(f"The {self._noun} {key!r} is given twice; rename or remove one")
            mapping[key] = value
        return mapping


class DataEditor(Editor):
    """One value, or a record of fields."""

    def __init__(self, value: Any) -> None:
        super().__init__()
        is_record = isinstance(value, dict)
        self._single = self.adopt(ValueEditor(None if is_record else value))
        self._record = self.adopt(MappingEditor(value if is_record else None, "Field", ValueEditor, "field", (2, 3)))
        self._switch = Button("", "format-list-bulleted", self._on_switch, look="quiet", tip="A record with fields")
        self._switch.setCheckable(True)
        self._switch.setChecked(is_record)
        self.setLayout(_top_aligned(row(self._single, self._record, self._switch, gap=0)))
        self._on_switch()

    def value(self) -> Any:
        return (self._record if self._switch.isChecked() else self._single).value()

    def _on_switch(self) -> None:
        self._single.setVisible(not self._switch.isChecked())
        self._record.setVisible(self._switch.isChecked())
        self.changed.emit()


class RecordEditor(Editor):
    """Some keys of a mapping. An empty one is left out, so that its default applies."""

    def __init__(self, value: Any, factories: Mapping[str, Factory]) -> None:
        super().__init__()
        self._rest = dict(value or {})
        self.editors = {key: self.adopt(make(self._rest.pop(key, None))) for key, make in factories.items()}

    def value(self) -> dict[str, Any]:
        values = {key: editor.value() for key, editor in self.editors.items()}
        return {key: value for key, value in values.items() if value not in (None, "", [], {})} | self._rest


@dataclass(frozen=True, slots=True)
class Kind:
    caption: str
    editor: Factory | None
    """None for a kind that is written by leaving all the keys out."""
    others: Factory | None = None
    """Edits the mapping's other keys, on a line of its own."""


class KindEditor(Editor):
    """A mapping that has one of several keys."""

    def __init__(self, value: Any, kinds: Mapping[str, Kind], width: int = 116) -> None:
        super().__init__()
        self._kinds, self._rest = kinds, dict(value or {})
        self.kind = Choice({key: kind.caption for key, kind in kinds.items()}, "Kind")
        self.kind.setFixedWidth(width)
        self.kind.choose(next((key for key in kinds if key in self._rest), "" if value is not None else None))
        self._beside, self._beneath = column(), column()
        self.setLayout(
            column(_top_aligned(row(self.kind, self._beside, gap=XS, grow=self._beside)), self._beneath, gap=XS)
        )
        self._build(self._rest.pop(self.kind.key, None), started=value is not None)
        self.kind.currentIndexChanged.connect(self._on_kind)

    def value(self) -> dict[str, Any]:
        main = {self.kind.key: self._main.value()} if self._main else {}
        return main | (self._others.value() if self._others else self._rest)

    def _build(self, value: Any, *, started: bool) -> None:
        kind = self._kinds[self.kind.key]
        self._main = self.adopt(kind.editor(value)) if kind.editor else None
        self._others = self.adopt(kind.others(self._rest if started else None)) if kind.others else None
        self._beside.addWidget(self._main or QWidget())
        self.setFocusProxy(self._main or self.kind)
        if self._others:
            self._beneath.addWidget(self._others)
            self._rest = {}
        elif self._rest:
            self._beneath.addWidget(hint("Also " + ", ".join(f"{key}: {item}" for key, item in self._rest.items())))

    def _on_kind(self) -> None:
        typed = self._main.value() if type(self._main) is TextEditor else None
        clear(self._beside)
        clear(self._beneath)
        self._build(self._rest.pop(self.kind.key, None), started=bool(self._rest))
        if typed and type(self._main) is TextEditor and not self._main.value():
            self._main.box.setText(typed)
        self.changed.emit()


def _top_aligned(box: QBoxLayout) -> QBoxLayout:
    for position in range(box.count()):
        if item := box.itemAt(position):
            item.setAlignment(Qt.AlignmentFlag.AlignTop)
    return box
