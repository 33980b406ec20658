"""What rollouts and the learner ask of a policy. An observation is the policy's own: its exact input for a step."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor

from farmdesk.actions import Action
from farmdesk.episodes.agent import Agent, Player
from farmdesk.screen import Element, Screen
from farmdesk.tasks.instances import Instance


class Sample(NamedTuple):
    ids: tuple[int, ...]
    log_probs: tuple[float, ...]
    """One for each id."""
    value: float


class PolicyStep(NamedTuple):
    observation: Any
    sample: Sample
    version: int
    elements: tuple[Element, ...] = ()
    """Of its screen, by which GiGPO tells which steps began alike."""


class Evaluation(NamedTuple):
    log_probs: Tensor
    """By unit: those of all steps, end to end."""
    entropies: Tensor
    """By unit."""
    values: Tensor
    """By step."""


class Demonstration(NamedTuple):
    instruction: str
    steps: Sequence[tuple[Screen, Action]]


Example = tuple[Any, tuple[int, ...]]
"""An observation, and the ids to imitate on it."""


class Policy(Protocol):
    """The learner's copy. Its tensors may be on any device, but what it returns is on the CPU, in float32."""

    @property
    def by_token(self) -> bool:
        """Whether the loss's unit is a sampled id, and not a whole step.

        Such a policy's sampler only approximates it, so the learner recomputes its probabilities and values.
        """

    def evaluate(self, observations: Sequence[Any], ids: Sequence[tuple[int, ...]]) -> Evaluation: ...

    def base_log_probs(self, observations: Sequence[Any], ids: Sequence[tuple[int, ...]]) -> Tensor:
        """By unit, of the model with no adapter. Only for a policy that is `by_token`."""

    def examples(self, demonstration: Demonstration) -> list[Example]:
        """Up to the first action that it could not have chosen."""

    def parameters(self) -> Iterator[torch.nn.Parameter]:
        """Those that learn, in a fixed order."""

    @property
    def critic(self) -> torch.nn.Sequential:
        """The value head, which ends in a linear layer."""

    def state_dict(self) -> dict[str, Any]:
        """Only what learns."""

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> object: ...


class TrainingPlayer(Player, Protocol):
    @property
    def steps(self) -> list[PolicyStep]:
        """One for each time that the policy was asked, which may be less often than it acted."""


class Actor(Agent, Protocol):
    def begin(self, instance: Instance) -> TrainingPlayer: ...


class Sampler(Protocol):
    """The phones' copy of a policy. A pause leaves `async with`, and a resume enters it again."""

    async def __aenter__(self) -> object: ...

    async def __aexit__(self, *error: object) -> None: ...

    def actor(self, *, greedy: bool) -> Actor:
        """It always plays the weights that were last published."""

    async def publish(self, policy: Policy, version: int) -> None:
        """The policy does not change until this returns. Phones carry on meanwhile. A version may be given twice."""

    async def ready(self) -> None:
        """Returns at once, unless its server is down: then it waits for as long as that takes."""
