"""SPA-Bench's judge: key text and then a model, or a cross-app task leg by leg."""

import re
from dataclasses import dataclass, replace

from farmdesk.judges.evidence import Evidence
from farmdesk.judges.key_text import KeyText
from farmdesk.judges.legs import judge_legs
from farmdesk.judges.outcomes import as_finding, scored
from farmdesk.judges.vlm import Vlm
from farmdesk.records import Cause, Exchange, Judgement
from farmdesk.screen import Screen

_WALL = re.compile(
    r"\b(?:sign|log)[\s-]?in\b|password|captcha|not a robot|are human|登录|登入|验证|密码", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class TwoStages:
    key_text: KeyText
    vlm: Vlm

    async def __call__(self, evidence: Evidence, log: list[Exchange]) -> Judgement:
        if evidence.criteria.legs:
            return await judge_legs(self.vlm, evidence, log)
        if not evidence.criteria.key_components:
            return await self.vlm(evidence, log)
        # Key text on the first screen passes too: only the model can tell whether the goal already held.
        first = await self.key_text.search(evidence)
        failed = scored(False, first.reason, (first,))
        if not first.met and not _may_be_wall(await self.key_text.legible(evidence, len(evidence.screens) - 1)):
            return failed
        second = await self.vlm(evidence, log)
        if not first.met and second.cause is not Cause.LOGIN_WALL:
            return failed
        return replace(second, parts=(first, as_finding("Model", second), *second.parts))


def _may_be_wall(screen: Screen) -> bool:
    """A wall hides the key text, and that is not the agent's failure. So the model gets a look."""
    return any(element.password or _WALL.search(f"{element.text} {element.detail}") for element in screen.elements)
