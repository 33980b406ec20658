"""The built-in policy's network. Axes: B steps, E elements, T tokens of the instruction, S seen texts, D width."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from farmdesk_trainer.policies.builtin.perception import (
    ELEMENT_FACTS,
    KINDS,
    LONGEST_SPAN,
    MOST_SEEN,
    TOUCHES,
    TYPE,
    BuiltInPerception,
    Observation,
)
from farmdesk_trainer.policies.builtin.words import VOCABULARY
from farmdesk_trainer.policies.protocol import Demonstration, Evaluation, Example, Sample

_WIDTH = 48
_CONTEXT = 160
_BARRED = -1e4
# Names mostly differ from one instance to the next, and must not drown the words that say what to do.
_NAME_WEIGHT = 0.25
# There are some twenty spans for each seen text, which would else hardly ever be tried.
_SEEN_HEAD_START = 2.5
# A critic that starts anywhere can collapse the policy (Darwin Mobile Agent), so this one starts at 0.1 everywhere.
_FIRST_VALUE = 0.1


class _Outputs(NamedTuple):
    choices: Tensor
    """Log-probabilities of the first id, [B, kinds + touches x E]."""
    typing: Tensor
    """The steps on which it can type."""
    texts: Tensor
    """Log-probabilities of the second id on those steps, [typing, S + T x longest span]."""
    values: Tensor


class BuiltInPolicy(nn.Module):
    by_token = False

    def __init__(self) -> None:
        super().__init__()
        self.words = nn.EmbeddingBag(VOCABULARY, _WIDTH, mode="sum")
        self.read = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in range(2))
        self.marks = nn.Linear(3, _WIDTH, bias=False)
        self.element = nn.Linear(ELEMENT_FACTS + _WIDTH, _WIDTH)
        self.element_mix = nn.Linear(_WIDTH, _WIDTH)
        self.scene = nn.Linear(6 * _WIDTH, _CONTEXT)
        self.goal = nn.Linear(_WIDTH, 2 * _CONTEXT)
        self.context = nn.Sequential(nn.LayerNorm(_CONTEXT), nn.ReLU(), nn.Linear(_CONTEXT, _CONTEXT), nn.ReLU())
        self.kind = nn.Linear(_CONTEXT, len(KINDS))
        self.touch = _Pointer(len(TOUCHES))
        self.span = _Pointer(2)
        self.seen = _Pointer(1)
        self.value = nn.Sequential(nn.Linear(_CONTEXT, 64), nn.ReLU(), value := nn.Linear(64, 1))
        with torch.no_grad():
            self.words.weight.normal_(std=0.1)
            value.weight.zero_()
            value.bias.fill_(_FIRST_VALUE)
            self.touch.score.bias[TOUCHES.index("long_press")] = -2

    @property
    def critic(self) -> nn.Sequential:
        return self.value

    def examples(self, demonstration: Demonstration) -> list[Example]:
        perception, examples = BuiltInPerception(demonstration.instruction), list[Example]()
        for screen, action in demonstration.steps:
            observation = perception.observe(screen)
            if not (ids := perception.ids_of(action)):
                break
            examples.append((observation, ids))
            perception.commit(ids)
        return examples

    def base_log_probs(self, observations: Sequence[Observation], ids: Sequence[tuple[int, ...]]) -> Tensor:
        raise TypeError("The built-in policy has no base model")

    @torch.inference_mode()
    def sample(self, observations: Sequence[Observation], generator: torch.Generator | None) -> list[Sample]:
        outputs = self(observations)
        texts = dict(zip(outputs.typing.tolist(), _draw(outputs.texts, generator), strict=True))
        samples = []
        for step, (choice, value) in enumerate(
            zip(_draw(outputs.choices, generator), outputs.values.tolist(), strict=True)
        ):
            ids, log_probs = zip(*([choice, texts[step]] if choice[0] == TYPE else [choice]), strict=True)
            samples.append(Sample(ids, log_probs, value))
        return samples

    def evaluate(self, observations: Sequence[Observation], ids: Sequence[tuple[int, ...]]) -> Evaluation:
        choices, typing, texts, values = self(observations)
        first, last = torch.tensor([(step[0], step[-1]) for step in ids]).T
        typed = first[typing] == TYPE
        text_log_probs = texts.gather(1, (last[typing] * typed)[:, None])[:, 0] * typed
        log_probs = choices.gather(1, first[:, None])[:, 0].index_add(0, typing, text_log_probs)
        entropies = _entropy(choices).index_add(0, typing, choices[typing, TYPE].exp().detach() * _entropy(texts))
        return Evaluation(log_probs, entropies, values)

    def forward(self, observations: Sequence[Observation]) -> _Outputs:
        tokens, real_tokens, goal = self._read(observations)
        ids, real_elements = _padded([step.element_ids for step in observations])
        facts, _ = _padded([step.element_facts for step in observations])
        shows = _bits(ids[..., -1], tokens.shape[1])  # [B, E, T]
        marks = _bits(torch.tensor([step.marks for step in observations]), tokens.shape[1])
        marked = tokens + 3 * self.marks(torch.cat([marks, shows.amax(1, keepdim=True)], 1).mT)

        # Each element reads the place where the instruction names it, which tells what it is named for.
        named = (shows / shows.sum(2, keepdim=True).clamp(min=1)) @ marked
        elements = self._embed(ids[..., :-1]) + self.element(torch.cat([facts, named], 2))
        elements = _normal(self.element_mix(_normal(elements).relu()) + elements)
        active = elements.relu() * real_elements[..., None]
        history = torch.tensor([step.context for step in observations])
        summaries = [
            (marked.relu() * real_tokens[..., None]).max(1).values,
            active.max(1).values,
            (facts[..., 1:2].mT @ active)[:, 0],
            (facts[..., 5:7].amax(2)[:, None] @ active)[:, 0],
            self._embed(history[:, :3]),
            self._embed(history[:, 3:]),
        ]
        scene = self.scene(_normal(torch.stack(summaries, 1)).flatten(1))
        scale, shift = self.goal(goal).chunk(2, 1)
        context = self.context(scene * (0.5 + scale) + shift) + shift

        allowed = torch.tensor([step.allowed for step in observations])
        touches = self.touch(elements, context).masked_fill(facts[..., :1] == 0, _BARRED)
        choices = torch.cat([self.kind(context).masked_fill(~allowed, _BARRED), touches.flatten(1)], 1)
        typing = allowed[:, TYPE].nonzero()[:, 0]
        seen = [observations[step].seen for step in typing.tolist()]
        texts = self._texts(marked[typing], real_tokens[typing], seen, context[typing])
        return _Outputs(choices.log_softmax(1), typing, texts.log_softmax(1), self.value(context)[:, 0])

    def _read(self, observations: Sequence[Observation]) -> tuple[Tensor, Tensor, Tensor]:
        """Each token among its neighbours, [B, T, D]. The steps of an episode share the work."""
        places = {step.instruction: 0 for step in observations}
        places = {instruction: place for place, instruction in enumerate(places)}
        ids, real = _padded([instruction.ids for instruction in places])
        tokens = _normal(self._embed(ids[..., :-1])) * real[..., None]
        goal = _normal(self._embed(ids[..., 0]) + _NAME_WEIGHT * self._embed(ids[..., -1]))
        for layer in self.read:
            wide = functional.pad(tokens, (0, 0, 1, 1))
            tokens = tokens + layer(torch.cat([wide[:, :-2], tokens, wide[:, 2:]], 2)).relu() * real[..., None]
        rows = torch.tensor([places[step.instruction] for step in observations])
        return tokens.index_select(0, rows), real[rows], goal.index_select(0, rows)

    def _texts(self, tokens: Tensor, real: Tensor, seen: list[list[tuple[int, int, int]]], context: Tensor) -> Tensor:
        """A span scores its first token plus its last."""
        firsts, lasts = self.span(tokens, context).masked_fill(~real[..., None], _BARRED).unbind(2)
        spans = firsts[..., None] + functional.pad(lasts, (0, LONGEST_SPAN - 1), value=_BARRED).unfold(
            1, LONGEST_SPAN, 1
        )
        ids = torch.tensor([texts + [(0, 0, 0)] * (MOST_SEEN - len(texts)) for texts in seen], dtype=torch.int64)
        ids = ids.view(len(seen), MOST_SEEN, 3)
        scores = 2 * self.seen(_normal(self._embed(ids)), context)[..., 0] + _SEEN_HEAD_START
        return torch.cat([scores.masked_fill(ids[..., 0] == 0, _BARRED), spans.flatten(1)], 1)

    def _embed(self, ids: Tensor) -> Tensor:
        """The sum over the last axis, leaving out the padding."""
        real = ids.flatten(0, -2) != 0
        counts = real.sum(1)
        summed: Tensor = self.words(ids.flatten(0, -2)[real], counts.cumsum(0) - counts)
        return summed.view(*ids.shape[:-1], _WIDTH)


class _Pointer(nn.Module):
    """Scores each of a step's items in the light of the step's context."""

    def __init__(self, scores: int) -> None:
        super().__init__()
        self.item = nn.Linear(_WIDTH, _WIDTH)
        self.query = nn.Linear(_CONTEXT, (1 + scores) * _WIDTH)
        self.score = nn.Linear(_WIDTH, scores)

    def forward(self, items: Tensor, context: Tensor) -> Tensor:
        queries = self.query(context).unflatten(1, (-1, _WIDTH))
        hidden = (self.item(items) + queries[:, :1]).relu()
        scores: Tensor = self.score(hidden) + items @ queries[:, 1:].mT * _WIDTH**-0.5
        return scores


def _padded(arrays: Sequence[NDArray[Any]]) -> tuple[Tensor, Tensor]:
    """Arrays of unequal length as one, with a mask of what is real."""
    lengths = np.array([len(array) for array in arrays])
    real = np.arange(lengths.max()) < lengths[:, None]
    padded = np.zeros((*real.shape, arrays[0].shape[1]), arrays[0].dtype)
    padded[real] = np.concatenate(arrays)
    return torch.from_numpy(padded), torch.from_numpy(real)


def _normal(vectors: Tensor) -> Tensor:
    return functional.layer_norm(vectors, (_WIDTH,))


def _bits(sets: Tensor, count: int) -> Tensor:
    return ((sets[..., None] >> torch.arange(count)) & 1).float()


def _entropy(log_probs: Tensor) -> Tensor:
    return -(log_probs.exp() * log_probs).sum(1)


def _draw(log_probs: Tensor, generator: torch.Generator | None) -> list[tuple[int, float]]:
    """One id from each row, with its log-probability."""
    ids = (
        log_probs.argmax(1, keepdim=True) if generator is None else log_probs.exp().multinomial(1, generator=generator)
    )
    return list(zip(ids[:, 0].tolist(), log_probs.gather(1, ids)[:, 0].tolist(), strict=True))
