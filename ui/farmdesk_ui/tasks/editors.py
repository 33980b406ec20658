"""Editors of JSON data that nest. Each gives back whatever it was given and does not show."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QWidget

from farmdesk_ui.theme import XS, S
from farmdesk_ui.widgets.controls import Button, Choice, Tick
from farmdesk_ui.widgets.layout import STRETCH, Item, clear, column, row
from farmdesk_ui.widgets.text import Text, hint

EMPTY: tuple[object, ...] = (None, "", [], {})
KIND_WIDTH = 116
_LONGEST_TEXT = 2**30


class Editor(QWidget):
    """Made with its value, or with None when it starts empty."""

    changed = Signal()

    def value(self) -> Any:
        raise NotImplementedError

    def part(self, key: int | str) -> "Editor | None":
        """The editor of one key or item of the value."""
        return None

    def clash(self) -> str:
        """What is wrong that the value cannot tell, such as a key that is given twice."""
        return ""

    def adopt(self, editor: "Editor") -> "Editor":
        editor.changed.connect(self.changed)
        return editor


Factory = Callable[[Any], Editor]


class Slot(QWidget):
    """Holds an editor, and beneath it what is wrong with anything inside."""

    def __init__(self, *items: Item, gap: int = XS) -> None:
        super().__init__()
        self.box = column(*items, gap=gap)
        self.box.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(self.box)


def is_undo_key(event: QKeyEvent) -> bool:
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


class _Box(QLineEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Undo is the whole task's."""
        if is_undo_key(event):
            event.ignore()
        else:
            super().keyPressEvent(event)


class TextEditor(Editor):
    def __init__(self, value: str | None, example: str = "") -> None:
        super().__init__()
        self.box = _Box(placeholderText=example, maxLength=_LONGEST_TEXT)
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

    def value(self) -> Any:
        return self._choice.key


class TicksEditor(Editor):
    """Any of several keys."""

    def __init__(self, value: list[str] | None, options: Mapping[str, str]) -> None:
        super().__init__()
        self._given = value or []
        self._ticks = {key: Tick(caption, key in self._given) for key, caption in options.items()}
        for tick in self._ticks.values():
            tick.toggled.connect(self.changed)
        self.setLayout(row(*self._ticks.values(), STRETCH, gap=2 * S))

    def value(self) -> list[str]:
        added = [key for key in self._ticks if key not in self._given]
        return [key for key in self._given + added if self._ticks[key].isChecked()]


class FlagEditor(ChoiceEditor):
    def __init__(self, value: bool | None, yes: str, no: str, default: bool | None = False) -> None:
        """`default` is its value for no."""
        self._default = default
        super().__init__("yes" if value else "no", {"no": no, "yes": yes})

    def value(self) -> Any:
        return super().value() == "yes" or self._default


class TupleEditor(Editor):
    """A fixed number of values, side by side, each with its share of the width."""

    def __init__(self, value: Any, factories: tuple[Factory, ...], shares: tuple[int, ...]) -> None:
        super().__init__()
        parts = value or [None] * len(factories)
        self._editors = [self.adopt(make(part)) for make, part in zip(factories, parts, strict=True)]
        box = top_aligned(row(*self._editors, gap=XS))
        for position, share in enumerate(shares):
            box.setStretch(position, share)
        self.setLayout(box)
        self.setFocusProxy(self._editors[0])

    def value(self) -> list[Any]:
        return [editor.value() for editor in self._editors]

    def part(self, key: int | str) -> Editor | None:
        return self._editors[key] if isinstance(key, int) else None


class ListEditor(Editor):
    REMOVE = "close"

    def __init__(self, value: Any, factory: Factory, noun: str, *, ordered: bool = False) -> None:
        super().__init__()
        self._factory, self._noun, self._ordered = factory, noun, ordered
        self._rows = column(gap=XS)
        self._editors: dict[object, Editor] = {}
        tools = row(Button(f"Add {noun}", "plus", self._add, look="link"), STRETCH)
        self.setLayout(column(self._rows, tools, gap=XS))
        for item in value or []:
            self._append(item)

    def value(self) -> Any:
        return [editor.value() for editor in self._in_order()]

    def part(self, key: int | str) -> Editor | None:
        return self._in_order()[key] if isinstance(key, int) and key < len(self._editors) else None

    def _in_order(self) -> list[Editor]:
        return [editor for _, editor in sorted(self._editors.items(), key=self._position)]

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
        remove = Button("", self.REMOVE, lambda: self._remove(line), look="quiet", tip=f"Remove {self._noun}")
        line: QWidget = Slot(top_aligned(row(editor, *raising, remove, gap=0, grow=editor)))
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
    # It often stands beside the cross that removes the whole step.
    REMOVE = "minus"

    def __init__(self, value: Any, key_example: str, factory: Factory, noun: str, shares: tuple[int, int] = (1, 1)):
        factories = (lambda key: TextEditor(key, key_example), factory)
        super().__init__(list((value or {}).items()), lambda pair: TupleEditor(pair, factories, shares), noun)

    def value(self) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in super().value():
            unique = key
            # A draft keeps both of two that clash.
            while unique in mapping:
                unique += " "
            mapping[unique] = value
        return mapping

    def part(self, key: int | str) -> Editor | None:
        pairs = zip(self.value(), self._in_order(), strict=True)
        return next((pair.part(1) for name, pair in pairs if name == key), None)

    def clash(self) -> str:
        keys = [key.strip() for key in self.value()]
        doubled = next((key for key in keys if keys.count(key) > 1), None)
        return "" if doubled is None else f"the {self._noun} {doubled!r} is given twice; rename or remove one"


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
        self.setLayout(top_aligned(row(self._single, self._record, self._switch, gap=0)))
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
        return {key: value for key, value in values.items() if value not in EMPTY} | self._rest

    def part(self, key: int | str) -> Editor | None:
        return self.editors.get(str(key))


