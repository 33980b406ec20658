"""What rollouts and the learner ask of a policy. An observation is the policy's own: its exact input for a step."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor

from farmdesk.actions import Action
from farmdesk.screen import Screen


class Sample(NamedTuple):
    ids: tuple[int, ...]
    log_probs: tuple[float, ...]
    """One for each id."""
    value: float


class Evaluation(NamedTuple):
    """By step."""

    log_probs: Tensor
    entropies: Tensor
    values: Tensor


class Perception(Protocol):
    """A policy's view of one episode. It is given what a real phone gives, and nothing else."""

    def observe(self, screen: Screen) -> Any: ...

    def commit(self, ids: tuple[int, ...]) -> Action:
        """The action that the ids mean on the screen last observed. It joins the history."""

    def ids_of(self, action: Action) -> tuple[int, ...] | None:
        """The ids that mean this action on the screen last observed, if any do."""


class Policy(Protocol):
    def perceive(self, instruction: str) -> Perception: ...

    def sample(self, observations: Sequence[Any], generator: torch.Generator | None) -> list[Sample]:
        """With no generator, the likeliest choices."""

    def evaluate(self, observations: Sequence[Any], ids: Sequence[tuple[int, ...]]) -> Evaluation: ...

    def parameters(self) -> Iterator[torch.nn.Parameter]: ...

    def state_dict(self) -> dict[str, Any]: ...

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> object: ...
