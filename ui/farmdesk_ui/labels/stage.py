"""What the agent was asked, and what it did."""

import math
from collections.abc import Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage, QResizeEvent
from PySide6.QtWidgets import QWidget

from farmdesk.records import Ending
from farmdesk.service.labelling.api import LabelEpisode
from farmdesk.service.views import StepView
from farmdesk_ui.labels.filmstrip import THUMB_WIDTH, Filmstrip
from farmdesk_ui.labels.shelf import FrameKey, Shelf
from farmdesk_ui.theme import XS, L, S
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import STRETCH, Rule, column, holder, row, scrolled
from farmdesk_ui.widgets.notice import Notice
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.screen import PORTRAIT, ScreenView
from farmdesk_ui.widgets.text import Line, Text, count, hint

_ENDINGS = {
    Ending.COMPLETE: "the agent said that it was done",
    Ending.ABORT: "the agent gave up",
    Ending.CUT_OFF: "the steps ran out",
}
# Frames come in few widths, so that resizing the window does not fetch them again and again.
_WIDTH_STEP = 180
_STEP_TEXT_PX = 60


class Stage(QWidget):
    moved = Signal()
    """To another screen, or to another size."""

    def __init__(self, shelf: Shelf) -> None:
        super().__init__()
        self._shelf = shelf
        # So that a click on it ends a note.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.episode: LabelEpisode | None = None
        self.position = 0
        self.display = ScreenView()
        self.strip = Filmstrip(lambda step: self._image(step, THUMB_WIDTH))
        self.strip.picked.connect(self.go)
        self.instruction, self._about = Text(size_px=15, medium=True, wrap=True), hint()
        self._phase, self._trouble = Notice("broom", "accent"), Notice("alert", "warn")
        self._counter, self._action, self._thought = Line(tone="muted"), Text(medium=True, wrap=True), hint()
        earlier = Button("", "chevron-left", lambda: self._step(-1), look="quiet", tip="Previous screen", key="Left")
        later = Button("", "chevron-right", lambda: self._step(1), look="quiet", tip="Next screen", key="Right")
        self._phone = holder(column(self.display, row(STRETCH, earlier, self._counter, later, STRETCH), gap=0))
        said = scrolled(column(self._action, self._thought, STRETCH, gap=0))
        said.setFixedHeight(_STEP_TEXT_PX)
        advice = "It came from a table, without its episode. It can be labelled all the same."
        film = holder(column(self.strip, Rule(), said, grow=self.strip))
        self._film = OrEmpty(film, "image-off-outline", "This item has no screens", advice)
        head = column(self.instruction, self._about, gap=XS)
        story = column(head, self._phase, self._trouble, self._film, gap=S, grow=self._film)
        box = row(self._phone, story, gap=L, grow=story)
        box.setStretchFactor(self._phone, 1)
        self.setLayout(box)

    def show_episode(self, episode: LabelEpisode | None, trouble: str = "") -> None:
        """At its last screen. None while it is on its way, as the one before must not be labelled for it."""
        self.episode, steps = episode, episode.steps if episode else ()
        self.instruction.setText(episode.instruction or episode.task or episode.item if episode else "")
        self._about.setText(_about(episode) if episode else "")
        is_phase = episode and episode.phase != "task"
        self._phase.say(f"This is the {episode.phase} of {episode.task}, not the task." if episode and is_phase else "")
        self._trouble.say(trouble)
        self._film.show_content(bool(steps) or not episode)
        self._phone.setVisible(bool(steps) or not episode)
        self.strip.show_steps(steps)
        self._show_step(len(steps) - 1)

    def go(self, position: int) -> None:
        self._show_step(position)
        self.moved.emit()

    def show_frames(self) -> None:
        step = self._at(self.position)
        image = (self._image(step, self._width) or self._image(step, THUMB_WIDTH)) if step else None
        self.display.show_image(image, step.action if step else None)
        if step and step.frame:
            self._trouble.say(self._shelf.errors.get(FrameKey(step.frame, self._width), ""))
        self.strip.viewport().update()
        self._fit()

    def large_frames(self, episode: LabelEpisode, around: int = 0) -> Iterator[FrameKey]:
        """That of the screen which is, or would first be, in view; then its neighbours'."""
        here = self.position if self.episode and episode.item == self.episode.item else len(episode.steps) - 1
        for at in sorted(range(here - around, here + around + 1), key=lambda at: abs(at - here)):
            if 0 <= at < len(episode.steps) and (frame := episode.steps[at].frame):
                yield FrameKey(frame, self._width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self.moved.emit()

    @property
    def _width(self) -> int:
        """Enough for a screen that lies on its side."""
        return math.ceil(self.width() / 2 * self.devicePixelRatio() / _WIDTH_STEP) * _WIDTH_STEP

    def _fit(self) -> None:
        shape = self.display.image.size() if self.display.image else PORTRAIT
        upright = (self.height() - 2 * L) * shape.width() // shape.height() + S
        self._phone.setMaximumWidth(min(upright, self.width() // 2))

    def _step(self, by: int) -> None:
        if self._at(self.position + by):
            self.go(self.position + by)

    def _show_step(self, position: int) -> None:
        self.position, step = position, self._at(position)
        self.strip.choose(position)
        self._counter.setText(f"{position + 1} of {len(self.strip.steps)}" if step else "")
        self._action.setText(f"{position + 1}. {step.action or 'The last screen'}" if step else "")
        self._thought.setText(step.note if step else "")
        self.show_frames()

    def _at(self, position: int) -> StepView | None:
        return self.episode.steps[position] if self.episode and 0 <= position < len(self.episode.steps) else None

    def _image(self, step: StepView, width: int) -> QImage | None:
        return self._shelf.frames.get(FrameKey(step.frame, width)) if step.frame else None


def thumbs(episode: LabelEpisode) -> Iterator[FrameKey]:
    return (FrameKey(step.frame, THUMB_WIDTH) for step in episode.steps if step.frame)


def _about(episode: LabelEpisode) -> str:
    facts = [episode.item, episode.task]
    if episode.ending:
        facts += [count(sum(bool(step.action) for step in episode.steps), "step"), _ENDINGS.get(episode.ending, "")]
    return " · ".join(filter(None, facts))
