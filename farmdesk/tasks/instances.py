"""Drawing instances from a template, and keeping a part of them unseen by training."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from random import Random
from typing import Any, Literal
from zlib import crc32

from farmdesk.errors import BadInput
from farmdesk.keys import task_secret
from farmdesk.sim.paths import State, value_at
from farmdesk.sim.state import new_state
from farmdesk.tasks.masking import Mask
from farmdesk.tasks.model import Task
from farmdesk.tasks.parts import Parameter
from farmdesk.tasks.placeholders import as_text, fill_text, fill_value, with_placeholders

Split = Literal["all", "train", "held-out"]
_STATES_TRIED = 60
_STATES_PROBED = 12


@dataclass(frozen=True, slots=True)
class Instance:
    task: Task
    seed: int
    instruction: str = field(repr=False)
    """For the agent. Anybody else is shown it through the mask."""
    values: Mapping[str, Any] = field(repr=False)
    start: State = field(repr=False)
    """What a simulator is reset to before setup."""
    mask: Mask = field(default=Mask(), compare=False)

    def generalised(self, data: Any) -> Any:
        """JSON data that was seen in this instance, as the template would have it."""
        return with_placeholders(data, self.values, self.mask.secrets)

    def generalised_text(self, text: str) -> str:
        """What is left of a secret, as when a screen has changed its case, is masked."""
        return self.mask.text(self.generalised(text))


def is_held_out(value: str) -> bool:
    """A quarter of all values, by first word and in every task alike, so that Maya and Maya Ito fall on one side."""
    return crc32(value.casefold().partition(" ")[0].encode()) % 4 == 0


class Template:
    """A task, ready to be drawn from many times."""

    def __init__(self, task: Task, read_secret: Callable[[str], str] = task_secret, mask: Mask | None = None) -> None:
        self.task = task
        self._secrets = {name: read_secret(each.secret) for name, each in task.parameters.items() if each.secret}
        self._mask = mask or Mask(self._secrets.values())
        self.wordings = (task.instruction, *task.wordings)
        self._data = task.to_json() | {"extra": None}

    @cached_property
    def version(self) -> str:
        return self.task.version

    @cached_property
    def held_out_parameters(self) -> frozenset[str]:
        """The parameters that have values on both sides of the split. The others are drawn from all their values."""
        states = [self._start(seed) for seed in range(_STATES_PROBED)] if self.task.parameters else []
        return frozenset(
            name
            for name in self.task.parameters
            if len({is_held_out(key) for state in states for key, _ in self._pool(name, state)}) == 2
        )

    def draw(self, seed: int, split: Split = "all", wording: str | None = None) -> Instance:
        rng = Random(f"{self.task.id}/{seed}/{split}")
        for _ in range(_STATES_TRIED):
            # Odd phones are for the held-out split alone.
            start = self._start(2 * rng.getrandbits(48) + (split == "held-out"))
            values = self._values(rng, start, split)
            if len(values) == len(self.task.parameters):
                break
        else:
            name = next(name for name in self.task.parameters if name not in values)
            raise BadInput(f"Task {self.task.id}: no value fits parameter {name}; loosen its where or not_in")
        try:
            fill_value(self._data, values)
        except BadInput as error:
            raise BadInput(f"Task {self.task.id}: {error}") from None
        instruction = fill_text(wording or rng.choice(self.wordings), values)
        return Instance(self.task, seed, instruction, values, start, self._mask)

    def has_held_out_value(self, instance: Instance) -> bool:
        parameters = self.task.parameters
        return any(is_held_out(_key(instance.values[name], parameters[name])) for name in self.held_out_parameters)

    def again(self, seed: int, values: Mapping[str, Any]) -> Instance:
        """An instance from its stored values, which lack the secrets."""
        values = {**values, **self._secrets}
        return Instance(self.task, seed, fill_text(self.task.instruction, values), values, self._start(0), self._mask)

    def _start(self, seed: int) -> State:
        return new_state(seed if self.task.start_seed is None else self.task.start_seed)

    def _values(self, rng: Random, state: State, split: Split) -> dict[str, Any]:
        """A value for each parameter, up to the first that this state has none for."""
        values, taken = {}, set()
        for name in self.task.parameters:
            pool = self._pool(name, state)
            if split != "all" and name in self.held_out_parameters:
                pool = [(key, value) for key, value in pool if is_held_out(key) == (split == "held-out")]
            if self.task.parameters[name].state:
                pool = [(key, value) for key, value in pool if key not in taken]
            if not pool:
                break
            key, values[name] = rng.choice(pool)
            taken.add(key)
        return values

    def _pool(self, name: str, state: State) -> list[tuple[str, Any]]:
        """Each value that the parameter can take, with the text that stands for it."""
        parameter = self.task.parameters[name]
        if parameter.secret:
            return [(name, self._secrets[name])]
        if parameter.range:
            values: Any = range(parameter.range[0], parameter.range[1] + 1)
        else:
            values = parameter.choices or self._listed(name, parameter.state or "", state)
        if parameter.where:
            values = [value for value in values if isinstance(value, dict) and parameter.where.items() <= value.items()]
        barred = self._listed(name, parameter.not_in, state) if parameter.not_in else []
        barred_keys = {_key(value, parameter) for value in barred}
        return [(key, value) for value in values if (key := _key(value, parameter)) not in barred_keys]

    def _listed(self, name: str, path: str, state: State) -> list[Any]:
        try:
            value = value_at(state, path)
        except KeyError:
            raise BadInput(f"Task {self.task.id}: parameter {name} names {path}, which a simulator lacks") from None
        return value if isinstance(value, list) else [value]


def templates_of(tasks: Sequence[Task]) -> list[Template]:
    """Each masks the secrets of all, as one task may come upon what another left on a phone."""
    read_secret = cache(task_secret)
    mask = Mask({read_secret(each.secret) for task in tasks for each in task.parameters.values() if each.secret})
    return [Template(task, read_secret, mask) for task in tasks]


def instantiate(task: Task, seed: int, split: Split = "all") -> Instance:
    return Template(task).draw(seed, split)


def _key(value: Any, parameter: Parameter) -> str:
    return as_text(value.get(parameter.key, value) if isinstance(value, dict) else value)
