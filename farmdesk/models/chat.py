"""One request to a model."""

import asyncio
import base64
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Any, Literal

from PIL import Image

from farmdesk.errors import ModelFault
from farmdesk.models.endpoint import Endpoint
from farmdesk.records import Exchange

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


def image_part(image: Image.Image, kind: Literal["png", "jpeg"] = "png") -> dict[str, Any]:
    """Slow enough to belong on a thread."""
    encoded = io.BytesIO()
    image.save(encoded, kind, compress_level=1, quality=90)
    url = f"data:image/{kind};base64,{base64.b64encode(encoded.getvalue()).decode()}"
    return {"type": "image_url", "image_url": {"url": url}}


def text_part(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}


class Chat:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint

    async def complete(
        self, messages: Sequence[Message], *, schema: Mapping[str, Any] | None = None, temperature: float | None = None
    ) -> Reply:
        """Raises `ModelFault` within the endpoint's timeout, not counting the wait for a turn.

        With a JSON `schema`, the server is asked to keep to it. Not every server does.
        """
        import openai

        endpoint, began = self.endpoint, monotonic()
        request: dict[str, Any] = {
            "model": endpoint.model,
            "messages": messages,
            "max_tokens": endpoint.max_tokens,
            "temperature": endpoint.temperature if temperature is None else temperature,
        }
        if schema:
            request["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        try:
            async with (
                asyncio.timeout(endpoint.timeout_s),
                openai.AsyncOpenAI(base_url=endpoint.url, api_key="none", max_retries=endpoint.retries) as client,
            ):
                answer = await client.chat.completions.create(**request)
        except (openai.OpenAIError, TimeoutError) as error:
            raise ModelFault(f"Model {endpoint.name} did not answer ({error}); check {endpoint.url}") from None
        choice = answer.choices[0]
        calls = tuple((call.function.name, call.function.arguments) for call in choice.message.tool_calls or ())
        text = choice.message.content or ""
        return Reply(text, calls, "", choice.finish_reason == "length", Exchange(text, monotonic() - began))
