"""What a team had in mind at a step."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from farmdesk.records import Deliberation, Exit, Reflection
from farmdesk_ui.theme import XS, M
from farmdesk_ui.widgets.layout import grid
from farmdesk_ui.widgets.text import Text

EXITS = {
    Exit.FINISHED: "finished",
    Exit.GAVE_UP: "gave up",
    Exit.OUT_OF_STEPS: "ran out of steps",
    Exit.FAILURES: "kept failing",
    Exit.REPEATS: "kept repeating",
    Exit.UNREADABLE: "could not be read",
    Exit.REFUSED: "stopped by the guard",
    Exit.FAULT: "ended by a fault",
}
_RESULTS = {"worked": "Worked", "wrong_page": "Wrong page", "no_change": "No change"}
_CAPTIONS = ("Subgoal", "Thought", "Shortcut", "Expected", "Reflection", "Progress", "Plan", "Notes")


def reflection_words(reflection: Reflection | None) -> str:
    return ". ".join(filter(None, (_RESULTS[reflection.result], reflection.error))) if reflection else ""


def has_failed(deliberation: Deliberation | None) -> bool:
    return bool(deliberation and deliberation.reflection and deliberation.reflection.result != "worked")


class DeliberationView(QWidget):
    """A line for each part that there is."""

    def __init__(self) -> None:
        super().__init__()
        cells = grid(XS)
        cells.setHorizontalSpacing(M)
        cells.setColumnStretch(1, 1)
        self._captions = {caption: Text(caption, "muted", 12, medium=True) for caption in _CAPTIONS}
        self.parts = {caption: Text(size_px=12, wrap=True) for caption in _CAPTIONS}
        for place, caption in enumerate(_CAPTIONS):
            cells.addWidget(self._captions[caption], place, 0, Qt.AlignmentFlag.AlignTop)
            cells.addWidget(self.parts[caption], place, 1)
        self.setLayout(cells)

    def show_deliberation(self, mind: Deliberation, thought: str = "") -> None:
        use = mind.shortcut_use
        words = {
            "Subgoal": mind.subgoal + " (after escalation)" * mind.escalated,
            "Thought": thought,
            "Shortcut": mind.shortcut + (f": {use.result}" if use else ""),
            "Expected": mind.expected,
            "Reflection": reflection_words(mind.reflection),
            "Progress": mind.reflection.progress if mind.reflection else "",
            "Plan": mind.plan,
            "Notes": mind.notes,
        }
        for caption, text in words.items():
            self._captions[caption].setVisible(bool(text))
            self.parts[caption].say(text)
