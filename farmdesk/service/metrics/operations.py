"""Working out a run's metrics, from its state checks or from labels."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field

from farmdesk.errors import BadInput
from farmdesk.records import LACKS_JUDGEMENT, Exit
from farmdesk.runs.folder import RunFolder
from farmdesk.service.base import Operations
from farmdesk.service.metrics.api import Figure, Metrics, Source
from farmdesk.service.metrics.figures import Goals, accuracy, by_share, by_steps
from farmdesk.service.metrics.labelled import Labelled, marked_sets, read_labelled
from farmdesk.store.episodes import StoredEpisode
from farmdesk.store.run_store import RunStore

_NOT_FROM_STATE = {
    "rubrics": "Checks scored no episode; mark its rubrics on the bench",
    "actions": "State cannot tell a right step from a detour; mark the actions on the bench",
    "reflections": "State does not know what the agent expected of a step; mark its reflections on the bench",
}
_UNMARKED = "No episode has all its {} marked; mark them on the bench"


@dataclass
class _Played:
    goals: list[Goals] = field(default_factory=list)
    exits: Counter[str] = field(default_factory=Counter)
    undated: int = 0
    lost: int = 0
    reflects: bool = False

    def add(self, episode: StoredEpisode) -> None:
        verdict, steps = episode.detail.verdict, episode.summary.steps
        if episode.exit is Exit.FAULT or verdict.cause not in (None, *LACKS_JUDGEMENT):
            self.lost += 1
            return
        self.exits[episode.exit.value] += 1
        self.reflects |= any(seen.deliberation and seen.deliberation.reflection for seen in episode.detail.screens)
        if not verdict.cause and not verdict.judgement and not episode.criteria.needs_judge:
            dated = zip(verdict.checks, verdict.held_from or [steps] * len(verdict.checks), strict=True)
            # One that held all along is no achievement, though breaking it is a fault.
            met = [at if each.passed else None for each, at in dated if not (each.passed and each.held_at_start)]
            self.goals += [Goals(met, steps)] * bool(met)
            self.undated += not verdict.held_from and any(after is not None for after in met)


class MetricsOperations(Operations):
    async def run_metrics(self, run: str, source: Source | None = None, label_set: str = "") -> Metrics:
        if label_set and source == "state":
            raise BadInput(f"The metrics cannot come from both state and label set {label_set!r}; choose one")
        return await asyncio.to_thread(self._metrics_of, run, source, label_set)

    def _metrics_of(self, run: str, source: Source | None, label_set: str) -> Metrics:
        folder, played = RunFolder.find(self.workspace, run), _Played()
        if folder.manifest().kind == "training":
            raise BadInput(f"Run {run} is a training run, whose agent changes as it goes; evaluate policy:{run}")
        for episode in RunStore(folder.path).episodes():
            if episode.summary.phase == "task":
                played.add(episode)
        sets = {} if source == "state" else marked_sets(self._database, folder.manifest().id)
        if label_set:
            self._label_sets.require(label_set)
        label_set = label_set or max(sorted(sets), key=lambda name: len(sets[name]), default="")
        if label_set or source == "labels":
            source, found = "labels", read_labelled(self._label_sets, label_set, sets.get(label_set, {}))
            why = {what: _UNMARKED.format(what) for what in _NOT_FROM_STATE}
        else:
            source, why = "state", dict(_NOT_FROM_STATE)
            found = Labelled(played.goals, episodes=Counter(rubrics=len(played.goals)), undated=played.undated)
        if not played.reflects:
            why["reflections"] = "This agent does not reflect on its actions; a team does"

        def figure(what: str, value: float | None) -> Figure:
            return Figure(value=value, episodes=found.episodes[what], why=why[what] if value is None else "")

        curve, ended = by_steps(found.goals), played.exits.total()
        errors = (ended - played.exits[Exit.FINISHED.value]) / ended if ended else None
        return Metrics(
            run=run,
            source=source,
            label_set=label_set,
            satisfaction=figure("rubrics", curve[-1] if curve else None),
            action_accuracy=figure("actions", accuracy(found.actions)),
            reflection_accuracy=figure("reflections", accuracy(found.reflections)),
            termination_error=Figure(value=errors, episodes=ended, why="" if ended else "No episode was played out"),
            exits=dict(played.exits),
            satisfaction_by_steps=curve,
            satisfaction_by_share=by_share(found.goals),
            notes=_notes(found, played.lost),
        )


def _notes(found: Labelled, lost: int) -> list[str]:
    counts = {
        "Episodes left out, as lost to a fault or not fairly played": lost,
        **{f"Episodes left out, as only some of their {what} are marked": n for what, n in found.partly.items()},
        "Episodes left out, as picked for being doubtful": found.doubtful,
        "Episodes whose goals count at their last step, as the step that met them is not known": found.undated,
    }
    return [f"{words}: {number:,}." for words, number in counts.items() if number]
