"""Putting one question to a model, until its reply can be read or its time is up."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from farmdesk.errors import ModelFault
from farmdesk.judges.replies import Unreadable
from farmdesk.models.chat import Chat, Message, Reply
from farmdesk.records import Exchange

Answer = TypeVar("Answer")

_LONGEST_ECHO = 2000


class Asker:
    """All questions of a judge to one model share it, in a vote too, so that they learn of an outage together."""

    def __init__(self, chat: Chat) -> None:
        self.chat = chat
        self._answered = 0
        self._waiting: dict[asyncio.Timeout, float] = {}
        """With when each would be due if its wait for a turn counted."""

    async def ask(
        self,
        system: str,
        content: Sequence[Mapping[str, Any]],
        schema: Mapping[str, Any],
        read: Callable[[str], Answer],
        log: list[Exchange],
    ) -> Answer:
        """Asks at most twice, within one timeout. Every reply goes into `log`. Raises `ModelFault`."""
        endpoint = self.chat.endpoint
        messages: list[Message] = [{"role": "system", "content": system}, {"role": "user", "content": content}]
        left_s: float | None = None
        while True:
            reply = await self._complete(messages, schema, left_s)
            log.append(reply.exchange)
            try:
                if reply.cut_short:
                    raise Unreadable("it was cut off for its length")
                return read(reply.text)
            except Unreadable as problem:
                if left_s is not None:
                    remedy = "raise its most tokens" if reply.cut_short else "judge again, or use another model"
                    raise ModelFault(
                        f"The reply of {endpoint.name} was unreadable twice ({problem}); {remedy}"
                    ) from None
                again = f"That reply cannot be used: {problem}. Reply again, briefly, with only the JSON object."
            left_s = endpoint.timeout_s - reply.exchange.seconds
            messages += [
                {"role": "assistant", "content": reply.text[:_LONGEST_ECHO].strip() or "(nothing)"},
                {"role": "user", "content": again},
            ]

    async def _complete(self, messages: Sequence[Message], schema: Mapping[str, Any], within_s: float | None) -> Reply:
        endpoint, answered = self.chat.endpoint, self._answered
        try:
            async with asyncio.timeout(within_s) as limit:
                self._waiting[limit] = asyncio.get_running_loop().time() + (within_s or endpoint.timeout_s)
                try:
                    reply = await self.chat.complete(messages, schema=schema)
                finally:
                    del self._waiting[limit]
        except TimeoutError:
            raise ModelFault(
                f"Model {endpoint.name} gave no usable answer within {endpoint.timeout_s:g} s; "
                f"check {endpoint.url}, or raise its timeout"
            ) from None
        except ModelFault:
            # Else those in the queue of a silent server would each take a whole timeout, one after another.
            for other, due in self._waiting.items() if answered == self._answered else ():
                if not other.expired():
                    other.reschedule(due)
            raise
        self._answered += 1
        return reply
