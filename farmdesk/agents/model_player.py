"""A model's part in one episode, in its dialect, whether it is served or being trained."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from PIL import Image

from farmdesk.actions import FIELDS, Action
from farmdesk.agents.history import Summariser, split_notes
from farmdesk.episodes.agent import Decision
from farmdesk.errors import PhoneFault
from farmdesk.models.chat import Complete, Reply, image_part
from farmdesk.models.dialects.base import Dialect, Reading, View
from farmdesk.models.dialects.conversation import Conversation
from farmdesk.models.dialects.values import Unreadable
from farmdesk.records import Deliberation
from farmdesk.screen import Screen

MOST_UNREADABLE = 3


class ModelPlayer:
    def __init__(
        self,
        dialect: Dialect,
        conversation: Conversation,
        step_budget: int,
        look: Callable[[Screen], View],
        complete: Complete,
        summarise: Complete | None = None,
    ) -> None:
        """`look` is called on a thread. `summarise` is for a conversation whose history is a summary."""
        self.minutes: list[Deliberation] = []
        """The summary or the notes behind each decision. Empty for a plain window."""
        is_summarised = conversation.history == "summary"
        self._summariser = Summariser(conversation, summarise or complete) if is_summarised else None
        self._dialect, self._conversation = dialect, conversation
        self._look, self._complete = look, complete
        self._steps_left = step_budget
        self._planned: deque[Decision] = deque()
        self._planned_on = (0, 0)
        self._unheeded = ""
        """What the model was told at a step to which it gave no readable reply."""
        self._complaints: list[str] = []

    async def decide(self, screen: Screen) -> Decision:
        if self._conversation.history != "window":
            self.minutes.append(Deliberation(notes=self._conversation.recollection))
        if screen.message or not self._planned or await self._has_turned(screen):
            self._planned = deque(await self._ask(screen))
        self._steps_left -= 1
        decision = self._planned.popleft()
        following = self._planned[0].action if self._planned else None
        if not self._steps_left and decision.action.type == "answer" and following and following.ends_episode:
            return decision._replace(half_step=True)
        return decision

    async def _has_turned(self, screen: Screen) -> bool:
        """Whether the next planned action aims at a screen that has since been rotated."""
        if "x" not in FIELDS[self._planned[0].action.type]:
            return False
        return (await asyncio.to_thread(self._look, screen)).size != self._planned_on

    async def _ask(self, screen: Screen) -> list[Decision]:
        if self._summariser and (calls := await self._summariser.catch_up()):
            self.minutes[-1] = Deliberation(notes=self._conversation.recollection, calls=calls)
        dropped = f"Not carried out: {', '.join(str(each.action) for each in self._planned)}" if self._planned else ""
        notice = _lines(self._unheeded, result_notice(screen), dropped)
        view = replace(await asyncio.to_thread(self._look, screen), notice=notice)
        complaints = (f"Your last reply was not carried out: {why}. Reply again." for why in self._complaints[-1:])
        reply = await self._complete(self._conversation.messages(told(view, screen, *complaints)))
        try:
            reading, notes = self._read(reply, view)
        except Unreadable as why:
            # It stays out of the history, where the model would take it as an example.
            self._unheeded = view.notice
            self._complaints.append(str(why))
            is_last = len(self._complaints) >= MOST_UNREADABLE
            return [Decision(Action("noop"), f"Unreadable reply: {why}", reply.exchange, unreadable=is_last)]
        self._unheeded, self._complaints, self._planned_on = "", [], view.size
        self._conversation.add(view, reading)
        if notes:
            self._conversation.fold(notes)
        if self._summariser:
            self._summariser.add(view, reading)
        first, *rest = (Decision(action, confirm=reading.confirm) for action in reading.actions)
        thinking = reply.reasoning.strip() if reply.text.strip() or reply.tool_calls else ""
        return [first._replace(note=_lines(thinking, reading.thought), exchange=reply.exchange), *rest]

    def _read(self, reply: Reply, view: View) -> tuple[Reading, str]:
        """With the notes that it holds."""
        text = text_to_read(reply)
        text, notes = split_notes(text) if self._conversation.history == "notes" else (text, "")
        return self._dialect.read(text, view, reply.tool_calls), notes


def text_to_read(reply: Reply) -> str:
    if reply.cut_short:
        raise Unreadable("it ran out of tokens before its end; it must be shorter, or max_tokens higher")
    # Where `</think>` is missing, a server takes the whole reply for thinking.
    return reply.text if reply.text.strip() or reply.tool_calls else reply.reasoning


def screenshot_view(dialect: Dialect, max_pixels: int | None, screen: Screen) -> View:
    if not screen.picture:
        raise PhoneFault("The phone gave no screenshot for the model to see; check that it can take one")
    image = screen.picture.image()
    size = dialect.size_for(image.size, max_pixels)
    part = image_part(image.resize(size, Image.Resampling.BICUBIC))
    return View(size, part, app=screen.package, field_length=field_length(screen))


def field_length(screen: Screen) -> int:
    return next((len(each.text) for each in screen.elements if each.focused and each.role == "field"), 0)


def result_notice(screen: Screen) -> str:
    return screen.message and f"Result of your last action: {screen.message}"


def told(view: View, screen: Screen, *complaints: str) -> View:
    """With what the model is told at this step only, and later steps do not repeat."""
    hidden = "This app forbids screenshots, so its window looks black." if screen.protected else ""
    return replace(view, notice=_lines(view.notice, *complaints, hidden))


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
