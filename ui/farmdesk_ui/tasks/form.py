"""The task format as a form."""

from functools import partial
from typing import Any

from farmdesk.tasks.model import STEP_BUDGETS
from farmdesk_ui.tasks.editors import (
    ChoiceEditor,
    DataEditor,
    Editor,
    Factory,
    Kind,
    KindEditor,
    ListEditor,
    MappingEditor,
    RecordEditor,
    TextEditor,
    TupleEditor,
    ValueEditor,
)
from farmdesk_ui.theme import XS, L, M, S
from farmdesk_ui.widgets.dialogs import field
from farmdesk_ui.widgets.layout import Rule, column, row
from farmdesk_ui.widgets.text import Text, hint, tooltip


def _text(example: str) -> Factory:
    return partial(TextEditor, example=example)


def _texts(noun: str, example: str) -> Factory:
    return partial(ListEditor, factory=_text(example), noun=noun)


def _steps(noun: str, kinds: dict[str, Kind]) -> Factory:
    return partial(ListEditor, factory=partial(KindEditor, kinds=kinds), noun=noun, ordered=True)


def _limits(value: Any, **more: Factory) -> Editor:
    """What narrows a parameter's values."""
    editor = RecordEditor(value, {"not_in": _text("State path (optional)"), **more})
    not_in, *others = editor.editors.values()
    not_in.setAccessibleName("Not in")
    caption = Text("Not in", "muted")
    caption.setFixedWidth(_SOURCE_WIDTH)
    caption.setIndent(S)
    caption.setToolTip(tooltip("The value or values at this state path are never drawn"))
    editor.setLayout(column(row(caption, not_in, gap=XS), *others, gap=XS))
    return editor


_SELECTOR = partial(
    KindEditor,
    width=76,
    kinds={
        "text": Kind("text", _text("Wi-Fi")),
        "id": Kind("id", _text("Resource id")),
        "detail": Kind("detail", _text("Second line or hint")),
        "role": Kind("role", _text("button")),
    },
)
_KEYS = {"back": "Back", "home": "Home", "recent": "Recents", "enter": "Enter"}
_MOVES = {
    "tap": Kind("Tap", _SELECTOR),
    "long_press": Kind("Long press", _SELECTOR),
    "type": Kind("Type", _text("Text to type")),
    "press": Kind("Press", partial(ChoiceEditor, options=_KEYS)),
    "open_app": Kind("Open app", _text("settings")),
    "action": Kind("Raw action", partial(MappingEditor, key_example="type", factory=ValueEditor, noun="field")),
}
_LIFECYCLE = {
    "shell": Kind("Command", _text("svc wifi enable")),
    "launch": Kind("Launch", _text("com.android.settings")),
    "state": Kind(
        "Set state", partial(MappingEditor, key_example="State path", factory=ValueEditor, noun="path", shares=(3, 2))
    ),
    "actions": Kind("Act", _steps("action", _MOVES)),
    "wait_for": Kind("Wait for", _text("Text on the screen")),
    "agent": Kind("Ask agent", _text("Turn Wi-Fi back on")),
}
_STATE_MATCHERS = {matcher: Kind(matcher, DataEditor) for matcher in ("equals", "contains", "lacks")}
_OUTPUT_MATCHERS = {matcher: Kind(matcher, _text("Output")) for matcher in _STATE_MATCHERS} | {
    "": Kind("succeeds", None)
}
_CHECKS = {
    "state": Kind("State", _text("State path"), partial(KindEditor, kinds=_STATE_MATCHERS)),
    "shell": Kind("Command", _text("settings get global wifi_on"), partial(KindEditor, kinds=_OUTPUT_MATCHERS)),
    "element": Kind("On screen", _SELECTOR),
    "judge": Kind("Judge", _text("The Wi-Fi switch is off on the last screen")),
}
_BOUNDS = (partial(ValueEditor, example="Lowest"), partial(ValueEditor, example="Highest"))
_FILTERS = partial(MappingEditor, key_example="Field", factory=ValueEditor, noun="filter")
_SOURCE_WIDTH = 92
_SOURCES = {
    "choices": Kind("One of", partial(ListEditor, factory=ValueEditor, noun="choice"), _limits),
    "range": Kind("Number", partial(TupleEditor, factories=_BOUNDS, shares=(1, 1)), _limits),
    "state": Kind("In state", _text("State path of a list"), partial(_limits, where=_FILTERS)),
}
_PARAMETERS = partial(
    MappingEditor,
    key_example="Name",
    factory=partial(KindEditor, kinds=_SOURCES, width=_SOURCE_WIDTH),
    noun="parameter",
    shares=(1, 4),
)

_BASICS: dict[str, Factory] = {
    "id": _text("wifi-off"),
    "instruction": _text("Turn Wi-Fi off"),
    "wordings": _texts("wording", "Another way to say it"),
    "difficulty": partial(
        ChoiceEditor, options={level: f"{level} · {steps} steps" for level, steps in STEP_BUDGETS.items()}
    ),
    "max_steps": partial(ValueEditor, example="By difficulty"),
}
_SECTIONS: dict[str, tuple[str, str, Factory]] = {
    "parameters": (
        "Parameters",
        "Drawn anew for each episode. Write {{name}} wherever the value belongs.",
        _PARAMETERS,
    ),
    "setup": ("Setup", "Done to the phone before the agent starts.", _steps("setup step", _LIFECYCLE)),
    "checks": ("Checks", "All must hold at the end for the episode to pass.", _steps("check", _CHECKS)),
    "expected_changes": (
        "Expected changes",
        "State that may change besides what is checked. Any other change is a side effect.",
        _texts("expected change", "State path"),
    ),
    "solution": ("Solution", "What the reference agent does, through the screen.", _steps("move", _MOVES)),
    "teardown": ("Teardown", "Done afterwards, however the episode went.", _steps("teardown step", _LIFECYCLE)),
    "apps": ("Apps", "The apps that the task uses.", _texts("app", "settings")),
    "goal_screen": ("Goal screen", "Training may pay for nearing this screen of a simulator.", _text("app/screen")),
    "via_screens": (
        "Screens on the way",
        "Must be seen before the goal screen, in this order.",
        partial(ListEditor, factory=_text("app/screen"), noun="screen", ordered=True),
    ),
}
CAPTIONS = {
    "id": "Id",
    "instruction": "Instruction",
    "wordings": "Wording",
    "difficulty": "Difficulty",
    "max_steps": "Step budget",
} | {key: title for key, (title, _, _) in _SECTIONS.items()}


class TaskForm(RecordEditor):
    def __init__(self, task: dict[str, Any] | None) -> None:
        super().__init__(task, _BASICS | {key: factory for key, (_, _, factory) in _SECTIONS.items()})
        editors = self.editors
        facts = row(*(field(CAPTIONS[key], editors[key]) for key in ("id", "difficulty", "max_steps")))
        for position, share in enumerate((5, 4, 3)):
            facts.setStretch(position, share)
        box = column(facts, column(field("Instruction", editors["instruction"]), editors["wordings"], gap=XS), gap=M)
        for key, (title, meaning, _) in _SECTIONS.items():
            box.addWidget(Rule())
            box.addLayout(column(column(Text(title, medium=True), hint(meaning), gap=0), editors[key]))
        box.addStretch(1)
        box.setContentsMargins(L, M, L, L)
        self.setLayout(box)
