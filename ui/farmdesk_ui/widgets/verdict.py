"""The automatic verdict and what led to it: setup, checks, side effects and teardown."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from farmdesk.records import Cause, PhaseStep, Verdict
from farmdesk_ui.theme import XS, M
from farmdesk_ui.widgets.layout import STRETCH, clear, column, holder, row, scrolled
from farmdesk_ui.widgets.status import MARKS, Glyph, Pill
from farmdesk_ui.widgets.text import Text, hint

CAUSES = {
    Cause.PHONE: "phone lost",
    Cause.TAKEN_OVER: "taken over by an operator",
    Cause.SETUP: "setup failed",
    Cause.CHECK: "check failed to run",
    Cause.NO_JUDGE: "no judge",
    Cause.ALREADY_DONE: "goal held at the start",
    Cause.NO_PHONE: "no phone fits",
    Cause.DIRTY: "phones not clean",
    Cause.SWITCHED_OFF: "task switched off",
}
"""Why an episode is unscored, in words."""


class Findings(QWidget):
    """A scrolling list of marked lines under captions."""

    def __init__(self) -> None:
        super().__init__()
        self._lines = column(gap=XS)
        self.setLayout(column(scrolled(column(self._lines, STRETCH))))

    def clear(self) -> None:
        clear(self._lines)

    def add_note(self, text: str) -> None:
        self._lines.addWidget(hint(text))

    def add_section(self, caption: str, lines: Sequence[tuple[str, str, str]]) -> None:
        """Each line is a state, a text and its detail. A section without lines is left out."""
        if lines:
            title = Text(caption, "muted", 12, medium=True)
            title.setContentsMargins(0, XS if self._lines.count() else 0, 0, 0)
            self._lines.addWidget(title)
        for state, text, detail in lines:
            glyph = Glyph(*MARKS[state])
            words = column(Text(text, wrap=True), *([hint(detail)] if detail else []), gap=0)
            line = row(glyph, words, grow=words)
            line.setAlignment(glyph, Qt.AlignmentFlag.AlignTop)
            self._lines.addWidget(holder(line))


class VerdictView(Findings):
    def show_verdict(self, verdict: Verdict | None, lifecycle: Sequence[PhaseStep]) -> None:
        self.clear()
        if verdict:
            cause = [Text(CAUSES[verdict.cause].capitalize(), medium=True, wrap=True)] if verdict.cause else []
            reason = column(*cause, Text(verdict.reason, wrap=True), gap=0)
            self._lines.addWidget(holder(row(Pill(verdict.outcome.value), reason, gap=M, grow=reason)))
        self._add_phase("setup", lifecycle)
        if verdict:
            checks = [
                (
                    _state(check.passed),
                    check.name,
                    f"Found: {check.found}" + (", as at the start" * check.held_at_start),
                )
                for check in verdict.checks
            ]
            self.add_section("Checks", checks)
            if verdict.side_effects is not None:
                effects = [("interrupted", path, "Changed, though not expected to") for path in verdict.side_effects]
                self.add_section("Side effects", effects or [("passed", "None", "")])
        self._add_phase("teardown", lifecycle)

    def _add_phase(self, phase: str, lifecycle: Sequence[PhaseStep]) -> None:
        lines = [(_state(step.ok), step.name, step.detail) for step in lifecycle if step.phase == phase]
        self.add_section(phase.capitalize(), lines)


def _state(ok: bool) -> str:
    return "passed" if ok else "failed"
