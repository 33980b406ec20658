import pytest
from PySide6.QtCore import QPointF

from farmdesk.service.views import Curve, Curves
from farmdesk.tasks.files import built_in_tasks
from farmdesk_ui.theme import LIGHT, THEME
from farmdesk_ui.training.charts import Charts
from farmdesk_ui.widgets.curves import IMITATION, CurveFeed, smoothed
from farmdesk_ui.widgets.plot import SuccessPlot
from tests.ui.driver import until, user_at


def curve(seconds, values):
    return Curve(updates=list(range(len(values))), steps=[0] * len(values), seconds=seconds, values=values)


def feed(run, curves):
    made = CurveFeed(run)
    made.curves = curves
    return made


def test_smoothing_starts_at_the_first_value_and_can_be_turned_off():
    assert smoothed([1, 0, 0], 0.5) == pytest.approx([1, 1 / 3, 1 / 7])
    assert smoothed([3, 1, 2], 0) == [3, 1, 2]


async def test_points_that_a_resume_took_back_leave_the_curve():
    class Rewound:
        def __init__(self):
            self.answers = {
                None: Curves(curves={"success": curve([1], [0.1])}, cursor="a", whole=True),
                "a": Curves(curves={"success": curve([2], [0.2])}, cursor="b", whole=False),
                "b": Curves(curves={"success": curve([1, 2], [0.1, 0.3])}, cursor="c", whole=True),
            }

        async def curves(self, run, cursor):
            return self.answers[cursor]

    points = CurveFeed("run")
    for expected in ([0.1], [0.1, 0.2], [0.1, 0.3]):
        await points.catch_up(Rewound())
        assert points.curves["success"].values == expected


def test_the_success_plot_marks_imitation_and_held_out_scores_and_reads_out_each_run(qtbot):
    THEME.apply(LIGHT)
    plot = SuccessPlot()
    qtbot.addWidget(plot)
    plot.show()
    marked = {IMITATION: curve([1, 4], [2, 1]), "held_out/before_rl": curve([4], [0.25])}
    ours = feed("<b>a</b>", marked | {"success": curve([5, 10], [0.2, 0.6])})
    plot.draw([ours, feed("b", {"success": curve([10], [0.4])})], smoothing=0)
    assert plot.imitation.getRegion() == (0, 4)
    assert [(point.pos().x(), point.pos().y()) for point in plot.marks.points()] == [(4, 0.25)]
    plot.view.scene().sigMouseMoved.emit(plot.view.getViewBox().mapViewToScene(QPointF(9, 0.5)))
    assert plot.readout.toPlainText().splitlines() == ["0:10", "<b>a</b>: 60% (raw 60%)", "b: 40% (raw 40%)"]


async def test_a_run_starts_from_the_settings_form_and_ends_with_its_scores(workspace):
    async with user_at(workspace) as user:
        await user.api.import_tasks("one", [task for task in built_in_tasks("starter") if task.id == "ringtone"])
        page = await user.go("training")
        await user.click("Train with settings…")
        await user.fill("Minutes", "soon")
        await user.click("Train")
        assert (await until((await user.dialog()).error.text)).startswith("Minutes: ")
        assert await user.api.list_runs() == []

        await user.click("Advanced")
        await user.choose("Tasks", "one")
        await user.choose("Algorithm", "grpo")
        entries = {"Run name": "brief", "Minutes": "0.02", "Phones": "sim:8", "Held-out instances": "2"}
        for caption, text in entries.items():
            await user.fill(caption, text)
        await user.answer("Train")
        await until(lambda: page.controls.pill.state == "finished")
        run = await user.api.get_run("brief")
        assert [run.settings[key] for key in ("algorithm", "minutes", "held_out_instances")] == ["grpo", 0.02, 2]
        await until(lambda: len(page.charts.success.marks.points()) == 3)
        await user.sees(f"{run.summary['success_after']:.0%}")


async def test_a_phases_curve_is_plotted_only_for_a_run_that_has_it(qtbot):
    THEME.apply(LIGHT)
    charts = Charts()
    qtbot.addWidget(charts)
    charts.show()

    async def plotted(curves):
        await charts.draw([feed("run", curves)], "seconds", 0)
        return {
            plot.name: plot.traces[0].values for plot in charts.plots if plot.isVisible() and "success/" in plot.name
        }

    assert await plotted({"success/teardown": curve([1, 2], [0.25, 0.5])}) == {"success/teardown": [0.25, 0.5]}
    assert await plotted({"success": curve([1], [1])}) == {}


async def test_the_tasks_that_a_run_has_switched_off_are_named_with_why(workspace, monkeypatch):
    async with user_at(workspace) as user:
        await user.evaluate("lazy", "idle")
        summary = {"switched_off": {"wifi-off": "Its teardown failed 6 times"}}
        run = (await user.api.get_run("lazy")).model_copy(update={"kind": "training", "summary": summary})

        async def list_runs():
            return [run]

        monkeypatch.setattr(user.api, "list_runs", list_runs)
        await user.go("training")
        assert await user.sees("switched off") == "wifi-off is switched off. Its teardown failed 6 times"
