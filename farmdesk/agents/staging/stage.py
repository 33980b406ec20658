"""Playing staged episodes on simulators. What a recipe intended counts for nothing: the checks give the truth."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from farmdesk.actions import Action
from farmdesk.agents.baselines import Reference
from farmdesk.agents.soundness import is_playable
from farmdesk.agents.staging.draft import Draft, Unfit
from farmdesk.agents.staging.kinds import FAILURES, SUCCESSES, Kind
from farmdesk.agents.staging.mistakes import stand_in
from farmdesk.agents.staging.recipes import Recipes
from farmdesk.episodes.agent import Helper
from farmdesk.episodes.episode import Episode
from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Outcome, Trajectory
from farmdesk.tasks.instances import Instance, Template
from farmdesk.tasks.masking import Mask
from farmdesk.tasks.model import Task

_TRIES = 3
# Rounds of all tasks that may give nothing new before the tasks count as spent.
_BARREN_ROUNDS = 5


class Staged(NamedTuple):
    kind: str
    task: Task
    trajectory: Trajectory


class _Unusable(Exception):
    pass


def evident_flaw(task: Task) -> str | None:
    """Why a task cannot be staged, if that shows without playing it."""
    if task.declines:
        return "to be declined, which a judge is not asked about"
    if task.needs_judge or not any(check.reads_state or check.shell for check in task.checks):
        return "not scored by state checks"
    return None if task.solution else "no solution"


class Stage:
    """The same tasks and seed give the same episodes, in the same order."""

    def __init__(self, seed: int) -> None:
        self.unusable: defaultdict[str, list[str]] = defaultdict(list)
        """The ids of tasks, by the reason."""
        self._seed = seed
        self._templates: list[Template] = []
        self._made: Counter[str] = Counter()
        self._seen: set[tuple[str, tuple[Action, ...]]] = set()

    async def admit(self, task: Task) -> None:
        """Takes the task on, if its solution passes it and doing nothing does not."""
        flaw = evident_flaw(task) or (None if await is_playable(task) else "cannot be set up on a simulator")
        try:
            if flaw:
                raise _Unusable(flaw)
            template = Template(task, stand_in)
            await _rehearse(template, self._seed, Random(0))
            self._templates.append(template)
        except _Unusable as reason:
            self.unusable[str(reason)].append(task.id)

    async def episodes(self) -> AsyncIterator[Staged]:
        """In pairs of a success and a failure of one instance, so that no task or wording tells the truth."""
        rng, barren = Random(f"stage/{self._seed}"), 0
        while barren < _BARREN_ROUNDS:
            barren += 1
            for template in rng.sample(self._templates, len(self._templates)):
                with suppress(_Unusable, Unfit):
                    instance, recipes, right = await _rehearse(template, rng.getrandbits(31), rng)
                    pair = [await self._one_of(kinds, instance, recipes, right) for kinds in (SUCCESSES, FAILURES)]
                    barren = 0
                    for staged in rng.sample(pair, 2):
                        self._made[staged.kind] += 1
                        self._seen.add(_course(staged.trajectory))
                        yield staged

    async def _one_of(self, kinds: Sequence[Kind], instance: Instance, recipes: Recipes, right: Trajectory) -> Staged:
        """Of the kind that is furthest below its share, of those that this instance allows."""
        for kind in sorted(kinds, key=lambda kind: (self._made[kind.name] + 0.5) / kind.share):
            for _ in range(_TRIES):
                with suppress(Unfit, FarmDeskError):
                    played = await _play(instance, kind.recipe(recipes).actions)
                    is_fair = _hidden_typing(played) <= _hidden_typing(right)
                    if kind.fits(played.verdict) and is_fair and _course(played) not in self._seen:
                        return Staged(kind.name, instance.task, played)
        raise Unfit


def _episode(instance: Instance) -> Episode:
    # No time is recorded, so that a set is the same whenever it is made.
    return Episode(SimPhone("simulator"), instance, helper=Helper(Reference()), clock=lambda: 0)


async def _play(instance: Instance, actions: Iterable[Action]) -> Trajectory:
    async with _episode(instance) as episode:
        for action in (*actions, Action("complete")):
            if not episode.done:
                await episode.step(action)
        return await episode.finish()


async def _rehearse(template: Template, seed: int, rng: Random) -> tuple[Instance, Recipes, Trajectory]:
    """An instance, its recipes, and its solution as played."""
    try:
        instance = replace(template.draw(seed), mask=Mask())
    except BadInput:
        raise _Unusable("no values fit its parameters") from None
    async with _episode(instance) as episode:
        if episode.done:
            raise _Unusable("its setup or a check is broken")
        if all(check.passed for check in episode.first_checks):
            raise _Unusable("passes with no action")
        assert isinstance(episode.phone, SimPhone)
        start = Draft(episode.phone.simulator, instance.task.step_budget)
    with suppress(Unfit, FarmDeskError):
        recipes = Recipes(instance, start, rng)
        if (right := await _play(instance, recipes.plain().actions)).verdict.outcome is Outcome.PASSED:
            return instance, recipes, right
    raise _Unusable("its solution fails")


def _course(played: Trajectory) -> tuple[str, tuple[Action, ...]]:
    return played.instruction, tuple(step.action for step in played.steps)


def _hidden_typing(played: Trajectory) -> set[str]:
    """What went into password fields. A mistake there is one that no judge could see."""
    hidden = (step for step in played.steps if any(each.focused and each.password for each in step.screen.elements))
    return {step.action.text for step in hidden if step.action.type == "type"}
