"""Generating in the run's own process, on a thread, in batches of the requests that are waiting."""

import asyncio
import copy
from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from transformers import GenerationConfig
from transformers.modeling_layers import GradientCheckpointingLayer

from farmdesk.errors import FarmDeskError
from farmdesk.models.chat import Message
from farmdesk.own_thread import OwnThread
from farmdesk.uncut import uncut
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.policies.vlm.engine import Generation
from farmdesk_trainer.policies.vlm.policy import ModelPolicy

MOST_IN_A_BATCH = 16
_GATHER_S = 0.01


class _Request(NamedTuple):
    messages: Sequence[Message]
    greedy: bool
    answer: asyncio.Future[Generation]


class _Weights(NamedTuple):
    adapter: dict[str, Tensor]
    version: int


class _Abandoned(Exception):
    """Nobody waits for the batch any more."""


class LocalEngine:
    def __init__(self, policy: ModelPolicy, config: TrainConfig, generator: torch.Generator) -> None:
        self._policy, self._config, self._generator = policy, config, generator
        self._twin: _Twin | None = None
        self._thread = OwnThread("generator")
        self._published: _Weights | None = None
        self._waiting: deque[_Request] = deque()
        self._working: asyncio.Task[None] | None = None

    async def __aenter__(self) -> None:
        self._twin = self._twin or await uncut(asyncio.to_thread(_Twin, self._policy, self._config, self._generator))

    async def __aexit__(self, *error: object) -> None:
        for request in self._waiting:
            request.answer.cancel()
        if self._working:
            await uncut(self._working)

    async def generate(self, messages: Sequence[Message], *, greedy: bool) -> Generation:
        assert self._twin, "A sampler is entered before it plays"
        request = _Request(messages, greedy, asyncio.get_running_loop().create_future())
        self._waiting.append(request)
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work(self._twin))
        return await request.answer

    async def publish(self, policy: ModelPolicy, version: int) -> None:
        """A batch that has begun ends with the weights that it began with."""
        adapter = policy.adapter
        copied = await uncut(asyncio.to_thread(lambda: {name: each.detach().clone() for name, each in adapter.items()}))
        self._published = _Weights(copied, version)

    async def ready(self) -> None:
        return

    async def _work(self, twin: "_Twin") -> None:
        while self._waiting:
            # Phones that the last batch answered are a moment away, and a batch costs little more than one request.
            await asyncio.sleep(_GATHER_S)
            self._waiting = deque(each for each in self._waiting if not each.answer.done())
            if not (batch := list(self._waiting)[:MOST_IN_A_BATCH]):
                return
            weights, self._published = self._published, None
            try:
                generations = await self._thread.run(twin.generate, batch, weights)
            except Exception as error:
                for request in batch:
                    if not request.answer.done():
                        request.answer.set_exception(error)
            else:
                for request, generation in zip(batch, generations, strict=True):
                    if not request.answer.done():
                        request.answer.set_result(generation)


class _Twin:
    """A second tree of the policy's modules. It shares the frozen tensors, and has an adapter of its own."""

    def __init__(self, policy: ModelPolicy, config: TrainConfig, generator: torch.Generator) -> None:
        self._config, self._generator = config, generator
        frozen = {id(each): each for name, each in policy.model.named_parameters() if name not in policy.adapter}
        twin = copy.deepcopy(policy.model, frozen).eval()
        self._adapter = {name: each for name, each in twin.named_parameters() if name in policy.adapter}
        self._model: Any = twin.get_base_model()
        self._encoder = copy.deepcopy(policy.encoder)
        self._version = 0
        self._batch: Sequence[_Request] = ()
        own = self._model.generation_config.eos_token_id
        self._ends = {self._encoder.end_id, *(own if isinstance(own, list) else [own])} - {None}
        # The model's own would bring top-k, top-p and penalties, and the learner knows of none.
        self._model.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
            max_new_tokens=config.max_tokens,
            eos_token_id=sorted(self._ends),
            pad_token_id=self._encoder.end_id,
            use_cache=True,
        )
        for module in self._model.modules():
            if isinstance(module, GradientCheckpointingLayer):
                module.register_forward_pre_hook(self._unless_abandoned)

    @torch.no_grad()
    def generate(self, batch: Sequence[_Request], weights: _Weights | None) -> list[Generation]:
        if weights:
            for name, each in self._adapter.items():
                each.copy_(weights.adapter[name])
            self._version = weights.version
        self._batch, device = batch, self._model.device
        inputs = self._encoder.inputs([each.messages for each in batch], "left")
        greedy = torch.tensor([each.greedy for each in batch], device=device)
        tokens: list[list[tuple[int, float]]] = [[] for _ in batch]

        def choose(_: Tensor, logits: Tensor) -> Tensor:
            """Leaves `generate` one choice a row."""
            choices = (logits.float() / self._config.temperature).log_softmax(-1)
            if choices.isnan().any():
                raise FarmDeskError("The model's probabilities are not finite; train again with a lower learning_rate")
            chosen = torch.where(greedy, choices.argmax(-1), self._drawn(choices))[:, None]
            pairs = zip(chosen[:, 0].tolist(), choices.gather(1, chosen)[:, 0].tolist(), strict=True)
            for reply, pair in zip(tokens, pairs, strict=True):
                if not reply or reply[-1][0] not in self._ends:
                    reply.append(pair)
            return torch.full_like(logits, -torch.inf).scatter(1, chosen, 0)

        self._model.generate(**{name: each.to(device) for name, each in inputs.items()}, logits_processor=[choose])
        prompts = (row[mask.bool()] for row, mask in zip(inputs["input_ids"], inputs["attention_mask"], strict=True))
        return [self._generation(prompt, reply) for prompt, reply in zip(prompts, tokens, strict=True)]

    def _drawn(self, choices: Tensor) -> Tensor:
        """By inversion, so that the run's own generator serves on any device."""
        sums = choices.double().exp().cumsum(-1)
        draws = torch.rand(len(choices), 1, generator=self._generator, dtype=torch.float64).to(sums.device)
        return torch.searchsorted(sums, draws * sums[:, -1:])[:, 0]

    def _generation(self, prompt: Tensor, reply: Sequence[tuple[int, float]]) -> Generation:
        ids, log_probs = zip(*reply, strict=True)
        cut_short = ids[-1] not in self._ends
        text = self._encoder.text(ids if cut_short else ids[:-1])
        return Generation(tuple(prompt.tolist()), ids, log_probs, text, cut_short, self._version)

    def _unless_abandoned(self, *_: object) -> None:
        if all(each.answer.done() for each in self._batch):
            raise _Abandoned
