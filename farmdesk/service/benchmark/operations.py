"""Operations that report on evaluations."""

import asyncio

from farmdesk.runs.folder import RunFolder
from farmdesk.service.base import Operations
from farmdesk.service.benchmark.api import BenchmarkReport
from farmdesk.service.benchmark.page import page_of


class BenchmarkOperations(Operations):
    async def benchmark_report(self, run: str, against: str = "") -> BenchmarkReport:
        def report() -> BenchmarkReport:
            # Its statistics take long to import.
            from farmdesk.service.benchmark.reporting import report_of

            other = RunFolder.find(self.workspace, against) if against else None
            return report_of(RunFolder.find(self.workspace, run), other)

        return await asyncio.to_thread(report)

    async def benchmark_page(self, run: str, against: str = "") -> bytes:
        return page_of(await self.benchmark_report(run, against)).encode(errors="replace")
