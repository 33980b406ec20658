"""Reading a chat completion, in the shapes that servers give it."""

import base64
import io
import json
import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from PIL import Image
from pydantic import BaseModel, Field, OnErrorOmit, ValidationError

from farmdesk.models.key import Key

BYTES_A_TOKEN = 3
PIXELS_A_TOKEN = 750

_Count = Annotated[int, Field(ge=0, le=10**9)]


class Tokens(NamedTuple):
    sent: int
    received: int
    estimated: bool = False


class Completion(NamedTuple):
    text: str
    tool_calls: tuple[tuple[str, str], ...]
    reasoning: str
    finish_reason: str
    tokens: Tokens | None

    @property
    def raw(self) -> str:
        """With what the server took out of the text put back, as open models write it."""
        thought = f"<think>{self.reasoning}</think>" if self.reasoning else ""
        calls = [
            f'<tool_call>\n{{"name": {json.dumps(name)}, "arguments": {arguments}}}\n</tool_call>'
            for name, arguments in self.tool_calls
        ]
        return "\n".join(filter(None, [thought, self.text, *calls]))


class _Part(BaseModel):
    text: str


class _Function(BaseModel):
    name: str
    arguments: str | dict[str, Any] | None = None


class _Call(BaseModel):
    function: _Function


class _Message(BaseModel):
    content: str | list[OnErrorOmit[_Part]] | None = None
    refusal: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: Annotated[_Count, Field(gt=0)]
    completion_tokens: _Count
    total_tokens: _Count | None = None


class _Body(BaseModel):
    choices: Annotated[list[_Choice], Field(min_length=1)]
    usage: Any = None


def read_completion(body: str, key: Key) -> Completion | None:
    """None for anything else."""

    def clean(text: str | None) -> str:
        # JSON can spell half a character, which no file or database takes.
        return key.out_of_reply(text or "").encode(errors="replace").decode()

    try:
        read = _Body.model_validate(json.loads(body))
    except (ValueError, RecursionError):
        return None
    choice = read.choices[0]
    message, calls = choice.message, []
    if not message.model_fields_set:
        return None
    for call in message.tool_calls or ():
        given = call.function.arguments or {}
        arguments = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
        calls.append((clean(call.function.name), clean(arguments)))
    text = "".join(part.text for part in message.content) if isinstance(message.content, list) else message.content
    reasoning = clean(message.reasoning_content or message.reasoning)
    return Completion(
        clean(text or message.refusal), tuple(calls), reasoning, choice.finish_reason or "", _counted(read.usage)
    )


def estimate_tokens(messages: Sequence[Mapping[str, Any]], reply: str) -> Tokens:
    """For a server that counts none, so that a cap still holds. It errs on the high side for most models."""
    sent = 0.0
    for message in messages:
        content = message.get("content") or ""
        parts: Sequence[Any] = [{"text": content}] if isinstance(content, str) else content
        for part in parts:
            if "image_url" in part:
                encoded = part["image_url"]["url"].partition(",")[2]
                sent += math.prod(Image.open(io.BytesIO(base64.b64decode(encoded))).size) / PIXELS_A_TOKEN
            else:
                sent += len(part.get("text", "").encode()) / BYTES_A_TOKEN
    return Tokens(math.ceil(sent), math.ceil(len(reply.encode()) / BYTES_A_TOKEN), estimated=True)


def _counted(usage: Any) -> Tokens | None:
    try:
        read = _Usage.model_validate(usage)
    except ValidationError:
        return None
    # Some hosts bill thinking, yet count it only in the total.
    return Tokens(read.prompt_tokens, max(read.completion_tokens, (read.total_tokens or 0) - read.prompt_tokens))
