"""A model's weights with no adapter, asked in words: the verdicts and proposals of a model that is being trained."""

import asyncio
from collections.abc import Sequence
from time import monotonic
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from farmdesk.errors import FarmDeskError, ModelFault
from farmdesk.models.chat import Message, Reply
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.policies.vlm.family import check_model, first_line

if TYPE_CHECKING:
    from farmdesk_trainer.policies.vlm.local import LocalEngine
    from farmdesk_trainer.policies.vlm.policy import ModelPolicy

MOST_TOKENS = 1024

# So that a run whose judge and proposer are both its own holds one further copy of the weights, not two.
_speakers: WeakValueDictionary[str, "Speaker"] = WeakValueDictionary()


def speaker_of(model: str) -> "Speaker":
    return _speakers.setdefault(model, Speaker(model))


class Speaker:
    """Loads torch when it is first asked."""

    def __init__(self, model: str) -> None:
        self._config = TrainConfig(model=model, dialect="generic", max_tokens=MOST_TOKENS)
        self._loading: asyncio.Task[tuple[ModelPolicy, LocalEngine]] | None = None

    async def __call__(self, messages: Sequence[Message]) -> Reply:
        began = monotonic()
        try:
            self._loading = self._loading or asyncio.create_task(self._load())
            policy, engine = await asyncio.shield(self._loading)
            parts = (part for each in messages if not isinstance(each["content"], str) for part in each["content"])
            if not policy.speech.sees_pixels and any("image_url" in part for part in parts):
                raise FarmDeskError("it reads no screenshots")
            made = await engine.generate(policy.encoder.plain(messages), greedy=True)
        except (FarmDeskError, OSError, RuntimeError, ValueError) as error:
            if self._loading and self._loading.done() and self._loading.exception():
                self._loading = None
            raise ModelFault(
                f"Model {self._config.model} cannot be asked ({first_line(error)}); mend that, or name a served model"
            ) from None
        return made.reply(monotonic() - began)

    async def _load(self) -> "tuple[ModelPolicy, LocalEngine]":
        def read() -> "tuple[ModelPolicy, LocalEngine]":
            check_model(self._config)
            import torch

            from farmdesk_trainer.policies.vlm.local import LocalEngine
            from farmdesk_trainer.policies.vlm.policy import load_policy

            # A new adapter changes nothing.
            policy = load_policy(self._config)
            return policy, LocalEngine(policy, self._config, torch.Generator())

        policy, engine = await asyncio.to_thread(read)
        await engine.__aenter__()
        return policy, engine
