"""A run's judge against the truth, as training goes on."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QSizePolicy, QWidget

from farmdesk.service.training.api import Drift, DriftWindow
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import THEME, M, S
from farmdesk_ui.training.legend import Legend
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import Card, column, evenly, row, scrolled
from farmdesk_ui.widgets.notice import Notice
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.plot import still_view, style_axes
from farmdesk_ui.widgets.text import Line, count, heading, percent


class DriftView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._label_set = desk, ""
        self._apart, self._together = Notice("alert", "warn"), Notice("scale-balance", "muted")
        self._labels = Line(tone="muted", size_px=12)
        self._open = Button("Label its episodes", "tag-outline", self._open_bench, tip="Open the set on the bench")
        self._wants_labels = Notice("tag-outline", "warn")
        self.by_people = _Windows("People", "label", "No labels yet", "Label some of its episodes on the bench.")
        self.by_checks = _Windows(
            "Checks", "update", "No checks beside the judge", "They show when the judge scores tasks that have checks."
        )
        plots, bench = evenly(self.by_people, self.by_checks), row(self._labels, self._open, grow=self._labels)
        content = column(self._apart, self._together, self._wants_labels, bench, plots, gap=S, grow=plots)
        self.setLayout(column(scrolled(content)))

    def show_drift(self, drift: Drift) -> None:
        self._label_set = drift.label_set
        self._apart.say(drift.finding if drift.is_apart else "")
        self._together.say("" if drift.is_apart else drift.finding)
        self._wants_labels.say(drift.wants_labels)
        self._labels.setText(f"Its judged episodes go to the label set {drift.label_set}." if drift.label_set else "")
        self._open.setVisible(bool(drift.label_set))
        self.by_people.draw(drift.by_people)
        self.by_checks.draw(drift.by_checks)

    def _open_bench(self) -> None:
        self._desk.remember("labels/set", self._label_set)
        self._desk.remember("labels/tab", "label")
        self._desk.page_wanted.emit("labels")


class _Windows(Card):
    """The success rate by the judge and by the truth, with their intervals."""

    def __init__(self, truth: str, unit: str, title: str, advice: str) -> None:
        self.windows: Sequence[DriftWindow] = []
        self._unit, self._about, self._view = unit, Line(tone="muted", size_px=12), still_view()
        self._view.setMinimumHeight(160)
        self._view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._view.setYRange(0, 1, padding=0.07)
        self._view.getAxis("left").setTicks([[(part / 4, percent(part / 4)) for part in range(5)]])
        self._body, legend = OrEmpty(self._view, "scale-balance", title, advice), Legend(["Judge", truth])
        head = column(row(heading(f"Against {truth.lower()}"), legend, grow=legend), self._about, gap=0)
        super().__init__(head, self._body, gap=S, margin=M, grow=self._body)
        THEME.changed.connect(self._paint)

    def draw(self, windows: Sequence[DriftWindow]) -> None:
        self.windows = windows
        size = count(sum(each.size for each in windows), self._unit)
        self._about.setText(f"Success by updates, with 95% intervals, from {size}" if windows else "")
        self._body.show_content(bool(windows))
        self._paint()

    def _paint(self) -> None:
        view, windows = self._view, self.windows
        view.clear()
        style_axes(view, percent, str)
        spans = [
            f"{each.first}\N{EN DASH}{each.last}" if each.first < each.last else f"{each.last}" for each in windows
        ]
        view.getAxis("bottom").setTicks([list(enumerate(spans))])
        view.setXRange(-0.5, len(windows) - 0.5, padding=0)
        for place, rates in enumerate(([each.judge for each in windows], [each.truth for each in windows])):
            # Side by side, so that neither interval hides the other.
            xs, colour = np.arange(len(windows)) + 0.12 * place - 0.06, THEME.series(place)
            value, low, high = (np.array([getattr(each, key) for each in rates]) for key in ("value", "low", "high"))
            view.addItem(pg.ErrorBarItem(x=xs, y=value, top=high - value, bottom=value - low, beam=0.06, pen=colour))
            marks = {"symbol": "os"[place], "symbolSize": 8, "symbolBrush": colour, "symbolPen": None}
            view.plot(xs, value, pen=pg.mkPen(colour, width=2), antialias=True, **marks)
