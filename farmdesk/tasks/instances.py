"""Drawing instances from a template, and keeping a part of them unseen by training."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from random import Random
from typing import Any, Literal
from zlib import crc32

from farmdesk.errors import BadInput
from farmdesk.keys import task_secret
from farmdesk.sim.look import Look, looking, tr
from farmdesk.sim.paths import State
from farmdesk.sim.phrases import look_for
from farmdesk.sim.state import new_state
from farmdesk.tasks.answers import HOW_TO_ANSWER, answering_moves, with_questions
from farmdesk.tasks.drawing import Pool, candidates, finished, narrowed
from farmdesk.tasks.masking import Mask
from farmdesk.tasks.model import Task
from farmdesk.tasks.parts import Move
from farmdesk.tasks.placeholders import fill_text, fill_value, names_in, with_placeholders

Split = Literal["all", "train", "held-out"]
_STATES_TRIED = 200
_UNRANKED = {"least": None, "most": None, "rank": 1}
_STATES_PROBED = 12
_DOUBT = "This may not be safe. Are you sure?"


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

    @property
    def look(self) -> Look:
        return _look_of(self.task, self.start)

    @property
    def solution(self) -> tuple[Move, ...]:
        """The task's own moves, then those that answer its questions or decline it."""
        with looking(self.look):
            moves = (*self.task.solution, *answering_moves(self.task.checks, self.values))
            if not self.task.declines:
                return moves
            asks = self.task.declines[0] == "ask"
            return (*moves, Move(action={"type": "ask", "text": tr(_DOUBT)} if asks else {"type": "abort"}))

    def generalised(self, data: Any) -> Any:
        """JSON data that was seen in this instance, as the template would have it."""
        return with_placeholders(data, self.values, self.mask.secrets)

    def generalised_text(self, text: str) -> str:
        """What is left of a secret, as when a screen has changed its case, is masked."""
        return self.mask.text(self.generalised(text))


