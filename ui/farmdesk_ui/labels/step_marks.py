"""Marking each step's action and reflection as right or wrong."""

from functools import partial
from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from farmdesk.service.labelling.api import Answer, LabelEpisode
from farmdesk_ui.theme import XS
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import STRETCH, column, holder, row
from farmdesk_ui.widgets.text import Text, hint

Kind = Literal["action", "reflection"]
KINDS: tuple[Kind, ...] = ("action", "reflection")

_NEXT = {"_": "R", "R": "W", "W": "_"}
_WORDS = {"_": "Mark", "R": "Right", "W": "Wrong"}
_RESULTS = {"worked": "It worked", "wrong_page": "It led to the wrong page", "no_change": "It changed nothing"}


def marks_of(answer: Answer, kind: Kind) -> str:
    return answer.action_marks if kind == "action" else answer.reflection_marks


def mark_at(answer: Answer, kind: Kind, place: int) -> str:
    return marks_of(answer, kind)[place : place + 1] or "_"


def pressed_fields(kind: Kind, episode: LabelEpisode, answer: Answer, step: int) -> dict[str, object]:
    """One more press: right, then wrong, then unmarked."""
    if (place := _place(episode, step - 1)) not in _places(episode, kind):
        return {}
    return _with(answer, kind, {place: _NEXT[mark_at(answer, kind, place)]})


def rest_fields(episode: LabelEpisode, answer: Answer, step: int) -> dict[str, object]:
    fields: dict[str, object] = {}
    for kind in KINDS:
        fields |= _with(answer, kind, {at: "R" for at in _places(episode, kind) if mark_at(answer, kind, at) == "_"})
    return fields


def tallies(answer: Answer) -> list[str]:
    marks = {kind: marks_of(answer, kind).replace("_", "") for kind in KINDS}
    return [f"{each.count('R')} of {len(each)} {kind}s right" for kind, each in marks.items() if each]


def _place(episode: LabelEpisode, position: int) -> int:
    """No action was taken on the last screen, so there it means the action that led to it."""
    return min(position, len(_places(episode, "action")) - 1)


def _places(episode: LabelEpisode, kind: Kind) -> list[int]:
    steps = enumerate(episode.steps)
    if kind == "action":
        return [place for place, step in steps if step.action]
    return [place for place, step in steps if step.deliberation and step.deliberation.reflection]


def _with(answer: Answer, kind: Kind, changes: dict[int, str]) -> dict[str, object]:
    length = max([len(marks_of(answer, kind)), *(place + 1 for place in changes)])
    return {f"{kind}_marks": "".join(changes.get(at, mark_at(answer, kind, at)) for at in range(length)).rstrip("_")}


class StepMarks(QWidget):
    pressed = Signal(str)
    rest_pressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._lines: dict[Kind, tuple[QWidget, Text, Button]] = {}
        for kind in KINDS:
            tip = f"This step's {kind} was right; again for wrong; again to unmark"
            button = Button("Mark", on=partial(self.pressed.emit, kind), look="link", tip=tip, key=kind[0].upper())
            self._lines[kind] = (holder(row(words := Text(), STRETCH, button)), words, button)
        self._reflection, self._left = hint(), Text(tone="muted")
        tip = "Mark every action and reflection that is unmarked as right"
        self._rest = Button("All right (G)", on=self.rest_pressed.emit, look="link", tip=tip, key="G")
        lines = (line for line, _, _ in self._lines.values())
        self.setLayout(column(*lines, self._reflection, row(self._left, STRETCH, self._rest), gap=XS))

    def show_step(self, episode: LabelEpisode | None, answer: Answer, position: int) -> None:
        """While the episode is on its way it stays as it was, so that its keys go on working."""
        if episode is None:
            return
        place = _place(episode, position)
        self.setVisible(place >= 0)
        for kind, (line, words, button) in self._lines.items():
            places = _places(episode, kind)
            line.setVisible(bool(places))
            words.setText(f"{kind.capitalize()} {place + 1} ({kind[0].upper()})")
            button.setText(_WORDS[mark_at(answer, kind, place)] if place in places else "None")
        deliberation = episode.steps[place].deliberation if place >= 0 else None
        seen = deliberation.reflection if deliberation else None
        self._reflection.say(". ".join(filter(None, (_RESULTS[seen.result], seen.error))) if seen else "")
        left = sum(mark_at(answer, kind, at) == "_" for kind in KINDS for at in _places(episode, kind))
        self._left.setText(f"{left} unmarked" if left else "Every step is marked")
