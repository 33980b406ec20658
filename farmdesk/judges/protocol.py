"""What a run asks of a judge."""

from typing import Protocol

from farmdesk.judges.evidence import Evidence
from farmdesk.records import Judgement


class Judge(Protocol):
    @property
    def version(self) -> str:
        """`NAME@NUMBER`, by which it can be loaded again exactly as it is."""

    @property
    def hosts(self) -> frozenset[str]:
        """Those that it sends screenshots to."""

    @property
    def concurrency(self) -> int:
        """How many episodes are worth giving it at once."""

    async def judge(self, evidence: Evidence) -> Judgement:
        """Never raises for a fault: one that is down, slow or unreadable gives an unscored judgement."""
