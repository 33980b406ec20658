"""One role with its model: asking it, and asking again when its reply cannot be read."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from pydantic import ValidationError

from farmdesk.agents.model_player import MOST_UNREADABLE, screenshot_view, text_to_read
from farmdesk.agents.team.definition import TITLES, Role
from farmdesk.agents.team.replies import Form
from farmdesk.errors import explain
from farmdesk.models.chat import Chat, Message, Reply, text_part
from farmdesk.models.dialects import find_dialect
from farmdesk.models.dialects.base import View
from farmdesk.models.dialects.scanning import last_objects
from farmdesk.models.dialects.values import Unreadable
from farmdesk.records import Exchange
from farmdesk.screen import Screen

F = TypeVar("F", bound=Form)
T = TypeVar("T")
Log = Callable[[Exchange], None]


class Garbled(Exception):
    """A role gave no readable reply, though it was told why and asked again."""


class Member:
    def __init__(self, role: Role, chat: Chat, system: str) -> None:
        self.role, self.chat = role, chat
        self.dialect = find_dialect(chat.endpoint.dialect)
        self._system = system

    def briefed(self, system: str) -> "Member":
        """The same model, for another question."""
        return Member(self.role, self.chat, system)

    async def view(self, screen: Screen) -> View:
        return await asyncio.to_thread(screenshot_view, self.dialect, self.chat.endpoint.max_pixels, screen)

    async def ask(self, form: type[F], facts: str, screens: Sequence[Screen], log: Log) -> F:
        return await self.ask_for(form, lambda read: read, facts, screens, log)

    async def ask_for(self, form: type[F], use: Callable[[F], T], facts: str, screens: Sequence[Screen], log: Log) -> T:
        """`use` may find a well-formed reply `Unreadable` too."""
        images = [(await self.view(screen)).image for screen in screens]

        def messages(complaint: str) -> list[Message]:
            content = [*images, text_part(f"{facts}\n\n{complaint}".strip())]
            return [{"role": "system", "content": self._system}, {"role": "user", "content": content}]

        def read(text: str, _: Reply) -> T:
            try:
                return use(form.model_validate(last_objects(text)[1][-1]))
            except ValidationError as error:
                raise Unreadable(explain(error)) from None

        return await self.insist(messages, read, log, form)

    async def insist(
        self,
        messages: Callable[[str], Sequence[Message]],
        read: Callable[[str, Reply], T],
        log: Log,
        form: type[Form] | None = None,
    ) -> T:
        """`messages` is given the complaint about the last reply. Raises `Garbled`, or `ModelFault`."""
        why = ""
        for _ in range(MOST_UNREADABLE):
            complaint = why and f"Your last reply could not be used: {why}. Reply again."
            reply = await self.chat.complete(messages(complaint), schema=form.model_json_schema() if form else None)
            log(replace(reply.exchange, role=self.role))
            try:
                return read(text_to_read(reply), reply)
            except (Unreadable, RecursionError) as error:
                why = str(error)
        raise Garbled(f"The {TITLES[self.role]}'s replies could not be read: {why}")
