"""From an evaluation's episodes to its figures."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import comb
from statistics import fmean

from farmdesk.errors import BadInput
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.scores import Tally
from farmdesk.service.benchmark.api import BenchmarkReport, Figure, Slice, TaskScore
from farmdesk.service.transfer import statistics
from farmdesk.store.run_store import RunStore
from farmdesk.tasks.model import Task

_MEANS = {
    "success": "success_rate", "progress": "progress_rate", "false_complete": "false_complete_rate",
    "side_effects": "side_effect_rate", "overdue": "overdue_rate", "reward": "mean_reward",
}  # fmt: skip
_SLICES: dict[str, Callable[[Task], Iterable[str]]] = {
    "difficulty": lambda task: [task.difficulty],
    "app": lambda task: task.apps or ["none named"],
    "objective": lambda task: [task.objective],
    "composition": lambda task: ["cross-app" if len(task.apps) > 1 else "one app"],
}


@dataclass
class _Played:
    task: Task
    tally: Tally = field(default_factory=Tally)
    steps: int = 0

    @property
    def scored(self) -> int:
        return self.tally.means["success_rate"].count

    @property
    def passed(self) -> int:
        return round(self.tally.means["success_rate"].total)


def pass_at(k: int, tries: int, passed: int) -> float:
    """The chance that k of the tries, picked at random, hold one that passed."""
    return 1 - comb(tries - passed, k) / comb(tries, k)


def report_of(folder: RunFolder, against: RunFolder | None) -> BenchmarkReport:
    ours, theirs = _read(folder), _read(against) if against else {}
    if against and not ours.keys() & theirs.keys():
        raise BadInput(f"Runs {folder.name} and {against.name} have no task in common; compare two of one task set")
    most = max((each.scored for each in ours.values()), default=0)
    ks = sorted({*[k for k in (2, 4, 8) if k < most], most} - {0, 1})
    slices = {}
    for by, names_of in _SLICES.items():
        groups = defaultdict(list)
        for each in ours.values():
            for name in names_of(each.task):
                groups[name].append(each)
        slices[by] = [_slice(name, groups[name], theirs, ks) for name in sorted(groups)]
    tasks = [_task_score(each, theirs.get(name)) for name, each in ours.items()]
    return BenchmarkReport(
        run=folder.name,
        about=_about(folder),
        against=against.name if against else "",
        against_about=_about(against) if against else "",
        notes=_notes(folder, against, tasks),
        overall=_slice("All tasks", list(ours.values()), theirs, ks),
        slices=slices,
        tasks=tasks,
    )


def _read(folder: RunFolder) -> dict[str, _Played]:
    if (manifest := folder.manifest()).kind != "evaluation":
        raise BadInput(f"Run {folder.name} is not an evaluation; evaluate its agent on a task set, and report on that")
    played = {task["id"]: _Played(Task.model_validate(task)) for task in manifest.tasks}
    for episode in RunStore(folder.path).episodes():
        if episode.summary.phase == "task":
            each = played[episode.summary.task_id]
            each.tally.add(episode.detail.verdict)
            each.steps += episode.summary.steps * (episode.detail.verdict.cause is None)
    return played


def _slice(name: str, group: list[_Played], theirs: dict[str, _Played], ks: list[int]) -> Slice:
    by_task = {
        metric: {each.task.id: value for each in group if (value := each.tally.means[mean].value) is not None}
        for metric, mean in _MEANS.items()
    }
    for k in ks:
        by_task[f"pass@{k}"] = {
            each.task.id: pass_at(k, each.scored, each.passed) for each in group if each.scored >= k
        }
    success = by_task["success"]
    others = {task: each.passed / each.scored for task, each in theirs.items() if task in success and each.scored}
    steps = [each.steps / each.scored for each in group if each.scored]
    return Slice(
        name=name,
        tasks=len(group),
        episodes=sum(each.tally.episodes for each in group),
        unscored=sum(each.tally.unscored.total() for each in group),
        steps=fmean(steps) if steps else None,
        figures={metric: Figure(**statistics.rate(rates)._asdict()) for metric, rates in by_task.items() if rates},
        against=Figure(**statistics.rate(others)._asdict()) if others else None,
        gain=Figure(**statistics.gain({t: success[t] - others[t] for t in others})._asdict()) if others else None,
    )


def _task_score(ours: _Played, theirs: _Played | None) -> TaskScore:
    task = ours.task
    return TaskScore(
        task=task.id,
        difficulty=task.difficulty,
        apps=list(task.apps),
        passed=ours.passed,
        scored=ours.scored,
        unscored=ours.tally.unscored.total(),
        other_passed=theirs.passed if theirs else 0,
        other_scored=theirs.scored if theirs else 0,
        differs=bool(theirs and theirs.task.model_copy(update={"conditions": task.conditions}).version != task.version),
    )


def _about(folder: RunFolder) -> str:
    settings = folder.manifest().settings
    parts = [
        f"{settings['agent']} on {settings['tasks']}",
        f"{settings['repeats']} of each",
        f"seed {settings['seed']}",
    ]
    parts += [f"{settings['split']} instances"] * (settings["split"] != "all")
    if memory := settings.get("memory"):
        parts.append(f"memory {memory}, {'evolving' if settings['evolve'] else 'frozen'}")
    return " · ".join(filter(None, (*parts, settings.get("conditions"), settings.get("judge"))))


def _notes(folder: RunFolder, against: RunFolder | None, tasks: list[TaskScore]) -> list[str]:
    runs = [each for each in (folder, against) if each]
    notes = [
        f"{run.name} is {state}, so its figures are partial."
        for run in runs
        if (state := run.status().state) != "finished"
    ]
    if against:
        gains = [task.gain for task in tasks if task.gain is not None]
        better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
        notes.append(
            f"Of the {len(gains)} tasks that both scored, {folder.name} is better on {better} and worse on {worse}."
        )
        if differing := sum(task.differs for task in tasks):
            notes.append(f"Tasks that were edited between the two runs: {differing}. They are marked with a star.")
    return notes
