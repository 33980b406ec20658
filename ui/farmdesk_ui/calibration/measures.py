"""Measures, each with its interval drawn."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from farmdesk.service.calibration.api import Interval
from farmdesk_ui.theme import THEME, M, S, font
from farmdesk_ui.widgets.layout import grid
from farmdesk_ui.widgets.rows import paint_line
from farmdesk_ui.widgets.text import NO_VALUE, Text, percent, tooltip

_VALUE_PX, _RANGE_PX, _LEAST_TRACK_PX = 52, 92, 48


class Measure(NamedTuple):
    caption: str
    meaning: str
    is_share: bool = True
    is_error: bool = False

    def shown(self, value: float | None) -> str:
        return percent(value, 1) if self.is_share or value is None else f"{value:.3f}"

    def name(self) -> Text:
        text = Text(self.caption, medium=self.is_error)
        text.setToolTip(tooltip(self.meaning))
        return text


MEASURES = {
    "false_pass_rate": Measure(
        "False-pass rate", "Of the true failures, those that were passed. A policy learns these", is_error=True
    ),
    "agreement": Measure("Agreement", "How often verdict and label are the same"),
    "precision": Measure("Precision", "Of the passed episodes, those that truly succeeded"),
    "recall": Measure("Recall", "Of the true successes, those that were passed"),
    "f1": Measure("F1", "The harmonic mean of precision and recall", is_share=False),
    "kappa": Measure("Kappa", "Agreement beyond chance: 0 is guessing, and 1 is perfect", is_share=False),
}


def span(interval: Interval) -> str:
    return f"{interval.low * 100:.0f}\N{EN DASH}{interval.high:.0%}"


class IntervalBar(QWidget):
    """The value, a track with the interval on it, and the interval in figures."""

    def __init__(self, measure: Measure) -> None:
        super().__init__()
        self._measure = measure
        self.setAccessibleName(measure.caption)
        self.setMinimumSize(_VALUE_PX + _LEAST_TRACK_PX + _RANGE_PX, 22)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.show_interval(None)

    def show_interval(self, interval: Interval | None) -> None:
        value, reach = self._measure.shown(interval.value if interval else None), ""
        if interval:
            reach = span(interval) if self._measure.is_share else f"{interval.low:.2f} to {interval.high:.2f}"
        self._show(interval, (0, 1), "bad" if self._measure.is_error else "accent", value, reach)

    def show_change(self, change: Interval | None, limit: float) -> None:
        """On a track from minus `limit` to `limit`. It is coloured only if it is clear of 0."""
        if change is None:
            self._show(None, (-limit, limit), "muted", NO_VALUE, "")
            return
        is_better = (change.value > 0) != self._measure.is_error
        tone = "muted" if change.low <= 0 <= change.high else "good" if is_better else "bad"
        scale, places = (100, 0) if self._measure.is_share else (1, 2)
        reach = f"{change.low * scale:+z.{places}f} to {change.high * scale:+z.{places}f}"
        self._show(change, (-limit, limit), tone, f"{change.value * scale:+z.{places + 1}f}", reach)

    def _show(self, interval: Interval | None, ends: tuple[float, float], tone: str, value: str, reach: str) -> None:
        self._interval, self._ends, self._tone, self.value, self.reach = interval, ends, tone, value, reach
        words = f"{value}; with 95% confidence, {reach}" if interval else "These labels give it no value"
        self.setToolTip(tooltip(words))
        self.setAccessibleDescription(words)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        lowest, highest = self._ends
        left, right = _VALUE_PX + S, self.width() - _RANGE_PX - S

        def at(value: float, down: float = 0) -> QPointF:
            share = min(max((value - lowest) / (highest - lowest), 0), 1)
            return QPointF(left + share * (right - left), self.height() / 2 + down)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_line(painter, QRect(0, 0, _VALUE_PX, self.height()), self.value, font(13, medium=True), "text")
            paint_line(painter, QRect(right + M, 0, _RANGE_PX, self.height()), self.reach, font(12), "muted")
            painter.setPen(QPen(THEME.colour("sunken"), 6, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(at(lowest), at(highest))
            if lowest < 0:
                painter.setPen(THEME.colour("faint"))
                painter.drawLine(at(0, -S), at(0, S))
            if interval := self._interval:
                painter.setPen(QPen(THEME.colour(self._tone, 110), 6, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(at(interval.low), at(interval.high))
                painter.setPen(QPen(THEME.colour("card"), 1.5))
                painter.setBrush(THEME.colour(self._tone))
                painter.drawEllipse(at(interval.value), 5, 5)


class Measures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars = {key: IntervalBar(measure) for key, measure in MEASURES.items()}
        cells = grid(S)
        cells.setHorizontalSpacing(M)
        for line, (key, measure) in enumerate(MEASURES.items()):
            cells.addWidget(measure.name(), line, 0)
            cells.addWidget(self.bars[key], line, 1)
        self.setLayout(cells)

    def show_intervals(self, intervals: Mapping[str, Interval]) -> None:
        for key, bar in self.bars.items():
            bar.show_interval(intervals.get(key))
