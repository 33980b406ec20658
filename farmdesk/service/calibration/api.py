"""This part of the API, with its values and its client."""

from typing import Literal, Protocol

from farmdesk.service.remote import Caller, remote
from farmdesk.service.views import View

ReportPart = Literal["all", "development", "test"]


class LabelReport(View):
    n: int
    tp: int
    fp: int
    fn: int
    tn: int
    agreement: float | None
    precision: float | None
    recall: float | None
    f1: float | None
    kappa: float | None


class CalibrationApi(Protocol):
    async def label_report(self, label_set: str, judge: str | None = None, part: ReportPart = "all") -> LabelReport:
        """How a judge's verdicts agree with a set's labels. Without `judge`, the verdicts as recorded."""


class CalibrationClient(Caller):
    label_report = remote(CalibrationApi.label_report)
