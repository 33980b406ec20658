"""Asking a model: in turn, within its timeout and its cap, and again when that may help."""

import asyncio
import base64
import io
import random
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic
from typing import Any, Literal, Protocol

from PIL import Image

from farmdesk.errors import ModelFault
from farmdesk.models.completion import Completion, Tokens, estimate_tokens, read_completion
from farmdesk.models.endpoint import Endpoint
from farmdesk.models.key import Key
from farmdesk.models.link import Failure, Link, load_client, open_link
from farmdesk.models.turns import Turns
from farmdesk.records import Exchange
from farmdesk.uncut import uncut
from farmdesk.workspace import Workspace

FIRST_BACKOFF_S = 1.0
LONGEST_BACKOFF_S = 16
BUSY = (429, 503, 529)
BROKEN_OFF = ("content_filter", "error", "abort")
REFUSED_FIELDS = {
    "response_format": r"response.format|json.schema|structured output|grammar",
    "max_tokens": r"max_completion_tokens",
    "temperature": r"temperature",
}
"""The fields that some servers do not take, and how their refusals say so."""

Message = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    tool_calls: tuple[tuple[str, str], ...]
    """The name and the JSON arguments of each call that the server took out of the text."""
    reasoning: str
    """What the server took out of the text as thinking."""
    cut_short: bool
    exchange: Exchange


Complete = Callable[[Sequence[Message]], Awaitable[Reply]]
"""Asks a model, whether it is served or in this process. Raises `ModelFault`."""


class Ledger(Protocol):
    """What a model has spent. It is called on threads."""

    def check_cap(self) -> None:
        """Raises `CapReached`."""

    def count(self, tokens: Tokens) -> float:
        """Returns their cost."""


class _OwnLedger:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._costs: list[float] = []

    def check_cap(self) -> None:
        self._endpoint.check_cap(sum(self._costs))

    def count(self, tokens: Tokens) -> float:
        self._costs.append(cost := self._endpoint.cost(tokens.sent, tokens.received))
        return cost


def image_part(image: Image.Image, kind: Literal["png", "jpeg"] = "png") -> dict[str, Any]:
    """Slow enough to belong on a thread."""
    encoded = io.BytesIO()
    image.save(encoded, kind, compress_level=1, quality=90)
    url = f"data:image/{kind};base64,{base64.b64encode(encoded.getvalue()).decode()}"
    return {"type": "image_url", "image_url": {"url": url}}


def text_part(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}


class Chat:
    """Holds nothing that needs closing, and any event loop may use it. Without a ledger, it counts by itself."""

    def __init__(self, endpoint: Endpoint, leases: Path | None = None, ledger: Ledger | None = None) -> None:
        self.endpoint = endpoint
        self._key = Key.of(endpoint, f"Model {endpoint.name}")
        self._turns = Turns(leases or Workspace.locate().leases, endpoint)
        self._ledger = ledger or _OwnLedger(endpoint)
        self._refused: set[str] = set()
        self._random = random.Random()

    async def complete(
        self, messages: Sequence[Message], *, schema: Mapping[str, Any] | None = None, temperature: float | None = None
    ) -> Reply:
        """Raises `ModelFault` within its timeout, not counting the wait behind callers that are answered.

        With a JSON `schema`, the server is asked to keep to it. Not every server does.
        """
        endpoint = self.endpoint
        request: dict[str, Any] = {
            "model": endpoint.model,
            "messages": list(messages),
            "max_tokens": endpoint.max_tokens,
            "temperature": endpoint.temperature if temperature is None else temperature,
        }
        if schema:
            request["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        await asyncio.to_thread(load_client)
        failures: list[Failure] = []
        # The turn lasts until the reply is counted, so that the next caller sees what it cost.
        async with AsyncExitStack() as turn:
            try:
                async with self._turns.unless_silent(endpoint.timeout_s):
                    await turn.enter_async_context(self._turns.take())
                    await asyncio.to_thread(self._ledger.check_cap)
                    began = monotonic()
                    async with asyncio.timeout(endpoint.timeout_s), open_link(endpoint, self._key) as link:
                        completion = await self._insist(link, request, began + endpoint.timeout_s, failures)
            except TimeoutError:
                remedy = f"before that it {failures[-1]}" if failures else f"check {endpoint.url}, or raise its timeout"
                raise self._fault(f"gave no answer in {endpoint.timeout_s:g} s; {remedy}") from None
            exchange = await uncut(asyncio.to_thread(self._count, messages, completion, monotonic() - began))
        if completion.finish_reason in BROKEN_OFF:
            raise self._fault(f"had its reply broken off ({completion.finish_reason}); see the server's log or policy")
        cut_short = completion.finish_reason == "length"
        return Reply(completion.text, completion.tool_calls, completion.reasoning, cut_short, exchange)

    async def _insist(
        self, link: Link, request: dict[str, Any], deadline: float, failures: list[Failure]
    ) -> Completion:
        refused, pause_s = set(self._refused), 0.0
        while True:
            await self._wait(pause_s, deadline, failures)
            sent = _without(request, refused)
            answer = await link.send("/chat/completions", sent)
            if isinstance(answer, str) and (completion := read_completion(answer, self._key)):
                self._turns.note_answer()
                self._refused |= refused
                return completion
            failure = link.unexpected("a chat completion", answer) if isinstance(answer, str) else answer
            if field := _refused_field(failure, sent):
                refused.add(field)
                pause_s = 0
                continue
            if not failure.may_mend:
                self._turns.note_answer()
                raise self._fault(str(failure))
            backoff_s = min(FIRST_BACKOFF_S * 2 ** len(failures), LONGEST_BACKOFF_S) * self._random.uniform(0.5, 1)
            pause_s = failure.retry_after_s or backoff_s
            failures.append(failure)
            is_last = len(failures) > self.endpoint.retries
            if failure.retry_after_s or (failure.status in BUSY and not is_last):
                self._turns.hold_back(pause_s)
            if is_last:
                raise self._fault(str(failure))

    async def _wait(self, pause_s: float, deadline: float, failures: list[Failure]) -> None:
        """Also for as long as the server has told any caller to stay away."""
        while pause_s := max(pause_s, self._turns.held_s()):
            if monotonic() + pause_s >= deadline:
                busy = Failure("is turning requests away", "try later, or lower its concurrency")
                failure = failures[-1] if failures else busy
                late = f"{failure.cause}, and the wait of {pause_s:.1f} s before another try is beyond its timeout"
                raise self._fault(str(replace(failure, cause=late)))
            await asyncio.sleep(pause_s)
            pause_s = 0

    def _count(self, messages: Sequence[Message], completion: Completion, seconds: float) -> Exchange:
        tokens = completion.tokens or estimate_tokens(messages, completion.raw)
        return Exchange(completion.raw, seconds, tokens.sent, tokens.received, self._ledger.count(tokens))

    def _fault(self, what: str) -> ModelFault:
        return ModelFault(f"Model {self.endpoint.name} {what}")


def _without(request: dict[str, Any], refused: set[str]) -> dict[str, Any]:
    kept = {field: value for field, value in request.items() if field not in refused}
    return kept | ({"max_completion_tokens": request["max_tokens"]} if "max_tokens" in refused else {})


def _refused_field(failure: Failure, sent: dict[str, Any]) -> str | None:
    if failure.status not in (400, 422, 500, 501):
        return None
    named = (field for field, words in REFUSED_FIELDS.items() if re.search(words, failure.said, re.IGNORECASE))
    return next((field for field in named if field in sent), None)
