"""Satisfaction against steps. pyqtgraph is slow to import, so this module is imported late."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSizePolicy

from farmdesk.service.metrics.api import SHARES, Metrics
from farmdesk_ui.widgets.curves import CurveFeed
from farmdesk_ui.widgets.plot import RatePlot, Trace
from farmdesk_ui.widgets.text import percent

_LOWEST_PX = 120


class SatisfactionPlot(RatePlot):
    _by_share = False
    _shown: Sequence[Metrics] = ()

    def __init__(self) -> None:
        super().__init__("satisfaction", parts=4)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(_LOWEST_PX)

    def show_runs(self, shown: Sequence[Metrics], *, by_share: bool) -> None:
        self._shown, self._by_share = shown, by_share
        traces = []
        for each in shown:
            values = each.satisfaction_by_share if by_share else each.satisfaction_by_steps
            xs = [point / SHARES if by_share else point for point in range(len(values))]
            traces.append(Trace(each.run, xs, values, values))
        self.draw_traces(traces)
        self.view.getAxis("bottom").setTickSpacing(levels=[(0.25 if by_share else max(1, self._span() // 8), 0)])

    def draw(self, feeds: Sequence[CurveFeed], axis: str = "", smoothing: float = 0) -> None:
        self.show_runs(self._shown, by_share=self._by_share)

    def _format_x(self, x: float) -> str:
        return percent(x) if self._by_share else f"{x:g}"

    def _read_out(self, trace: Trace, at: int) -> str:
        return f"{trace.run}: {percent(trace.values[at])}"
