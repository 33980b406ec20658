"""A cross-app task, split by app and judged leg by leg, with remembered values passed on."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from farmdesk.judges.asking import ask
from farmdesk.judges.evidence import Evidence
from farmdesk.judges.outcomes import already_done, scored
from farmdesk.judges.replies import read_split, split_schema
from farmdesk.judges.storyboard import fenced, storyboard
from farmdesk.judges.vlm import Vlm, concluded, numbered
from farmdesk.models.chat import text_part
from farmdesk.phones.adb.apps import match_app
from farmdesk.records import Cause, Exchange, Finding, Judgement, Leg, Outcome

SPLIT_FRAMES = 3
"""To tell apps apart, a model gets this many times the screenshots, each that much smaller."""


async def judge_legs(vlm: Vlm, evidence: Evidence, log: list[Exchange]) -> Judgement:
    """Statements and rubrics are about the whole task, so they take one more question."""
    judgement, criteria = await _leg_by_leg(vlm, evidence, log), evidence.criteria
    if judgement.outcome is Outcome.UNSCORED or not (criteria.statements or criteria.rubrics):
        return judgement
    whole = await vlm(evidence, log)
    overrules = criteria.statements and judgement.outcome is Outcome.PASSED and whole.outcome is not Outcome.PASSED
    return replace(whole if overrules else judgement, rubrics=whole.rubrics, parts=judgement.parts + whole.parts)


def split_by_package(apps: Sequence[str], packages: Sequence[str]) -> list[range] | None:
    """The screens of each app in turn, until one was not used in its turn. None if the packages cannot tell.

    A span runs from the earliest to the latest screen that the order allows, so it survives going back and forth.
    """
    known = dict.fromkeys(packages, "")
    wanted = [match_app(app, known) or "" for app in apps] if all(packages) else [""]
    if not all(wanted):
        return None
    firsts = _in_turn(wanted, enumerate(packages))
    lasts = _in_turn(wanted[: len(firsts)][::-1], reversed(list(enumerate(packages))))[::-1]
    # The screen before shows the phone as the leg found it.
    return [range(max(0, first - 1), last + 1) for first, last in zip(firsts, lasts, strict=True)]


def _in_turn(wanted: Sequence[str], screens: Iterable[tuple[int, str]]) -> list[int]:
    found: list[int] = []
    for index, package in screens:
        if len(found) < len(wanted) and package == wanted[len(found)]:
            found.append(index)
    return found


async def _split_by_model(vlm: Vlm, evidence: Evidence, log: list[Exchange]) -> list[range]:
    legs, screens = evidence.criteria.legs, len(evidence.screens)
    frames, pixels = vlm.frames * SPLIT_FRAMES, vlm.max_pixels // SPLIT_FRAMES
    content = [
        text_part(numbered("Parts", [f"In {leg.app}: {leg.instruction}" for leg in legs])),
        *await asyncio.to_thread(storyboard, evidence, range(screens), frames, pixels),
    ]
    read = partial(read_split, parts=len(legs), screens=screens)
    spans: list[range] = []
    for span in await ask(vlm.chat, vlm.prompts["split"], content, split_schema(len(legs)), read, log):
        if span is None or (spans and span.start < spans[-1][-1]):
            break
        spans.append(span)
    # The model may not have seen every screen, so a leg also gets those between it and its neighbours.
    starts, stops = [0, *(span[-1] for span in spans)], [*(span.start for span in spans[1:]), screens]
    return [range(starts[n], max(span.stop, stops[n])) for n, span in enumerate(spans)]


async def _leg_by_leg(vlm: Vlm, evidence: Evidence, log: list[Exchange]) -> Judgement:
    legs = evidence.criteria.legs
    spans = split_by_package([leg.app for leg in legs], [screen.package for screen in evidence.screens])
    spans = spans or await _split_by_model(vlm, evidence, log)
    parts = [Finding(f"{leg.app}: {leg.instruction}", None, "Not reached") for leg in legs]
    memory: dict[str, str] = {}
    judgements = []
    for index, (leg, span) in enumerate(zip(legs, spans, strict=False)):
        opinion = await vlm.opinion(evidence, span, _goal(evidence, leg, memory), log, remembers=bool(leg.remembers))
        judgements.append(judgement := concluded(opinion, evidence))
        if judgement.cause is Cause.LOGIN_WALL:
            parts[index] = replace(parts[index], reason=opinion.reason)
            return replace(judgement, parts=tuple(parts))
        if opinion.verdict == "fail":
            return replace(_failed(parts, index, opinion.reason), confidence=opinion.confidence)
        reason = opinion.reason
        if leg.remembers:
            memory[leg.remembers] = opinion.remembered or ""
            reason += f" (remembered {leg.remembers}: {opinion.remembered})"
        parts[index] = Finding(parts[index].name, True, reason, span.stop)
    # Only now, as a wall in an earlier leg excuses never coming to this one.
    if len(spans) < len(legs):
        return _failed(parts, len(spans), f"{legs[len(spans)].app} was not used in its turn")
    if all(judgement.cause is Cause.ALREADY_DONE for judgement in judgements):
        return replace(already_done("That goes for every leg."), parts=tuple(parts))
    confidence = min((each.confidence for each in judgements if each.confidence is not None), default=None)
    return replace(scored(True, "Every leg was done in its turn", tuple(parts)), confidence=confidence)


def _failed(parts: list[Finding], index: int, reason: str) -> Judgement:
    parts[index] = Finding(parts[index].name, False, reason)
    return scored(False, f"Leg {index + 1} of {len(parts)} failed: {reason}", tuple(parts))


def _goal(evidence: Evidence, leg: Leg, memory: Mapping[str, str]) -> list[str]:
    known = memory if leg.uses_memory else {}
    return [
        f"Goal, in {leg.app}: {leg.instruction}",
        f"Judge only that. It is one part of a longer task, and needs no answer of its own: {evidence.instruction}",
        *(f"An earlier part found {{{name}}} to be {fenced(value)}" for name, value in known.items()),
        *([f"Remember for later parts: {leg.remembers}"] if leg.remembers else []),
    ]
