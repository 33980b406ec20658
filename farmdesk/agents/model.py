"""`model:NAME`: a served model that drives a phone in its dialect."""

import asyncio
from collections import deque
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from PIL import Image

from farmdesk.actions import FIELDS, Action
from farmdesk.episodes.agent import Agent, Decision, Player
from farmdesk.errors import PhoneFault
from farmdesk.models.chat import Chat, Reply, image_part
from farmdesk.models.dialects import find_dialect
from farmdesk.models.dialects.base import Dialect, Reading, View
from farmdesk.models.dialects.conversation import Conversation
from farmdesk.models.dialects.values import Unreadable
from farmdesk.models.endpoint import Endpoint
from farmdesk.screen import Screen
from farmdesk.store.saved_models import SavedModels
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace, replacing

MOST_UNREADABLE = 3


def load_model_agent(argument: str, workspace: Workspace, keep_in: Path | None) -> Agent:
    models = SavedModels(open_workspace(workspace))
    kept = keep_in / f"model-{quote(argument, safe='')}.json" if keep_in else None
    if kept and kept.exists():
        return ModelAgent(models.chat(Endpoint.model_validate_json(kept.read_bytes())))
    endpoint = models.get(argument)
    agent = ModelAgent(models.chat(endpoint))
    if kept:
        # Written out, so that a run which is resumed after an upgrade asks as it did before.
        settled = {
            "prompt": agent.dialect.prompt,
            "max_pixels": agent.dialect.max_pixels,
            "history_images": agent.dialect.history_images,
        }
        unset = {name: value for name, value in settled.items() if getattr(endpoint, name) in (None, "")}
        with replacing(kept) as file:
            file.write(endpoint.model_copy(update=unset).model_dump_json(indent=2).encode())
    return agent


class ModelAgent:
    sees_pixels = True

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self.dialect = find_dialect(chat.endpoint.dialect)
        self.dialect.check_prompt(chat.endpoint.prompt)
        self.sees_elements = self.dialect.sees_elements
        self.hosts = frozenset({chat.endpoint.host})
        """Those that receive screenshots."""

    def unable(self, task: Task) -> str | None:
        return None

    def begin(self, instance: Instance) -> Player:
        return _ModelPlayer(self._chat, self.dialect, instance)


class _ModelPlayer:
    def __init__(self, chat: Chat, dialect: Dialect, instance: Instance) -> None:
        endpoint = chat.endpoint
        self._chat, self._dialect = chat, dialect
        self._conversation = Conversation(dialect, instance.instruction, endpoint.prompt, endpoint.history_images)
        self._steps_left = instance.task.step_budget
        self._planned: deque[Decision] = deque()
        self._planned_on = (0, 0)
        self._unheeded = ""
        """What the model was told at a step to which it gave no readable reply."""
        self._complaints: list[str] = []

    async def decide(self, screen: Screen) -> Decision:
        if screen.message or not self._planned or await self._has_turned(screen):
            self._planned = deque(await self._ask(screen))
        self._steps_left -= 1
        decision = self._planned.popleft()
        # To the model, an answer and the end that it implies are one step, so it is not cut off between them.
        following = self._planned[0].action if self._planned else None
        if not self._steps_left and decision.action.type == "answer" and following and following.ends_episode:
            return decision._replace(action=following, note=_lines(decision.note, f"Answer: {decision.action.text}"))
        return decision

    async def _has_turned(self, screen: Screen) -> bool:
        """Whether the next planned action aims at a screen that has since been rotated."""
        if "x" not in FIELDS[self._planned[0].action.type]:
            return False
        return (await asyncio.to_thread(self._view, screen)).size != self._planned_on

    async def _ask(self, screen: Screen) -> list[Decision]:
        result = screen.message and f"Result of your last action: {screen.message}"
        dropped = f"Not carried out: {', '.join(str(each.action) for each in self._planned)}" if self._planned else ""
        view = replace(await asyncio.to_thread(self._view, screen), notice=_lines(self._unheeded, result, dropped))
        complaints = (f"Your last reply was not carried out: {why}. Reply again." for why in self._complaints[-1:])
        hidden = "This app forbids screenshots, so its window looks black." if screen.protected else ""
        told = replace(view, notice=_lines(view.notice, *complaints, hidden))
        reply = await self._chat.complete(self._conversation.messages(told))
        try:
            reading = self._read(reply, view)
        except Unreadable as why:
            # It stays out of the history, where the model would take it as an example.
            self._unheeded = view.notice
            self._complaints.append(str(why))
            is_last = len(self._complaints) >= MOST_UNREADABLE
            return [Decision(Action("noop"), f"Unreadable reply: {why}", reply.exchange, unreadable=is_last)]
        self._unheeded, self._complaints, self._planned_on = "", [], view.size
        self._conversation.add(view, reading)
        first, *rest = (Decision(action, confirm=reading.confirm) for action in reading.actions)
        thinking = reply.reasoning.strip() if reply.text.strip() or reply.tool_calls else ""
        return [first._replace(note=_lines(thinking, reading.thought), exchange=reply.exchange), *rest]

    def _read(self, reply: Reply, view: View) -> Reading:
        if reply.cut_short:
            raise Unreadable("it ran out of tokens before its end; it must be shorter, or max_tokens higher")
        # Where `</think>` is missing, a server takes the whole reply for thinking.
        text = reply.text if reply.text.strip() or reply.tool_calls else reply.reasoning
        return self._dialect.read(text, view, reply.tool_calls)

    def _view(self, screen: Screen) -> View:
        if not screen.picture:
            raise PhoneFault("The phone gave no screenshot for the model to see; check that it can take one")
        image = screen.picture.image()
        size = self._dialect.size_for(image.size, self._chat.endpoint.max_pixels)
        typed = next((each.text for each in screen.elements if each.focused and each.role == "field"), "")
        part = image_part(image.resize(size, Image.Resampling.BICUBIC))
        return View(size, part, app=screen.package, field_length=len(typed))


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
