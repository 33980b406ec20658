"""All the curves of a training run, with others overlaid."""

import asyncio
from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from farmdesk.service.views import RunView
from farmdesk_ui.theme import THEME, XS, L, M, S, font
from farmdesk_ui.widgets.curves import IMITATION, CurveFeed
from farmdesk_ui.widgets.held_out import HeldOut
from farmdesk_ui.widgets.layout import Card, Rule, column, grid, row, scrolled
from farmdesk_ui.widgets.plot import Plot, RatePlot, SuccessPlot
from farmdesk_ui.widgets.rows import Row, RowList, paint_line
from farmdesk_ui.widgets.text import Line, heading, percent

_SMALL_PLOTS = {
    "reward/task": ("Task reward", "From the task's checks alone"),
    "reward/shaping": ("Shaping reward", "A training aid, not part of any score"),
    IMITATION: ("Imitation loss", "Copying reference solutions, before RL"),
    "loss/policy": ("Policy loss", "The objective of each update"),
    "loss/value": ("Value loss", "The critic's error"),
    "entropy": ("Entropy", "How much the policy still explores"),
    "kl": ("KL", "How far the policy moved from its samples"),
    "staleness": ("Staleness", "Policy versions between acting and learning"),
    "steps_per_s": ("Steps a second", "Over all phones"),
}
_PHASE_PLOTS = {
    "success/setup": ("Setup success", "Of the steps of setup that the agent did"),
    "success/teardown": ("Teardown success", "Of the steps of teardown that the agent did"),
}
"""Shown only for runs that have them."""
_COLUMNS = 3


class Charts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.success = SuccessPlot()
        self.success.setMinimumHeight(250)
        self.plots: list[Plot] = [self.success]
        self._held_out, self._plain = HeldOut(), HeldOut(15)
        self._by_task = RowList("Held-out success by task", row_height=24)
        self._by_task.setSelectionMode(RowList.SelectionMode.NoSelection)
        self._by_task_note = Line(tone="muted", size_px=12)
        self.legend = _Legend()
        about = Line("Strict success. Exploring costs some, so the curve usually runs below the tests.", "muted", 12)
        success = Card(
            column(row(heading("Success"), self.legend, grow=self.legend), about, gap=0),
            self.success,
            grow=self.success,
        )
        scores = Card(
            heading("Held-out success"),
            self._held_out,
            Rule(),
            column(Line("Tasks without parameters", "muted", 12), self._plain, gap=XS),
            Rule(),
            column(self._by_task_note, self._by_task, gap=0),
            gap=S,
        )
        self._by_task.setMinimumHeight(48)
        self._cells = cells = grid(M)
        self._cards: dict[str, Card] = {}
        self._arranged: list[str] = []
        cells.addWidget(success, 0, 0, 1, _COLUMNS - 1)
        cells.addWidget(scores, 0, _COLUMNS - 1)
        for position in range(_COLUMNS):
            cells.setColumnStretch(position, 1)
        cells.setRowStretch(0, 1)
        self.setLayout(column(scrolled(cells)))
        self._arrange([])

    def show_scores(self, run: RunView) -> None:
        self._held_out.show_scores(run.summary)
        self._plain.show_scores(run.summary.get("without_parameters") or {})
        rates = sorted((run.summary.get("by_task") or {}).items(), key=lambda pair: pair[1] or 0)
        self._by_task.show_rows([Row(task, task, aside=percent(rate)) for task, rate in rates], None)
        self._by_task_note.setText("After RL, by task" if rates else "Each task's score follows at the end.")

    async def draw(self, feeds: Sequence[CurveFeed], axis: str, smoothing: float) -> None:
        self.legend.show_runs([feed.run for feed in feeds] if len(feeds) > 1 else [])
        self._arrange([name for name in _PHASE_PLOTS if any(name in feed.curves for feed in feeds)])
        for plot in self.plots:
            plot.draw(feeds, axis, smoothing)
            # One at a time, with room for input between them.
            await asyncio.sleep(0.005)

    def _arrange(self, phases: list[str]) -> None:
        if (names := [*phases, *_SMALL_PLOTS]) == self._arranged:
            return
        self._arranged = names
        for name, card in self._cards.items():
            self._cells.removeWidget(card)
            card.setVisible(name in names)
        for position, name in enumerate(names, start=_COLUMNS):
            self._cells.addWidget(self._cards.get(name) or self._add_card(name), *divmod(position, _COLUMNS))

    def _add_card(self, name: str) -> Card:
        title, meaning = (_PHASE_PLOTS | _SMALL_PLOTS)[name]
        plot = RatePlot(name) if name in _PHASE_PLOTS else Plot(name)
        plot.setFixedHeight(108)
        self.plots.append(plot)
        words = column(Line(title, medium=True), Line(meaning, "muted", 12), gap=0)
        self._cards[name] = Card(words, plot, gap=S, margin=M)
        return self._cards[name]


class _Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.runs: list[str] = []
        self.setFont(font(12))

    def show_runs(self, runs: list[str]) -> None:
        self.runs = runs
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        right = self.width()
        with QPainter(self) as painter:
            for position, run in reversed(list(enumerate(self.runs))):
                width = min(self.fontMetrics().horizontalAdvance(run) + 2, self.width() // len(self.runs) - 2 * L)
                paint_line(painter, QRect(right - width, 0, width, self.height()), run, self.font(), "muted")
                painter.fillRect(right - width - L, self.height() // 2 - 1, M, 3, THEME.series(position))
                right -= width + 2 * L
