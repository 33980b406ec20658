"""Mobile-Eval-E's metrics of an evaluation, and of those that it is compared with."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from farmdesk.errors import FarmDeskError
from farmdesk.service.metrics.api import METRICS, Figure, Metrics, Source
from farmdesk.service.views import RunView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.late import import_late
from farmdesk_ui.theme import M, S
from farmdesk_ui.training.legend import Legend
from farmdesk_ui.widgets.controls import Button, Choice
from farmdesk_ui.widgets.layout import STRETCH, Card, column, row
from farmdesk_ui.widgets.table import Cell, FigureTable
from farmdesk_ui.widgets.text import Text, count, hint, percent, problem

if TYPE_CHECKING:
    from farmdesk_ui.runs.satisfaction import SatisfactionPlot

_SOURCES: dict[str, Source | None] = {"Labels, else state": None, "From labels": "labels", "From state": "state"}
_AXES = {"steps": "By steps", "share": "By share of episode"}
_HEAD_PX, _ROW_PX, _MOST_ROWS = 34, 44, 3


class MetricsView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._run: RunView | None = None
        self._others: list[str] = []
        self.plot: SatisfactionPlot | None = None
        self._refresher = Refresher(desk, self, self._load, "labels")
        self.source, self.axis = Choice(list(_SOURCES), "Source"), Choice(_AXES, "Horizontal axis")
        for choice in (self.source, self.axis):
            choice.setFixedWidth(170)
            choice.activated.connect(self._refresher.request)
        self.overlays = QMenu(self)
        self.overlays.aboutToShow.connect(self._offer_overlays)
        self._compare = Button("Compare", "layers-outline", tip="Overlay other runs")
        self._compare.setMenu(self.overlays)
        self.table, self._legend, self._notes, self._error = FigureTable("Metrics"), Legend([]), hint(), problem()
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._place = column()
        head = row(Text("Mobile-Eval-E's metrics", medium=True), STRETCH, self.source, self.axis, self._compare)
        title = row(Text("Satisfaction against steps", "muted", 12, medium=True), self._legend, grow=self._legend)
        parts = (head, self._error, self.table, title, self._place, self._notes)
        self.setLayout(column(Card(*parts, gap=S, margin=M, grow=self._place)))

    def show_run(self, run: RunView, runs: list[RunView]) -> None:
        self._others = [each.run for each in runs if each.kind != "training" and each.run != run.run]
        self._compare.setEnabled(bool(self._others))
        if run != self._run:
            self._run = run
            self._refresher.request()

    def _offer_overlays(self) -> None:
        self.overlays.clear()
        for run in self._others:
            action = self.overlays.addAction(run.replace("&", "&&"))
            action.setCheckable(True)
            action.setChecked(run in self._desk.recall("runs/overlaid", []))
            action.triggered.connect(lambda _, run=run: self._toggle(run))

    def _toggle(self, run: str) -> None:
        self._desk.remember("runs/overlaid", sorted({*self._desk.recall("runs/overlaid", [])} ^ {run}))
        self._refresher.request()

    async def _load(self) -> None:
        if not self._run or self._run.kind == "training":
            return
        shown, errors = list[Metrics](), []
        for run in (self._run.run, *(each for each in self._desk.recall("runs/overlaid", []) if each in self._others)):
            try:
                shown.append(await self._desk.api.run_metrics(run, _SOURCES[self.source.key]))
            except FarmDeskError as error:
                errors.append(str(error))
        self._error.say(" ".join(errors))
        self.table.show_cells(["Run", "From", *METRICS.values()], [_cells(each) for each in shown])
        self.table.setFixedHeight(_HEAD_PX + _ROW_PX * min(len(shown), _MOST_ROWS))
        self._legend.show_names([each.run for each in shown])
        nulls = [
            f"{title}: {why}."
            for key, title in METRICS.items()
            for each in shown[:1]
            if (why := getattr(each, key).why)
        ]
        self._notes.say(" ".join([*nulls, *(note for each in shown[:1] for note in each.notes)]))
        if self.plot is None:
            self.plot = plot = (await import_late("farmdesk_ui.runs.satisfaction")).SatisfactionPlot()
            self._place.addWidget(plot)
        assert self.plot
        self.plot.show_runs(shown, by_share=self.axis.key == "share")


def _cells(metrics: Metrics) -> list[Cell]:
    source = f"Labels: {metrics.label_set or 'none'}" if metrics.source == "labels" else "State checks"
    exits = ", ".join(f"{number:,} {name.replace('_', ' ')}" for name, number in metrics.exits.items())
    figures = (_cell(getattr(metrics, key), exits * (key == "termination_error")) for key in METRICS)
    return [Cell(metrics.run, metrics.run, tip=" ".join(metrics.notes)), Cell(source, source, "muted"), *figures]


def _cell(figure: Figure, tip: str) -> Cell:
    if figure.value is None:
        return Cell(percent(None), -1, "muted", figure.why)
    return Cell(percent(figure.value, 1), figure.value, tip=tip, beneath=count(figure.episodes, "episode"))
