"""SPA-Bench's first stage: one screen must hold all of the task's key components."""

from dataclasses import dataclass

from farmdesk.errors import FarmDeskError
from farmdesk.judges.evidence import Evidence
from farmdesk.judges.ocr import read_text
from farmdesk.judges.outcomes import already_done, beyond_it, scored
from farmdesk.records import CheckResult, Exchange, Finding, Judgement
from farmdesk.screen import Element, Screen
from farmdesk.tasks.checks import key_text_check


@dataclass(frozen=True, slots=True)
class KeyText:
    always_ocr: bool

    async def __call__(self, evidence: Evidence, _: list[Exchange]) -> Judgement:
        if not evidence.criteria.key_components:
            return beyond_it("The task has no key components to look for; give it some, or use a model judge")
        if evidence.may_have_held and _check(evidence, await self.legible(evidence, 0)).passed:
            answers = [action.text for action in evidence.actions if action.type == "answer"]
            # For a question the answer is the change, if it tells what the screen shows.
            if not answers or not _check(evidence, _showing(answers[-1])).passed:
                return already_done("The first screen holds all of the key text.")
        found = await self.search(evidence)
        return scored(bool(found.met), found.reason, (found,))

    async def search(self, evidence: Evidence) -> Finding:
        """From the last screen back. In setup and teardown, only the last counts."""
        indexes = range(len(evidence.screens))[::-1]
        seen, faults = [], []
        for index in indexes if evidence.phase == "task" else indexes[:1]:
            try:
                seen.append(await self.legible(evidence, index))
            except FarmDeskError as fault:
                faults.append(fault)
                continue
            if _check(evidence, seen[-1]).passed:
                return Finding("Key text", True, f"Screen {index + 1} holds all of the key text", index + 1)
        if faults:
            raise faults[0]
        return Finding("Key text", False, f"No screen holds all of the key text: {_check(evidence, *seen).found}")

    async def legible(self, evidence: Evidence, index: int) -> Screen:
        """The screen itself if its elements tell its text, else one that holds what OCR reads on it."""
        screen = evidence.screens[index]
        if not self.always_ocr and any(element.text or element.detail for element in screen.elements):
            return screen
        if screen.picture is None:
            raise FarmDeskError(f"Screen {index + 1} has no screenshot to read; play the episode again with this judge")
        return _showing(await read_text(screen.picture))


def _check(evidence: Evidence, *screens: Screen) -> CheckResult:
    return key_text_check(list(evidence.criteria.key_components), screens)


def _showing(text: str) -> Screen:
    return Screen((Element(text, "text", (0, 0, 0, 0)),))
