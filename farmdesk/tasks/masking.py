"""Keeping the values of secret parameters out of all that is stored or shown."""

import json
import re
import shlex
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from PIL import Image, ImageDraw

from farmdesk.actions import SCALE, Action
from farmdesk.records import CheckResult, Deliberation, Exchange, Step, Verdict
from farmdesk.screen import Element, Picture, Screen

MASK = "\N{BULLET}" * 6


class Mask:
    def __init__(self, secrets: Iterable[str] = (), brief: Iterable[str] = ()) -> None:
        """`brief` secrets are too short to be sought within a text, so they are masked only as the whole of a field."""
        self.secrets, self.brief = tuple(secrets), tuple(brief)
        written = ((secret, shlex.quote(secret), repr(secret)[1:-1], *_escaped(secret)) for secret in self.secrets)
        forms = sorted({form for each in written for form in each}, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, forms)), re.IGNORECASE) if forms else None

    def __bool__(self) -> bool:
        return bool(self.secrets or self.brief)

    def text(self, text: str) -> str:
        return self._pattern.sub(MASK, text) if self._pattern else text

    def typed(self, text: str) -> str:
        """A secret may be typed in pieces."""
        piece = text.strip("\b\n")
        is_secret = piece in self.brief or any(piece in secret for secret in self.secrets)
        return MASK if piece and is_secret else self.text(text)

    def action(self, action: Action) -> Action:
        return replace(action, text=self.typed(action.text), app=self.text(action.app)) if self else action

    def check(self, result: CheckResult) -> CheckResult:
        return replace(result, name=self.text(result.name), found=self.text(result.found))

    def step(self, step: Step) -> Step:
        exchange = step.exchange and self.exchange(step.exchange)
        deliberation = step.deliberation and reworded(step.deliberation, self.text)
        return Step(self.screen(step.screen), self.action(step.action), self.text(step.note), exchange, deliberation)

    def exchange(self, exchange: Exchange) -> Exchange:
        return replace(exchange, reply=self.text(exchange.reply))

    def verdict(self, verdict: Verdict) -> Verdict:
        attempts = tuple(replace(attempt, what=self.text(attempt.what)) for attempt in verdict.attempts)
        checks = tuple(map(self.check, verdict.checks))
        return replace(verdict, reason=self.text(verdict.reason), checks=checks, attempts=attempts)

    def screen(self, screen: Screen) -> Screen:
        """The picture is painted over wherever an element shows a secret."""
        if not self:
            return screen
        elements = tuple(map(self._element, screen.elements))
        boxes = tuple(masked.bounds for masked, seen in zip(elements, screen.elements, strict=True) if masked != seen)
        picture = _Covered(screen.picture, boxes) if screen.picture and boxes else screen.picture
        return replace(screen, elements=elements, picture=picture, message=self.text(screen.message))

    def _element(self, element: Element) -> Element:
        hide = self.typed if element.role == "field" else self.text
        return element._replace(text=hide(element.text), detail=self.text(element.detail))


def reworded(deliberation: Deliberation, change: Callable[[str], str]) -> Deliberation:
    """With every text that a model wrote changed."""
    seen, use = deliberation.reflection, deliberation.shortcut_use
    return replace(
        deliberation,
        plan=change(deliberation.plan),
        subgoal=change(deliberation.subgoal),
        notes=change(deliberation.notes),
        expected=change(deliberation.expected),
        shortcut=change(deliberation.shortcut),
        shortcut_use=use and replace(use, detail=change(use.detail)),
        reflection=seen and replace(seen, error=change(seen.error), progress=change(seen.progress)),
        calls=tuple(replace(call, reply=change(call.reply)) for call in deliberation.calls),
    )


def _escaped(secret: str) -> list[str]:
    """As a model may write it. Twice over as well, since a tool call is JSON within JSON."""
    once = [json.dumps(secret, ensure_ascii=escaped)[1:-1] for escaped in (False, True)]
    once += [each.replace("'", "\\'") for each in (secret, secret.replace("\\", "\\\\"), *once)]
    return [*once, *(json.dumps(each, ensure_ascii=False)[1:-1] for each in once)]


@dataclass(frozen=True, slots=True)
class _Covered:
    picture: Picture
    boxes: tuple[tuple[int, int, int, int], ...]

    def image(self, width: int | None = None) -> Image.Image:
        image = self.picture.image(width).copy()
        for box in self.boxes:
            corners = [edge * side / SCALE for edge, side in zip(box, image.size * 2, strict=True)]
            ImageDraw.Draw(image).rectangle(corners, "#5f6368")
        return image
