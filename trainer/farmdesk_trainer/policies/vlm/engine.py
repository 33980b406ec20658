"""What generates a model's replies: this process, or a server. Free of torch."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from farmdesk.models.chat import Message, Reply
from farmdesk.records import Exchange


class Generation(NamedTuple):
    prompt_ids: tuple[int, ...]
    """As the model read them, with image placeholders expanded."""
    ids: tuple[int, ...]
    """With the end token, if it got that far."""
    log_probs: tuple[float, ...]
    """One for each id, at the temperature at which it was sampled."""
    text: str
    cut_short: bool
    version: int

    def reply(self, seconds: float) -> Reply:
        return Reply(
            self.text, (), "", self.cut_short, Exchange(self.text, seconds, len(self.prompt_ids), len(self.ids))
        )


class ServedEngine(Protocol):
    async def __aenter__(self) -> object:
        """Returns once the server answers, and has been found able."""

    async def __aexit__(self, *error: object) -> None: ...

    async def generate(self, messages: Sequence[Message], *, greedy: bool) -> Generation:
        """With the adapter that was last published. Raises `ModelFault` within a minute of the server's failing."""

    async def publish(self, write_adapter: Callable[[Path], None], version: int) -> None:
        """`write_adapter` blocks, and fills a folder as PEFT does."""

    async def ready(self) -> None:
        """As `Sampler.ready`."""