class FieldsEditor(RecordEditor):
    """A record, with a caption beside each field."""

    def __init__(self, value: Any, fields: Mapping[str, tuple[str, Factory]], width: int = KIND_WIDTH) -> None:
        super().__init__(value, {key: factory for key, (_, factory) in fields.items()})
        box = column(gap=XS)
        for key, editor in self.editors.items():
            caption = Text(fields[key][0], "muted")
            caption.setFixedSize(width, 32)
            caption.setIndent(S)
            editor.setAccessibleName(caption.text())
            box.addLayout(top_aligned(row(caption, editor, gap=XS, grow=editor)))
        self.setLayout(box)
        self.setFocusProxy(next(iter(self.editors.values())))


class WithOptions(Editor):
    """A mapping whose seldom used keys are folded away until they are asked for or have a value."""

    def __init__(
        self, value: Any, main: Factory, options: Mapping[str, tuple[str, Factory]], tip: str, width: int = KIND_WIDTH
    ) -> None:
        super().__init__()
        given = {key: value[key] for key in options if key in (value or {})}
        self._main = self.adopt(main(value and {key: item for key, item in value.items() if key not in options}))
        self._options: Editor | None = None
        self._make = partial(FieldsEditor, given, options, width)
        self._switch = Button("", "tune-variant", self._on_switch, look="quiet", tip=tip)
        self._switch.setCheckable(True)
        self._switch.setChecked(bool(given))
        self._box = column(self._main, gap=XS)
        self.setLayout(top_aligned(row(self._box, self._switch, gap=0, grow=self._box)))
        self.setFocusProxy(self._main)
        self._on_switch()

    def value(self) -> Any:
        return self._main.value() | (self._options.value() if self._options else {})

    def part(self, key: int | str) -> Editor | None:
        return (self._options and self._options.part(key)) or self._main.part(key)

    def _on_switch(self) -> None:
        if self._switch.isChecked() and not self._options:
            self._options = self.adopt(self._make())
            self._box.addWidget(self._options)
        elif self._options:
            self._switch.setChecked(self._switch.isChecked() or bool(self._options.value()))
            self._options.setVisible(self._switch.isChecked())


@dataclass(frozen=True, slots=True)
class Kind:
    caption: str
    editor: Factory | None
    """None for a kind that is written by leaving all the keys out."""
    others: Factory | None = None
    """Edits the mapping's other keys, on a line of its own."""
    wide: bool = False
    """Whether its editor needs the whole width, and so lies beneath."""


class KindEditor(Editor):
    """A mapping that has one of several keys."""

    def __init__(self, value: Any, kinds: Mapping[str, Kind], width: int = KIND_WIDTH) -> None:
        super().__init__()
        self._kinds, self._rest = kinds, dict(value or {})
        self.kind = Choice({key: kind.caption for key, kind in kinds.items()}, "Kind")
        self.kind.setFixedWidth(width)
        self.kind.choose(next((key for key in kinds if key in self._rest), "" if value is not None else None))
        self._beside, self._beneath = column(), column()
        self.setLayout(
            column(top_aligned(row(self.kind, self._beside, gap=XS, grow=self._beside)), self._beneath, gap=XS)
        )
        self._build(self._rest.pop(self.kind.key, None), started=value is not None)
        self.kind.currentIndexChanged.connect(self._on_kind)

    def value(self) -> dict[str, Any]:
        main = {self.kind.key: self._main.value()} if self._main else {}
        return main | (self._others.value() if self._others else self._rest)

    def part(self, key: int | str) -> Editor | None:
        return self._main if key == self.kind.key else self._others.part(key) if self._others else None

    def _build(self, value: Any, *, started: bool) -> None:
        kind = self._kinds[self.kind.key]
        self._main = self.adopt(kind.editor(value)) if kind.editor else None
        self._others = self.adopt(kind.others(self._rest if started else None)) if kind.others else None
        self._beside.addWidget(self._main if self._main and not kind.wide else QWidget())
        self._beneath.setContentsMargins(2 * S * kind.wide, 0, 0, 0)
        if self._main and kind.wide:
            self._beneath.addWidget(self._main)
        self.setFocusProxy(self._main or self.kind)
        if self._others:
            self._beneath.addWidget(self._others)
            self._rest = {}
        elif self._rest:
            self._beneath.addWidget(hint("Also " + ", ".join(f"{key}: {item}" for key, item in self._rest.items())))

    def _on_kind(self) -> None:
        before, was = self._main and self._main.value(), type(self._main)
        clear(self._beside)
        clear(self._beneath)
        # What was entered stays, where the new kind is written in the same way.
        make = self._kinds[self.kind.key].editor
        carries = getattr(make, "func", make) is was and not isinstance(self._main, ListEditor)
        self._build(self._rest.pop(self.kind.key, before if carries else None), started=bool(self._rest))
        self.changed.emit()


def top_aligned(box: QBoxLayout) -> QBoxLayout:
    for position in range(box.count()):
        if item := box.itemAt(position):
            item.setAlignment(Qt.AlignmentFlag.AlignTop)
    return box
