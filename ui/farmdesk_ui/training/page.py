"""The training page."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import XS, M, S
from farmdesk_ui.training.charts import Charts
from farmdesk_ui.training.settings import SettingsForm
from farmdesk_ui.widgets.controls import Button, Choice, Slider
from farmdesk_ui.widgets.curves import DEFAULT_SMOOTHING, CurveFeed
from farmdesk_ui.widgets.dialogs import Dialog
from farmdesk_ui.widgets.layout import STRETCH, Card, column, holder, row, split
from farmdesk_ui.widgets.page import OrEmpty, Page
from farmdesk_ui.widgets.rows import RowList
from farmdesk_ui.widgets.run_controls import RunControls, run_row
from farmdesk_ui.widgets.switched_off import SwitchedOff
from farmdesk_ui.widgets.text import Text, count

_AXES = {"seconds": "By time", "steps": "By steps", "updates": "By updates"}


class TrainingPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._feeds: list[CurveFeed] = []
        self._drawn: object = None
        self._refresher = Refresher(desk, self, self._load, "runs")
        self.runs = RowList("Training runs")
        self.runs.picked.connect(partial(self._choose, "training/run"))
        self.controls = controls = RunControls(desk)
        self.charts = Charts()

        axis = Choice(_AXES, "Horizontal axis")
        axis.choose(desk.recall("training/axis"))
        axis.activated.connect(lambda: self._choose("training/axis", axis.key))
        smoothing = Slider("Smoothing", 0, 98)
        smoothing.setValue(round(desk.recall("training/smoothing", DEFAULT_SMOOTHING) * 100))
        smoothing.valueChanged.connect(lambda value: self._choose("training/smoothing", value / 100))
        self._overlays = QMenu(self)
        self._overlays.aboutToShow.connect(self._offer_overlays)
        self._compare = Button("Compare", "layers-outline", tip="Overlay other runs")
        self._compare.setMenu(self._overlays)
        view = Card(row(Text("Smoothing", "muted", 12), smoothing), axis, self._compare, gap=S, margin=M)
        side = holder(column(runs := Card(self.runs, margin=S), view, gap=M, grow=runs))

        state = column(row(controls.name, controls.pill, STRETCH), controls.stage, gap=XS)
        self._switched_off = SwitchedOff()
        header = Card(row(state, controls, grow=state), controls.progress, self._switched_off, gap=S, margin=M)
        main = holder(column(header, self.charts, gap=M, grow=self.charts))
        train = desk.action(lambda: self._start({}, None))
        advice = "Train starts the built-in policy on simulated phones. Its curves stream here as it learns."
        panes = split(desk, "training/panes", (side, 19), (main, 81))
        self._body = OrEmpty(panes, "chart-line", "Nothing trained yet", advice, Button("Train", "play", train))
        tools = [
            Button("Train with settings…", "tune-variant", desk.action(self._configure), key="Ctrl+N"),
            Button("Train", "play", train, look="primary", tip="Train with the default settings", key="Ctrl+T"),
        ]
        self.arrange("Training", [*tools], self._body)

    def _choose(self, key: str, value: object) -> None:
        self.desk.remember(key, value)
        self._refresher.request()

    async def _start(self, settings: dict[str, Any], name: str | None) -> None:
        self._choose("training/run", (await self.desk.api.start_run("training", settings, name)).run)

    async def _configure(self) -> None:
        task_sets = [task_set.name for task_set in await self.desk.api.list_task_sets()]
        form = SettingsForm(self.desk, task_sets, self.desk.recall("training/settings", {}))
        dialog = Dialog(self, "Train with settings", "Train", form, width=620)
        if await dialog.ask(lambda: self._start(form.settings(), form.name.text().strip() or None)):
            self.desk.remember("training/settings", form.settings())

    def _offer_overlays(self) -> None:
        self._overlays.clear()
        overlaid = set(self.desk.recall("training/overlaid", []))
        for run in (each.key for each in self.runs.rows if each.key != self.runs.key):
            action = self._overlays.addAction(run.replace("&", "&&"))
            action.setCheckable(True)
            action.setChecked(run in overlaid)
            action.triggered.connect(lambda _, run=run: self._choose("training/overlaid", sorted(overlaid ^ {run})))

    async def _load(self) -> None:
        desk = self.desk
        runs = {run.run: run for run in await desk.api.list_runs() if run.kind == "training"}
        self.subtitle.setText(count(len(runs), "run") if runs else "")
        self._body.show_content(bool(runs))
        if not runs:
            return
        run = runs.get(desk.recall("training/run"), next(iter(runs.values())))
        self.runs.show_rows([run_row(run) for run in runs.values()], run.run)
        self._compare.setEnabled(len(runs) > 1)
        self.controls.show_run(run)
        self._switched_off.show_run(run)
        self.charts.show_scores(run)

        names = [run.run, *(name for name in desk.recall("training/overlaid", []) if name in runs)]
        self._feeds = [CurveFeed.of(runs[name], self._feeds) for name in dict.fromkeys(names)]
        news = [await feed.catch_up(desk.api) for feed in self._feeds]
        axis, smoothing = desk.recall("training/axis", "seconds"), desk.recall("training/smoothing", DEFAULT_SMOOTHING)
        if any(news) or self._drawn != (names, axis, smoothing):
            self._drawn = (names, axis, smoothing)
            await self.charts.draw(self._feeds, axis, smoothing)
