"""Putting one question to a model: twice if its first reply cannot be read, within the one timeout."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from farmdesk.errors import ModelFault
from farmdesk.judges.replies import Unreadable
from farmdesk.models.chat import Chat, Message
from farmdesk.records import Exchange

Answer = TypeVar("Answer")

_LONGEST_ECHO = 2000


async def ask(
    chat: Chat,
    system: str,
    content: Sequence[Mapping[str, Any]],
    schema: Mapping[str, Any],
    read: Callable[[str], Answer],
    log: list[Exchange],
) -> Answer:
    """Every reply goes into `log`. Raises `ModelFault`."""
    endpoint = chat.endpoint
    messages: list[Message] = [{"role": "system", "content": system}, {"role": "user", "content": content}]
    left_s: float | None = None
    while True:
        try:
            async with asyncio.timeout(left_s):
                reply = await chat.complete(messages, schema=schema)
        except TimeoutError:
            late = f"gave no readable reply in {endpoint.timeout_s:g} s; check {endpoint.url}, or raise its timeout"
            raise ModelFault(f"Model {endpoint.name} {late}") from None
        log.append(reply.exchange)
        try:
            if reply.cut_short:
                raise Unreadable("it was cut off for its length")
            return read(reply.text)
        except Unreadable as problem:
            if left_s is not None:
                remedy = "raise its max_tokens" if reply.cut_short else "judge again, or use another model"
                raise ModelFault(f"Model {endpoint.name} was unreadable twice ({problem}); {remedy}") from None
            again = f"That reply cannot be used: {problem}. Reply again, briefly, with only the JSON object."
        left_s = endpoint.timeout_s - reply.exchange.seconds
        messages += [
            {"role": "assistant", "content": reply.text[:_LONGEST_ECHO].strip() or "(nothing)"},
            {"role": "user", "content": again},
        ]
