"""The share retained, and the two-by-two that it comes from."""

from PySide6.QtCore import Qt

from farmdesk.service.transfer.api import Side, TransferReport
from farmdesk_ui.calibration.measures import IntervalBar, Measure
from farmdesk_ui.theme import XS, L, S
from farmdesk_ui.widgets.layout import STRETCH, Card, column, grid, row
from farmdesk_ui.widgets.text import Line, Text, count, heading, hint

_ROWS = ("Base", "Trained", "Gain, points")


class Retained(Card):
    def __init__(self) -> None:
        self.share, self.span, self._words = Text(tone="accent", medium=True, size_px=28), Text(tone="muted"), hint()
        figure = row(self.share, self.span, STRETCH)
        figure.setAlignment(self.span, Qt.AlignmentFlag.AlignBottom)
        self.span.setContentsMargins(0, 0, 0, XS)
        super().__init__(heading("Gain retained"), figure, self._words, STRETCH, gap=XS)
        self.setFixedWidth(250)

    def show_report(self, report: TransferReport) -> None:
        share = report.retained
        self.share.setText(f"{share.value:z.0%}" if share else "Undetermined")
        self.span.say(f"{share.low:z.0%} to {share.high:z.0%}" if share else "")
        self._words.setText(report.conclusion)


class TwoByTwo(Card):
    def __init__(self) -> None:
        self.simulators, self.real = _Column("Simulators"), _Column("Real phones")
        cells = grid(S)
        cells.setHorizontalSpacing(L)
        for line, caption in enumerate(_ROWS, 1):
            cells.addWidget(Text(caption, "muted"), line, 0)
        for place, side in enumerate((self.simulators, self.real), 1):
            cells.addLayout(column(side.title, side.basis, gap=0), 0, place)
            cells.setColumnStretch(place, 1)
            for line, bar in enumerate(side.bars, 1):
                cells.addWidget(bar, line, place)
        super().__init__(cells, STRETCH, gap=0)

    def show_report(self, report: TransferReport) -> None:
        self.simulators.show_side(report.simulators)
        self.real.show_side(report.real)


class _Column:
    def __init__(self, title: str) -> None:
        self.title, self.basis = heading(title), Line(tone="muted", size_px=12)
        self.bars = [IntervalBar(Measure(f"{title}: {caption}", "")) for caption in _ROWS]

    def show_side(self, side: Side) -> None:
        unscored = side.base.unscored + side.trained.unscored
        episodes = count(side.base.episodes + side.trained.episodes, "episode")
        self.basis.setText(f"{count(side.tasks, 'task')} · {episodes}" + f" · {unscored:,} unscored" * bool(unscored))
        base, trained, gain = self.bars
        base.show_interval(side.base.success)
        trained.show_interval(side.trained.success)
        gain.show_change(side.gain, 1)
        for bar in self.bars:
            if not side.tasks:
                bar.setToolTip("")
                bar.setAccessibleDescription("No task has a scored episode of both agents")
