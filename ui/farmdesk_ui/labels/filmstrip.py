"""All the screens of an episode at a glance, each with its action drawn on it."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from farmdesk.service.labelling.api import Answer
from farmdesk.service.views import StepView
from farmdesk_ui.labels.step_marks import mark_at
from farmdesk_ui.theme import THEME, XS, S, font
from farmdesk_ui.widgets.rows import Index, paint_line
from farmdesk_ui.widgets.screen import PORTRAIT, fitted, paint_screen

THUMB_WIDTH = 160
_NARROWEST, _CAPTION_PX, _SCROLL_BAR_PX = 64, 20, 12


class Filmstrip(QListView):
    """It wraps, and its screens are as large as lets all of them show."""

    picked = Signal(int)

    def __init__(self, thumb: Callable[[StepView], QImage | None]) -> None:
        super().__init__()
        self.thumb = thumb
        self.steps: Sequence[StepView] = ()
        self.answer = Answer()
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_FramePainter(self))
        self.setAccessibleName("Filmstrip")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pressed.connect(lambda index: self.picked.emit(index.row()))

    def show_steps(self, steps: Sequence[StepView]) -> None:
        self.steps = steps
        self._model.setStringList([str(step.action or "last screen") for step in steps])
        self._fit()

    def choose(self, position: int) -> None:
        self.setCurrentIndex(self._model.index(position))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def _fit(self) -> None:
        room = self.width() - _SCROLL_BAR_PX
        fewest = max(1, math.ceil(room / (THUMB_WIDTH + S)))
        for across in range(fewest, max(fewest, room // _NARROWEST) + 1):
            width = room // across
            cell = QSize(width, (width - S) * PORTRAIT.height() // PORTRAIT.width() + S + _CAPTION_PX)
            if math.ceil(len(self.steps) / across) * cell.height() <= self.height():
                break
        self.setGridSize(cell)


class _FramePainter(QStyledItemDelegate):
    def __init__(self, strip: Filmstrip) -> None:
        super().__init__(strip)
        self._strip = strip

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._strip.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        strip, number = self._strip, index.row() + 1
        step, mark = strip.steps[index.row()], mark_at(strip.answer, "action", index.row())
        is_wrong = strip.answer.first_wrong_step == number or mark == "W"
        is_chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        if is_chosen:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(THEME.colour("accent_wash"))
            painter.drawRoundedRect(option.rect, S, S)
        image = strip.thumb(step)
        place = fitted(image, option.rect.adjusted(XS, XS, -XS, -XS - _CAPTION_PX))
        paint_screen(painter, place, image, step.action, "bad" if is_wrong else "accent" if is_chosen else "bezel")
        met = ", ".join(f"R{at}" for at, mark in enumerate(strip.answer.rubrics, 1) if mark.step == number)
        kind = step.action.type.replace("_", " ") if step.action else "end"
        misread = "misread" * (mark_at(strip.answer, "reflection", index.row()) == "W")
        words = " ".join(filter(None, ("wrong" * is_wrong, misread, met))) or kind
        tone = "bad" if is_wrong or misread else "good" if met or mark == "R" else "accent" if is_chosen else "muted"
        caption = QRect(option.rect.left() + S, place.bottom() + XS, option.rect.width() - S, _CAPTION_PX)
        paint_line(painter, caption, f"{number}  {words}", font(12, medium=tone != "muted"), tone)
        painter.restore()