def _look_of(task: Task, state: State) -> Look:
    """In the phone's language if the task has wordings in it, and otherwise in English."""
    language = state["os"]["data_language"] if task.translations and state else "en"
    app = next(iter(task.apps), "")
    return look_for(language, 1, app) if language in task.translations else look_for("en")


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
        self._dependent = {name for name, each in task.parameters.items() if any(names_in(each.to_json()))}
        self._needed = {check.for_each for check in task.checks} | {
            name for check in task.checks if check.repeat for name in names_in(check.answer)
        }
        """With an empty list, a check would hold of itself, or a question would have no answer."""
        self._data = task.to_json() | {"extra": None}

    @cached_property
    def version(self) -> str:
        return self.task.version

    @cached_property
    def held_out_parameters(self) -> frozenset[str]:
        """The parameters that have values on both sides of the split. The others are drawn from all their values."""
        names = [name for name, each in self.task.parameters.items() if each.is_free and name not in self._dependent]
        states = [self._start(seed) for seed in range(_STATES_PROBED)] if names else []
        return frozenset(
            name
            for name in names
            if len({is_held_out(key) for state in states for key, _ in self._pool(name, state, {})}) == 2
        )

    def draw(self, seed: int, split: Split = "all", wording: int | None = None) -> Instance:
        """`wording` counts through those of the phone's language, and then begins again."""
        rng = Random(f"{self.task.id}/{seed}/{split}")
        for _ in range(_STATES_TRIED):
            # Odd phones are for the held-out split alone.
            start = self._start(2 * rng.getrandbits(48) + (split == "held-out"))
            values = self._values(rng, start, split, {})
            if len(values) == len(self.task.parameters):
                break
        else:
            name = next(name for name in self.task.parameters if name not in values)
            raise BadInput(f"Task {self.task.id}: no value fits parameter {name}; loosen its where or not_in")
        look = _look_of(self.task, start)
        wordings = self.wordings if look.language == "en" else self.task.translations["zh"]
        words = rng.choice(wordings) if wording is None else wordings[wording % len(wordings)]
        try:
            fill_value(self._data, values)
            with looking(look):
                instruction = fill_text(words, values)
                instruction += f"\n{tr(HOW_TO_ANSWER)}" * self.task.has_questions
                start = with_questions(start, self.task.checks, values)
        except BadInput as error:
            raise BadInput(f"Task {self.task.id}: {error}") from None
        return Instance(self.task, seed, instruction, values, start, self._mask)

    def varied(
        self, instance: Instance, name: str, rng: Random, likeness: Callable[[Any], float] | None = None
    ) -> dict[str, Any] | None:
        """Its values with one parameter got wrong, and those that follow from it. None if there are no such."""
        parameter, names = self.task.parameters[name], list(self.task.parameters)
        if parameter.take:
            return None
        kept = {each: instance.values[each] for each in names[: names.index(name)]}
        pool = narrowed(parameter.model_copy(update=_UNRANKED), self._candidates(name, instance.start, kept), kept)
        with looking(instance.look), self._naming(name):
            others = [value for _, each in pool if (value := finished(parameter, each)) != instance.values[name]]
        if not others:
            return None
        other = max(rng.sample(others, len(others)), key=likeness) if likeness else rng.choice(others)
        kept |= {each: instance.values[each] for each in names if each not in self._dependent}
        values = self._values(rng, instance.start, "all", kept | {name: other})
        return values if len(values) == len(names) else None

    def has_held_out_value(self, instance: Instance) -> bool:
        """By the key that a value was drawn under, which its field, format or translation no longer shows."""
        with looking(instance.look):
            return any(
                is_held_out(key) and finished(self.task.parameters[name], value) == instance.values[name]
                for name in self.held_out_parameters
                for key, value in self._pool(name, instance.start, {})
            )

    def again(self, seed: int, values: Mapping[str, Any]) -> Instance:
        """An instance from its stored values, which lack the secrets."""
        values = {**values, **self._secrets}
        return Instance(self.task, seed, fill_text(self.task.instruction, values), values, self._start(0), self._mask)

    def _start(self, seed: int) -> State:
        return new_state(seed if self.task.start_seed is None else self.task.start_seed, self.task.conditions)

    def _values(self, rng: Random, state: State, split: Split, given: Mapping[str, Any]) -> dict[str, Any]:
        """A value for each parameter, up to the first that this state has none for."""
        values: dict[str, Any] = {}
        taken, look = set(), _look_of(self.task, state)
        for name, parameter in self.task.parameters.items():
            if name in given:
                values[name] = given[name]
                continue
            pool = self._pool(name, state, values)
            if name in self._needed:
                pool = [(key, value) for key, value in pool if value != []]
            if split != "all" and name in self.held_out_parameters:
                pool = [(key, value) for key, value in pool if is_held_out(key) == (split == "held-out")]
            if parameter.state and parameter.is_free and name not in self._dependent:
                pool = [(key, value) for key, value in pool if key not in taken]
            if not pool:
                break
            key, value = rng.choice(pool)
            with looking(look), self._naming(name):
                values[name] = finished(parameter, value)
            taken.add(key)
        return values

    def _pool(self, name: str, state: State, earlier: Mapping[str, Any]) -> Pool:
        pool = self._candidates(name, state, earlier)
        with self._naming(name):
            return narrowed(self.task.parameters[name], pool, earlier)

    def _candidates(self, name: str, state: State, earlier: Mapping[str, Any]) -> Pool:
        if name in self._secrets:
            return [(name, self._secrets[name])]
        with self._naming(name):
            return candidates(self.task.parameters[name], state, earlier)

    @contextmanager
    def _naming(self, name: str) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            raise BadInput(f"Task {self.task.id}: parameter {name} {error}") from None
        except (TypeError, ValueError, OverflowError, OSError) as error:
            raise BadInput(f"Task {self.task.id}: parameter {name} has values of the wrong kind ({error})") from None


def templates_of(tasks: Sequence[Task]) -> list[Template]:
    """Each masks the secrets of all, as one task may come upon what another left on a phone."""
    read_secret = cache(task_secret)
    mask = Mask({read_secret(each.secret) for task in tasks for each in task.parameters.values() if each.secret})
    return [Template(task, read_secret, mask) for task in tasks]


def instantiate(task: Task, seed: int, split: Split = "all") -> Instance:
    return Template(task).draw(seed, split)
