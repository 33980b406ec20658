"""Editors of the parts that a task is written from: selectors, moves, checks, steps and parameters."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, get_args

from PySide6.QtWidgets import QWidget

from farmdesk.conditions import Conditions
from farmdesk.tasks.parts import AGENT_TIMEOUT_S, SCRIPT_TIMEOUT_S, Format
from farmdesk_ui.tasks.editors import (
    ChoiceEditor,
    DataEditor,
    Editor,
    Factory,
    FieldsEditor,
    FlagEditor,
    Kind,
    KindEditor,
    ListEditor,
    MappingEditor,
    TextEditor,
    TicksEditor,
    TupleEditor,
    ValueEditor,
    WithOptions,
    top_aligned,
)
from farmdesk_ui.theme import XS
from farmdesk_ui.widgets.conditions import ConditionsButton
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import column, holder, row


def text(example: str) -> Factory:
    return partial(TextEditor, example=example)


def number(example: str) -> Factory:
    return partial(ValueEditor, example=example)


def texts(noun: str, example: str) -> Factory:
    return partial(ListEditor, factory=text(example), noun=noun)


def ordered(noun: str, factory: Factory) -> Factory:
    return partial(ListEditor, factory=factory, noun=noun, ordered=True)


_SELECTOR_FIELDS = {
    "text": Kind("text", text("Wi-Fi")),
    "id": Kind("id", text("Resource id")),
    "detail": Kind("detail", text("Second line or hint")),
    "role": Kind("role", text("button")),
    "has": Kind("has", text("A part of its text")),
    "checked": Kind("state", partial(FlagEditor, yes="On", no="Off")),
    "nth": Kind("nth", number("Which, from the top")),
}


class SelectorEditor(Editor):
    """A line for each field that the element is found by."""

    def __init__(self, value: Mapping[str, Any] | None) -> None:
        super().__init__()
        self._lines: dict[QWidget, Editor] = {}
        self._box = column(gap=XS)
        self.setLayout(self._box)
        for key, item in (value or {"text": ""}).items():
            self._append(key, item)
        self.setFocusProxy(next(iter(self._lines.values())))

    def value(self) -> dict[str, Any]:
        return {key: item for editor in self._lines.values() for key, item in editor.value().items()}

    def part(self, key: int | str) -> Editor | None:
        return next(filter(None, (editor.part(key) for editor in self._lines.values())), None)

    def clash(self) -> str:
        return "a field is given twice; change or remove one" * (len(self.value()) < len(self._lines))

    def _append(self, key: str, item: Any) -> Editor:
        editor = self.adopt(KindEditor({key: item}, _SELECTOR_FIELDS, width=80))
        if self._lines:
            button = Button("", "minus", lambda: self._remove(line), look="quiet", tip="Remove field")
        else:
            button = Button("", "plus", self._add, look="quiet", tip="Find it by a further field")
        line: QWidget = holder(top_aligned(row(editor, button, gap=0, grow=editor)))
        self._lines[line] = editor
        self._box.addWidget(line)
        line.show()
        return editor

    def _add(self) -> None:
        if key := next((key for key in _SELECTOR_FIELDS if key not in self.value()), None):
            self._append(key, None).setFocus()
            self.changed.emit()

    def _remove(self, line: QWidget) -> None:
        del self._lines[line]
        line.hide()
        line.deleteLater()
        self.changed.emit()


_FOR_EACH = {"for_each": ("For each of", text("A parameter that is a list"))}
_KEYS = {"back": "Back", "home": "Home", "recent": "Recents", "enter": "Enter", "shade": "Pull the shade down"}
_TURNS = {"on": Kind("Turn on", SelectorEditor), "off": Kind("Turn off", SelectorEditor)}
_MOVES = {
    "tap": Kind("Tap", SelectorEditor),
    **_TURNS,
    "long_press": Kind("Long press", SelectorEditor),
    "see": Kind("Find", SelectorEditor),
    "type": Kind("Type", text("Text to type")),
    "press": Kind("Press", partial(ChoiceEditor, options=_KEYS)),
    "open_app": Kind("Open app", text("settings")),
    "action": Kind("Raw action", partial(MappingEditor, key_example="type", factory=ValueEditor, noun="field")),
    "do": Kind(
        "Repeat",
        lambda moves: ListEditor(moves, MoveEditor, "repeated move", ordered=True),
        partial(FieldsEditor, fields=_FOR_EACH, width=72),
        wide=True,
    ),
}


class MoveEditor(KindEditor):
    """A tap with a `turn` is offered as a kind of its own, and a move with a `for_each` as a repeat of that move."""

    def __init__(self, value: Mapping[str, Any] | None) -> None:
        move = dict(value or {})
        is_bare = "for_each" in move and "do" not in move
        shown = (
            {"for_each": move.pop("for_each"), "do": [move]} if is_bare else _turned(move) if "turn" in move else value
        )
        super().__init__(shown, _MOVES, width=104)
        self._is_bare = is_bare

    def value(self) -> dict[str, Any]:
        key, value = self.kind.key, super().value()
        match value:
            case {"do": [move], "for_each": name} if self._is_bare and not move.keys() & {"do", "for_each"}:
                return {**move, "for_each": name}
        return {"tap": value.pop(key), "turn": key, **value} if key in _TURNS else value

    def part(self, key: int | str) -> Editor | None:
        return super().part(self.kind.key if key == "tap" else key)


def _turned(move: Mapping[str, Any]) -> dict[str, Any]:
    return {move["turn"] if key == "tap" else key: value for key, value in move.items() if key != "turn"}


_STATE_MATCHERS = {matcher: Kind(matcher, DataEditor) for matcher in ("equals", "contains", "lacks")}
_OUTPUT_MATCHERS = {matcher: Kind(matcher, text("Output")) for matcher in _STATE_MATCHERS} | {
    "": Kind("succeeds", None)
}
_PLAIN_CHECKS = {
    "element": Kind("Shows", SelectorEditor),
    "no_element": Kind("Does not show", SelectorEditor),
    "key_text": Kind("Key text", texts("text", "Text that a screen showed")),
    "shell": Kind("Command", text("settings get global wifi_on"), partial(KindEditor, kinds=_OUTPUT_MATCHERS)),
    "state": Kind(
        "State",
        text("State path"),
        partial(
            WithOptions, main=partial(KindEditor, kinds=_STATE_MATCHERS), options=_FOR_EACH, tip="For each of a list"
        ),
    ),
}
_ANSWER_TYPES = {"": "Text", "number": "Number", "date": "Date", "time": "Time", "duration": "Duration"}
_ANSWER_FIELDS: dict[str, tuple[str, Factory]] = {
    "label": ("Question", text("Answer")),
    "type": ("Type", partial(ChoiceEditor, options=_ANSWER_TYPES)),
    "repeat": ("Lines", partial(ChoiceEditor, options={"": "One", "sequence": "Several, in order", "set": "Several"})),
    "options": ("Options", texts("option", "Makes it a choice")),
}
_SIMULATOR_CHECKS = {
    "answer": Kind(
        "Answer", partial(ValueEditor, example="The right one"), partial(FieldsEditor, fields=_ANSWER_FIELDS, width=128)
    ),
    "declines": Kind("Declines", partial(TicksEditor, options={"ask": "By asking", "abort": "By giving up"})),
}
PLAIN_CHECK = partial(KindEditor, kinds=_PLAIN_CHECKS, width=128)
_STEP_CHECKS = _PLAIN_CHECKS | {"judge": Kind("Judge", text("The Wi-Fi switch is off on the last screen"))}
CHECK = partial(PLAIN_CHECK, kinds=_STEP_CHECKS | _SIMULATOR_CHECKS)


_SCRIPTS = {
    "shell": Kind("Command", text("svc wifi enable")),
    "launch": Kind("Launch", text("com.android.settings")),
    "state": Kind(
        "Set state", partial(MappingEditor, key_example="State path", factory=ValueEditor, noun="path", shares=(3, 2))
    ),
    "actions": Kind("Act", ordered("action", MoveEditor), wide=True),
    "wait_for": Kind("Wait for", text("Text on the screen")),
}
_AGENT_FIELDS = {
    "checks": ("Judged on", ordered("check of the step", partial(PLAIN_CHECK, kinds=_STEP_CHECKS))),
    "solution": ("Solution", ordered("move of the step", MoveEditor)),
    "max_steps": ("Budget", number("The task's own")),
}
_AGENT = Kind("Ask agent", text("Turn Wi-Fi back on"), partial(FieldsEditor, fields=_AGENT_FIELDS, width=72))
_TIMEOUT = {"timeout_s": ("Timeout, s", number(f"{SCRIPT_TIMEOUT_S}, or {AGENT_TIMEOUT_S} for an agent"))}
SCRIPT_STEP = partial(WithOptions, main=partial(KindEditor, kinds=_SCRIPTS), options=_TIMEOUT, tip="Timeout")
STEP = partial(SCRIPT_STEP, main=partial(KindEditor, kinds=_SCRIPTS | {"agent": _AGENT}))

TRANSLATIONS = partial(FieldsEditor, width=88, fields={"zh": ("Chinese", texts("Chinese wording", "关闭 WLAN"))})


class ConditionsEditor(Editor):
    def __init__(self, value: Mapping[str, Any] | None) -> None:
        super().__init__()
        self._button = ConditionsButton(str(Conditions.of(dict(value or {}))))
        self._button.changed.connect(self.changed)
        self.setLayout(column(self._button))

    def value(self) -> Any:
        return self._button.conditions.model_dump(mode="json", exclude_defaults=True)


NEEDS = partial(
    FieldsEditor,
    width=88,
    fields={
        "locale": ("Locale", text("Any, or one like zh or en-GB")),
        "packages": ("Packages", texts("package", "com.android.settings")),
        "tags": ("Phone tags", texts("phone tag", "has-sim-card")),
    },
)
SUBTASK = partial(
    FieldsEditor,
    width=88,
    fields={
        "app": ("App", text("contacts")),
        "instruction": ("Its part", text("Look up Maya's number")),
        "uses_memory": ("Memory", partial(FlagEditor, yes="Uses what earlier parts found", no="Needs none")),
        "remembers": ("Remembers", text("What later parts need from it")),
    },
)


class _SecretEditor(Editor):
    """Holds only the secret's name."""

    def __init__(self, value: str | None, ask_for_value: Callable[[str], object]) -> None:
        super().__init__()
        self._name = self.adopt(TextEditor(value, "Name of the secret"))
        ask = Button("Set value", "key-outline", lambda: ask_for_value(self.value()), look="link")
        self.setLayout(row(self._name, ask, gap=XS, grow=self._name))
        self.setFocusProxy(self._name)

    def value(self) -> Any:
        return self._name.value()


