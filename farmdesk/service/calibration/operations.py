"""How far a judge can be trusted. The statistics are imported late, and on a thread, as SciPy is slow to load."""

import asyncio
from typing import TYPE_CHECKING

from farmdesk.runs.folder import RunFolder
from farmdesk.service.base import Operations
from farmdesk.service.calibration.api import Calibration, CorrectedView, LabelReport, ReportPart, SetJudges
from farmdesk.store.label_evidence import judges_of

if TYPE_CHECKING:
    from farmdesk.service.calibration.reporting import Examination


class CalibrationOperations(Operations):
    async def label_report(self, label_set: str, judge: str | None = None, part: ReportPart = "all") -> LabelReport:
        return await asyncio.to_thread(lambda: self._examination(label_set, part).report(judge)[0])

    async def calibration(
        self, label_set: str, judge: str | None = None, part: ReportPart = "all", second: str | None = None
    ) -> Calibration:
        return await asyncio.to_thread(lambda: self._examination(label_set, part).calibration(judge, second))

    async def judges_of_set(self, label_set: str) -> SetJudges:
        recorded, judges = await asyncio.to_thread(judges_of, self._database, label_set)
        return SetJudges(recorded=recorded, judges=judges)

    async def corrected_rate(self, run: str) -> CorrectedView:
        def correct() -> CorrectedView:
            from farmdesk.service.calibration.correcting import corrected_view

            return corrected_view(self._database, self._label_sets, RunFolder.find(self.workspace, run))

        return await asyncio.to_thread(correct)

    def _examination(self, label_set: str, part: ReportPart) -> "Examination":
        from farmdesk.service.calibration.reporting import Examination

        return Examination(self._database, self._label_sets, label_set, part)
