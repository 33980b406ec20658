"""How far a judge can be trusted."""

import asyncio

from farmdesk.judges.agreement import Confusion
from farmdesk.judges.parts import part_of
from farmdesk.service.base import Operations
from farmdesk.service.calibration.api import LabelReport, ReportPart


class CalibrationOperations(Operations):
    async def label_report(self, label_set: str, judge: str | None = None, part: ReportPart = "all") -> LabelReport:
        pairs = []
        for each in await asyncio.to_thread(self._label_sets.standings, label_set):
            recorded = each.row.verdict if judge in (None, each.row.judge) else None
            verdict = each.verdicts.get(judge or "", recorded)
            if each.label in ("pass", "fail") and verdict and part in ("all", part_of(each.row.task)):
                pairs.append((each.label == "pass", verdict == "pass"))
        return LabelReport.model_validate(Confusion.count(pairs), from_attributes=True)
