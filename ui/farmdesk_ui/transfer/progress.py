"""The four runs of a transfer, until all have finished."""

from collections.abc import Mapping

from PySide6.QtGui import QShortcut

from farmdesk.service.transfer.api import ROLES, FourRuns
from farmdesk.service.views import RunView
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import XS, L, S
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import STRETCH, Card, column, row
from farmdesk_ui.widgets.run_controls import RunControls
from farmdesk_ui.widgets.text import Text, heading, hint


class FourInProgress(Card):
    def __init__(self, desk: Desk) -> None:
        self.controls = {role: RunControls(desk) for role in ROLES}
        lines = []
        for role, each in self.controls.items():
            # The keys belong to the training run, whose controls are on the same page.
            for button in each.findChildren(Button):
                button.setToolTip("")
                for key in button.findChildren(QShortcut):
                    key.setEnabled(False)
            state = column(row(Text(ROLES[role], medium=True), each.pill, STRETCH), each.stage, gap=XS)
            lines.append(column(row(state, each, grow=state), each.progress, gap=S))
        title = column(heading("Four evaluations"), hint("The report shows here once all have finished."), gap=0)
        super().__init__(title, *lines, STRETCH, gap=L)

    def show_runs(self, four: FourRuns, runs: Mapping[str, RunView]) -> None:
        for role, name in four:
            self.controls[role].show_run(run := runs[name])
            if run.waiting and run.state != "paused":
                self.controls[role].stage.setText(run.waiting)
