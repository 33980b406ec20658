"""The Perceptor: a screen's elements, or else what OCR and a model find in its picture."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from farmdesk.agents.team.member import Garbled, Log, Member
from farmdesk.agents.team.prompts import sections
from farmdesk.agents.team.replies import Sightings
from farmdesk.judges.ocr import NoOcr, find_text
from farmdesk.screen import Element, Screen

MOST_ELEMENTS = 120
_LONGEST_LABEL = 200


class Percept(NamedTuple):
    screen: Screen
    elements: Sequence[Element]

    def __str__(self) -> str:
        screen = self.screen
        lines = [
            screen.package and f"App in front: {screen.package}",
            "This app forbids screenshots, so its window looks black." * screen.protected,
            *(f"{number}. {_described(each)}" for number, each in enumerate(self.elements, 1)),
            "Nothing could be listed; go by the screenshot." * (not self.elements),
        ]
        return "\n".join(filter(None, lines))


async def perceive(screen: Screen, perceptor: Member | None, log: Log) -> Percept:
    if found := [each for each in screen.elements if _label(each) or each.clickable or each.role == "field"]:
        return Percept(screen, found[:MOST_ELEMENTS])
    if not screen.picture or screen.protected:
        return Percept(screen, ())
    # Without either, the other roles still have the screenshot.
    with suppress(NoOcr):
        found += await find_text(screen.picture)
    if perceptor:
        with suppress(Garbled):
            facts = sections(text_already_found=str(Percept(screen, found[:MOST_ELEMENTS])))
            for item in (await perceptor.ask(Sightings, facts, [screen], log)).items:
                x, y = round(item.x), round(item.y)
                found.append(Element(item.label, "image", (x, y, x, y)))
    return Percept(screen, found[:MOST_ELEMENTS])


def _label(element: Element) -> str:
    """On one line, so that a screen's text cannot pass for a part of the prompt."""
    text = "" if element.password else element.text
    return " ".join(" / ".join(filter(None, (text, element.detail))).split())[:_LONGEST_LABEL]


def _described(element: Element) -> str:
    states = {"on": element.checked, "off": element.checked is False, "focused": element.focused}
    state = "".join(f", {word}" for word, holds in states.items() if holds) + ", password" * element.password
    return f'{element.role} "{_label(element) or element.id}" at {element.centre}{state}'
