"""The agent's own verdict: the model behind it looks back at its attempt, and says whether the task is done."""

import asyncio
import re
from dataclasses import dataclass

from farmdesk.errors import ModelFault
from farmdesk.judges.evidence import Evidence
from farmdesk.judges.outcomes import scored
from farmdesk.judges.storyboard import storyboard
from farmdesk.models.chat import Complete, Message, text_part
from farmdesk.records import Exchange, Judgement

_VERDICT = re.compile(r"^[ \t*_`]*+(?:verdict\W{0,6})?(not[ _]done|done)[ \t*_`.!]*+$", re.IGNORECASE | re.MULTILINE)
_AGAIN = "End with one line that is either DONE or NOT DONE."
_LONGEST_REASON = 1000


@dataclass(frozen=True, slots=True)
class OwnVerdict:
    """It asks for a word and not for JSON, which a model that is tuned to act seldom writes."""

    complete: Complete
    name: str
    prompt: str
    frames: int
    max_pixels: int

    async def __call__(self, evidence: Evidence, log: list[Exchange]) -> Judgement:
        task = [f"Your task was: {evidence.instruction}", *(f"Must hold: {x}" for x in evidence.criteria.statements)]
        shown = await asyncio.to_thread(
            storyboard, evidence, range(len(evidence.screens)), self.frames, self.max_pixels
        )
        messages: list[Message] = [
            {"role": "system", "content": self.prompt},
            {"role": "user", "content": [text_part("\n".join([*task, ""])), *shown, text_part(f"\n{_AGAIN}")]},
        ]
        for _ in range(2):
            reply = await self.complete(messages)
            log.append(reply.exchange)
            said = reply.text.rpartition("</think>")[2].replace("\r", "")
            verdicts = {word.lower() == "done" for word in _VERDICT.findall(said)}
            if len(verdicts) == 1 and not reply.cut_short:
                reason = _VERDICT.sub("", said).strip()[:_LONGEST_REASON].encode(errors="replace").decode()
                return scored(verdicts.pop(), reason or "The agent gave no reason")
            echo = said[:_LONGEST_REASON].encode(errors="replace").decode().strip() or "(nothing)"
            messages += [{"role": "assistant", "content": echo}, {"role": "user", "content": _AGAIN}]
        raise ModelFault(f"Model {self.name} twice said neither DONE nor NOT DONE; use another model as the judge")
