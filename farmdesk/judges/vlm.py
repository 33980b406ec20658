"""A vision-language model's opinion of a trajectory."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from farmdesk.judges.asking import ask
from farmdesk.judges.evidence import Evidence
from farmdesk.judges.outcomes import already_done, scored
from farmdesk.judges.replies import Opinion, findings, opinion_schema, read_opinion
from farmdesk.judges.storyboard import storyboard
from farmdesk.models.chat import Chat, text_part
from farmdesk.records import Cause, Exchange, Judgement, Outcome

_CHORE = "Only the end counts: the goal is reached if it holds then, even if it held from the start."


@dataclass(frozen=True, slots=True)
class Vlm:
    chat: Chat
    prompts: Mapping[str, str]
    frames: int
    max_pixels: int

    async def __call__(self, evidence: Evidence, log: list[Exchange]) -> Judgement:
        criteria, screens = evidence.criteria, len(evidence.screens)
        goal = [f"Goal: {evidence.instruction}", *([_CHORE] if evidence.phase != "task" else [])]
        opinion = await self.opinion(evidence, range(screens), goal, log, criteria.statements, criteria.rubrics)
        return replace(
            concluded(opinion, evidence),
            rubrics=findings(criteria.rubrics, opinion.rubrics, screens),
            parts=findings(criteria.statements, opinion.statements, screens),
        )

    async def opinion(
        self,
        evidence: Evidence,
        span: range,
        goal: Sequence[str],
        log: list[Exchange],
        statements: Sequence[str] = (),
        rubrics: Sequence[str] = (),
        *,
        remembers: bool = False,
    ) -> Opinion:
        question = "\n\n".join([*goal, numbered("Statements", statements), numbered("Rubrics", rubrics)])
        shown = await asyncio.to_thread(storyboard, evidence, span, self.frames, self.max_pixels)
        read = partial(read_opinion, statements=len(statements), rubrics=len(rubrics), remembers=remembers)
        schema = opinion_schema(len(statements), len(rubrics))
        return await ask(self.chat, self.prompts["verdict"], [text_part(question), *shown], schema, read, log)


def concluded(opinion: Opinion, evidence: Evidence) -> Judgement:
    passed, reason = opinion.verdict == "pass", opinion.reason.strip() or "The model gave no reason"
    # A question's answer is the change, even when it could be read off the first screen.
    turns_on_answer = opinion.is_question and (not passed or any(each.type == "answer" for each in evidence.actions))
    if opinion.held_at_start and evidence.may_have_held and not turns_on_answer:
        judgement = already_done(reason)
    elif opinion.wall == "blocked":
        why = f"A login wall or captcha blocked the task; get past it by hand on the phone. {reason}"
        judgement = Judgement(Outcome.UNSCORED, why, Cause.LOGIN_WALL)
    else:
        judgement = scored(passed, reason)
    return replace(judgement, confidence=opinion.confidence)


def numbered(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([f"{heading}:{'' if lines else ' none'}", *(f"{n}. {line}" for n, line in enumerate(lines, 1))])
