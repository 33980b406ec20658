"""Any kind of judge as a `Judge`: named by its version, cached, and never raising."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from farmdesk.errors import FarmDeskError
from farmdesk.judges.evidence import Evidence
from farmdesk.records import LACKS_JUDGEMENT, Cause, Exchange, Judgement, Outcome
from farmdesk.store.saved_judges import SavedJudges

Decide = Callable[[Evidence, list[Exchange]], Awaitable[Judgement]]
"""What a kind does. It adds each of a model's replies to the list, so that they are kept even if it raises."""


@dataclass(frozen=True, slots=True)
class Versioned:
    version: str
    hosts: frozenset[str]
    concurrency: int
    decide: Decide
    digest: str
    cache: SavedJudges | None

    async def judge(self, evidence: Evidence) -> Judgement:
        cache = self.cache if evidence.key else None
        # A cache that is locked or full must not cost a verdict.
        with suppress(FarmDeskError):
            if cache and (known := await asyncio.to_thread(cache.cached, self.digest, evidence.key)):
                return replace(known, judge=self.version)
        judgement = await self._afresh(evidence)
        with suppress(FarmDeskError):
            if cache and judgement.cause not in LACKS_JUDGEMENT:
                judgement = await asyncio.to_thread(cache.cache, self.digest, evidence.key, judgement)
        return replace(judgement, judge=self.version)

    async def _afresh(self, evidence: Evidence) -> Judgement:
        log: list[Exchange] = []
        try:
            if not (evidence.screens or evidence.checks):
                raise FarmDeskError("The episode was kept without its screens; play it again to judge it")
            judgement = await self.decide(evidence, log)
            return replace(judgement, exchanges=tuple(log) or judgement.exchanges)
        except FarmDeskError as fault:
            reason = str(fault)
        except Exception as error:
            # Users' own kinds run here too, and their mistakes must not end a run.
            reason = f"Judge {self.version} broke ({type(error).__name__}: {error}); mend it, or use another judge"
        return Judgement(Outcome.UNSCORED, reason, Cause.JUDGE, exchanges=tuple(log))
