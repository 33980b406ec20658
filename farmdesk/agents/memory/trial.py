"""Trying a shortcut on forks of a simulator, in place of the moves that it stands for."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from farmdesk.actions import Action
from farmdesk.agents.baselines import Reference
from farmdesk.agents.memory.entries import Entry
from farmdesk.agents.memory.mining import Candidate, Script
from farmdesk.agents.memory.playing import ShortcutPlay, lacking
from farmdesk.episodes.agent import Decision, Helper
from farmdesk.episodes.episode import Episode
from farmdesk.errors import BadInput
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Cause, Outcome, Verdict
from farmdesk.screen import Screen
from farmdesk.sim.state import lasting_changes
from farmdesk.tasks.instances import Instance, Template
from farmdesk.tasks.placeholders import fill_text
from farmdesk.tasks.playback import ElementMissing, Playback

OTHER_INSTANCES = 3
_STEP_BUDGET = 300


@dataclass(frozen=True, slots=True)
class _Tried:
    problem: str = ""
    has_started: bool = False
    screen: Screen | None = None
    """Where the shortcut left the phone."""
    has_changed_data: bool = False
    verdict: Verdict | None = None


class Trial:
    """Of the shortcuts from one episode."""

    def __init__(self, script: Script, instance: Instance) -> None:
        self._script, self._instance = script, instance
        self._control: _Tried | None = None

    async def objection(self, candidate: Candidate) -> str:
        """Why it may not be admitted. Nothing, if it may."""
        self._control = self._control or await self._play(self._instance, None, range(0))
        control = self._control.verdict
        if control is None:
            return f"the episode cannot be played again on a fork ({self._control.problem})"
        if candidate.span is None:
            return await self._find_a_place(candidate, control)
        tried = await self._play(self._instance, candidate, candidate.span)
        return tried.problem or _worse(tried.verdict, control) or await self._elsewhere(candidate, candidate.span)

    async def _find_a_place(self, candidate: Candidate, control: Verdict) -> str:
        """One that a model wrote must lead from some screen of the episode to a later one, and do no harm."""
        made, requires = self._script.made, candidate.shortcut.requires
        objection = "its precondition holds on no screen of the episode"
        rank = 0
        for first, begun in enumerate(made):
            if requires and lacking(requires, _given(candidate, self._instance.values), begun.before):
                continue
            alone = await self._play(self._instance, candidate, range(first, len(made)))
            found = (1, alone.problem) if alone.problem else (2, "it leads to a screen that the episode never reached")
            for last in range(first, len(made)):
                if alone.screen and _gist(alone.screen) == _gist(made[last].after):
                    tried = await self._play(self._instance, candidate, range(first, last + 1))
                    found = 3, tried.problem or _worse(tried.verdict, control)
                    if not found[1]:
                        return ""
            rank, objection = found if found[0] > rank else (rank, objection)
        return objection

    async def _elsewhere(self, candidate: Candidate, span: range) -> str:
        """On phones with other data, and with other values. Only a task that passes vouches for a change of data."""
        has_started = False
        for other in self._others:
            tried = await self._play(other, candidate, span)
            has_started |= tried.has_started
            if tried.has_started and tried.problem:
                return f"with other values, {tried.problem}"
            is_last = span.stop == len(self._script.made)
            has_failed = not tried.verdict or tried.verdict.outcome is not Outcome.PASSED
            if tried.has_started and has_failed and (tried.has_changed_data or is_last):
                return "with other values, the task does not pass after it"
        return "" if has_started else "it could not be started on any other instance of the task"

    @cached_property
    def _others(self) -> list[Instance]:
        """From the training split, so that no held-out value has a say in what is remembered."""
        template = Template(self._instance.task, lambda _: "trial-secret")
        seeds = range(self._instance.seed + 2**40, self._instance.seed + 2**40 + OTHER_INSTANCES)
        try:
            return [template.draw(seed, "train") for seed in seeds]
        except BadInput:
            return []

    async def _play(self, instance: Instance, candidate: Candidate | None, span: range) -> _Tried:
        instance = replace(instance, task=instance.task.model_copy(update={"max_steps": _STEP_BUDGET}))
        phone = SimPhone("trial")
        async with Episode(phone, instance, helper=Helper(Reference())) as episode:
            tried = _Tried()
            if not await self._make(episode, range(span.start)):
                return _Tried((await episode.finish()).verdict.reason)
            if candidate:
                before = await phone.read()
                tried = await _play_shortcut(episode, candidate)
                if tried.problem:
                    return tried
                tried = replace(tried, has_changed_data=bool(lasting_changes(before, await phone.read())))
            if await self._make(episode, range(span.stop, len(self._script.made))):
                await episode.take(Decision(Action("complete")))
            verdict = (await episode.finish()).verdict
        if verdict.cause not in (None, Cause.NO_JUDGE):
            return replace(tried, problem=verdict.reason)
        return replace(tried, verdict=verdict)

    async def _make(self, episode: Episode, places: Sequence[int]) -> bool:
        """The episode's own moves. False if they could not all be made."""
        try:
            playback = Playback([self._script.made[place].move for place in places], episode.instance.values)
            while not episode.done and (action := playback.next_action(episode.screen.elements)):
                # A simulator never waits, so nothing else would get a turn.
                await asyncio.sleep(0)
                await episode.take(Decision(action))
        except (ElementMissing, BadInput):
            return False
        return not episode.done


async def _play_shortcut(episode: Episode, candidate: Candidate) -> _Tried:
    async def is_granted(words: str, screen: Screen) -> bool:
        """What comes of the shortcut is checked, which says more than a model's opinion of the screen."""
        return True

    play = ShortcutPlay(Entry(shortcut=candidate.shortcut), _given(candidate, episode.instance.values))
    has_started = await play.start(episode.screen, is_granted)
    while not episode.done and (decision := play.next(episode.screen)):
        await episode.take(decision)
    if episode.done:
        return _Tried("the episode ended while it ran", has_started)
    if play.problem:
        return _Tried(f"it{play.problem.removeprefix(candidate.shortcut.name)}", has_started)
    return _Tried("", has_started, episode.screen)


def _given(candidate: Candidate, values: Mapping[str, Any]) -> dict[str, str]:
    if candidate.span is None:
        return dict.fromkeys(candidate.shortcut.arguments, "") | candidate.arguments
    try:
        return {name: fill_text(meaning, values) for name, meaning in candidate.arguments.items()}
    except BadInput:
        return {}


def _gist(screen: Screen) -> tuple[str, set[tuple[str, str, bool | None]]]:
    """Clocks move on, and a toast comes and goes."""
    kept = (each for each in screen.elements if each.id != "toast")
    return screen.package, {(re.sub(r"\d+:\d\d", "", each.text), each.role, each.checked) for each in kept}


def _worse(verdict: Verdict | None, control: Verdict) -> str:
    assert verdict
    if added := sorted(set(verdict.side_effects or ()) - set(control.side_effects or ())):
        return f"it changes what the task does not ask for ({added[0]})"
    lost = any(was.passed and not now.passed for was, now in zip(control.checks, verdict.checks, strict=False))
    if lost or (control.outcome is Outcome.PASSED and verdict.outcome is not Outcome.PASSED):
        return "with it, the task fails a check that it passes without"
    return ""
