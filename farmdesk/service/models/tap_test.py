"""Whether a model's taps land where it means them to, and if not, in which convention they would."""

import asyncio
import copy
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from farmdesk.actions import SCALE, Action
from farmdesk.agents.model import ModelAgent
from farmdesk.errors import BadInput
from farmdesk.models.chat import Chat
from farmdesk.models.dialects import dialect_names, find_dialect
from farmdesk.models.dialects.base import Dialect, View
from farmdesk.models.dialects.resizing import Size
from farmdesk.models.dialects.values import Unreadable
from farmdesk.screen import Png, Screen
from farmdesk.service.models.api import TapTest
from farmdesk.sim import Simulator
from farmdesk.tasks.instances import Template
from farmdesk.tasks.model import Task

# Far from the corner at which all conventions agree, and off the diagonal.
TARGET = "Timer"
INSTRUCTION = f"Tap the {TARGET} tab"
SCREEN = (1080, 2400)
USUAL_SERVER_PIXELS = 1_003_520

Box = tuple[int, int, int, int]


async def tap_test(chat: Chat) -> TapTest:
    screen, picture = await asyncio.to_thread(_scene)
    target = next(element.bounds for element in screen.elements if element.text == TARGET)
    agent = ModelAgent(chat)
    decision = await agent.begin(Template(Task(id="tap-test", instruction=INSTRUCTION)).draw(0, "all")).decide(screen)
    assert decision.exchange
    test = TapTest(
        instruction=INSTRUCTION,
        picture=picture,
        target=target,
        action=None if decision.action.type == "noop" else decision.action,
        hit=_hits(decision.action, target),
        thought=decision.note,
        exchange=decision.exchange,
    )
    sent = agent.dialect.size_for(SCREEN, chat.endpoint.max_pixels)
    return test if test.hit else await asyncio.to_thread(_explained, test, chat.endpoint.dialect, sent)


def _scene() -> tuple[Screen, bytes]:
    phone, picture = Simulator(size=SCREEN), io.BytesIO()
    phone.step(Action("open_app", app="clock"))
    phone.screenshot().save(picture, "png", compress_level=1)
    return replace(phone.screen(), picture=Png(picture.getvalue())), picture.getvalue()


def _explained(test: TapTest, name: str, sent: Size) -> TapTest:
    reply, dialect, better = test.exchange.reply.rpartition("</think>")[2], find_dialect(name), {}
    for other in dialect_names():
        with suppress(BadInput):
            if other != name and _hits(_read(find_dialect(other), reply, sent), test.target):
                better[other] = find_dialect(other).convention
    if better:
        convention = next(iter(better.values()))
        advice = f"Read as {' or '.join(better)} ({convention}), this reply hits. Change the dialect."
        return test.model_copy(update={"would_hit": convention, "better_dialects": tuple(better), "advice": advice})
    # In pixels, a dialect takes the view's size for the numbers of the screen's edges.
    any_scale = copy.copy(dialect)
    any_scale.in_pixels = True
    for convention, edges, is_swapped, remedy in _conventions(dialect, sent):
        action = _read(any_scale, reply, edges)
        if _hits(replace(action, x=action.y, y=action.x) if is_swapped else action, test.target):
            advice = f"Read as {convention}, the point hits; {name} takes it as {dialect.convention}. {remedy}."
            return test.model_copy(update={"would_hit": convention, "advice": advice})
    if test.action is None:
        advice = "No dialect reads this reply as a hit. Check that the model sees images, and knows this dialect."
    elif test.action.type == "tap":
        advice = "No other convention makes this a hit. The model may aim badly, or need more pixels."
    else:
        advice = "The model did not tap, so this says nothing of its convention."
    return test.model_copy(update={"advice": advice})


def _conventions(dialect: Dialect, sent: Size) -> Iterator[tuple[str, Size, bool, str]]:
    """Each one's name, its numbers for the screen's edges, whether it gives y first, and what to do about it."""
    tell = "Choose a dialect that has its convention, or spell out this one in the prompt"
    yield "0 to 1000 on each axis", (SCALE, SCALE), False, tell
    yield "pixels of the resized screenshot", sent, False, tell
    yield "pixels of the phone's screen", SCREEN, False, tell
    if dialect.in_pixels:
        shrunk = dialect.size_for(sent, USUAL_SERVER_PIXELS)
        shrink_first = f"Set the most pixels to {USUAL_SERVER_PIXELS}, so that the server has nothing to shrink"
        yield f"pixels of a screenshot that the server shrank to {shrunk[0]}x{shrunk[1]}", shrunk, False, shrink_first
    yield "fractions of 1", (1, 1), False, tell
    yield "percentages", (100, 100), False, tell
    yield "0 to 1000 with y before x", (SCALE, SCALE), True, tell


def _read(dialect: Dialect, reply: str, size: Size) -> Action:
    try:
        return dialect.read(reply, View(size)).actions[0]
    except Unreadable:
        return Action("noop")


def _hits(action: Action, target: Box) -> bool:
    left, top, right, bottom = target
    return action.type == "tap" and left <= action.x <= right and top <= action.y <= bottom