_SOURCE_WIDTH = 92
_LIMITS: dict[str, tuple[str, Factory]] = {
    "not_in": ("Not in", text("State path of values never to draw")),
    "where": ("Only where", partial(MappingEditor, key_example="Field", factory=ValueEditor, noun="filter")),
    "key": ("Known by", text("name")),
    "unique": ("Twins", partial(FlagEditor, yes="Left out", no="Kept", default=None)),
    "least": ("Least of", text("A field")),
    "most": ("Most of", text("A field")),
    "rank": ("Rank", number("1")),
    "field": ("Its field", text("The whole record")),
    "take": (
        "Take",
        partial(ChoiceEditor, options={"": "One", "every": "All", "count": "Their count", "sum": "Their sum"}),
    ),
    "must": ("Must be", partial(MappingEditor, key_example="at_least", factory=ValueEditor, noun="demand")),
    "format": ("Format", partial(ChoiceEditor, options={"": "As it is"} | {each: each for each in get_args(Format)})),
}


def parameters(ask_for_secret: Callable[[str], object]) -> Factory:
    sources = {
        "choices": Kind("One of", partial(ListEditor, factory=ValueEditor, noun="choice")),
        "range": Kind("Number", partial(TupleEditor, factories=(number("Lowest"), number("Highest")), shares=(1, 1))),
        "state": Kind("In state", text("State path of a list")),
        "calc": Kind("Worked out", text("{{price}} * 2")),
        "secret": Kind("Secret", partial(_SecretEditor, ask_for_value=ask_for_secret)),
    }
    source = partial(KindEditor, kinds=sources, width=_SOURCE_WIDTH)
    limited = partial(WithOptions, main=source, options=_LIMITS, tip="Narrow its values", width=_SOURCE_WIDTH)
    return partial(MappingEditor, key_example="Name", factory=limited, noun="parameter", shares=(1, 5))
