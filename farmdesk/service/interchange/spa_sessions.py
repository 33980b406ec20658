"""SPA-Bench's results: SESSION/TASK/AGENT/ holds 0.png, 1.png and so on, and log.json."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from farmdesk.actions import Action
from farmdesk.errors import BadInput, explain
from farmdesk.records import Cause, Ending, Exchange, Outcome, Verdict
from farmdesk.service.interchange.files import Files, read
from farmdesk.service.interchange.images import image_size
from farmdesk.service.interchange.lines import Frame, LaterVerdict, Line, Origin, Placed, Reading, remark, verdict_of
from farmdesk.service.interchange.spa_actions import spa_action
from farmdesk.service.interchange.spa_results import Result, read_results
from farmdesk.service.jobs import Report
from farmdesk.tasks.criteria import criteria_of
from farmdesk.tasks.importers.found import joined
from farmdesk.tasks.importers.limits import MAX_MEGABYTES
from farmdesk.tasks.importers.text import decoded
from farmdesk.tasks.model import Task

_SCREENSHOT = re.compile(r"([0-9]{1,9})\.(?:png|jpg)")
# Where its judge puts copies of the screenshots, with the actions drawn on them.
_DRAWN_ON = ("tap_only", "tap_and_text")
_TO_BE_RERUN = ("1", "3")
_GAVE_UP = ("2", "5")
_OUT_OF_STEPS = "4"


class _Detail(BaseModel):
    detail: Any = ""


class _Entry(BaseModel):
    """A step, or the totals that end a log."""

    step: int | None = None
    action: tuple[str, _Detail] | None = None
    response: Any = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    finish_signal: bool | None = None
    elapsed_time_exec: float = 0


_LOG = TypeAdapter(list[_Entry])


def read_sessions(
    files: Files, listings: Sequence[str], library: Callable[[], Iterable[Task]], report: Report
) -> Reading:
    """`library` gives the workspace's tasks, since only they say how a cross-app task is split."""
    screenshots: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for name in files.names(depth=4):
        folder, base = posixpath.split(name)
        if (numbered := _SCREENSHOT.fullmatch(base)) and posixpath.basename(folder) not in _DRAWN_ON:
            screenshots[folder].append((int(numbered[1]), name))
    splits = cache(lambda: {(task.id, task.instruction): task for task in library() if task.subtasks})
    lines: list[Placed] = []
    unknown: list[str] = []
    broken: list[str] = []
    unsplit: list[str] = []
    unmapped: list[str] = []
    for listing in listings:
        top = posixpath.dirname(listing)
        session = posixpath.basename(top) or files.name
        results = read_results(f"{files.label}/{listing}", read(files, listing, MAX_MEGABYTES))
        for folder in sorted(screenshots):
            within = posixpath.relpath(f"/{folder}", f"/{top}")
            task_folder, _, agent = within.partition("/")
            if within.startswith(".") or "/" in agent:
                continue
            report("Reading trajectories", len(lines), len(screenshots))
            item = f"{session}/{within}"
            if not (result := results.get(task_folder)):
                unknown.append(item)
            elif result.exit_code(agent) in _TO_BE_RERUN and not result.judgements(agent):
                broken.append(item)
            else:
                task = result.task
                if task.extra.get("is_cross_app"):
                    split = splits().get((task.id, task.instruction))
                    result = result._replace(task=joined(task, split) if split else task)
                    unsplit += [] if split else [item]
                place = f"{files.label}/{folder}"
                try:
                    line, is_mapped = _line(files, folder, sorted(screenshots[folder]), result, agent, item)
                except ValidationError as error:
                    raise BadInput(f"{place}: {explain(error)}") from None
                lines.append(Placed(place, line))
                unmapped += [] if is_mapped else [item]
    remarks = [
        *remark("Left out, as results.csv has no such task", unknown),
        *remark("Left out, as SPA-Bench broke off and wants them played again", broken),
        *remark("Not split by app, as no task set has SPA-Bench's split files for them", unsplit),
        *remark("Actions that could not be told became noop, with their words as the thought, in", unmapped),
    ]
    return Reading("SPA-Bench trajectories", lines, remarks)


def _line(
    files: Files, folder: str, screenshots: list[tuple[int, str]], result: Result, agent: str, item: str
) -> tuple[Line, bool]:
    """With whether all its actions were understood."""
    log = _log(files, f"{folder}/log.json")
    steps = {entry.step: entry for entry in log if entry.action}
    frames, actions, is_mapped = [], [], True
    for number, image in screenshots:
        frame, action = Frame(image=image), None
        # Step 1 was taken on 0.png.
        if (entry := steps.get(number + 1)) and entry.action:
            name, detail = entry.action[0], entry.action[1].detail
            if not (action := spa_action(name, detail, image_size(files, image))):
                frame.thought, action, is_mapped = f"{name}: {detail}", Action("noop"), False
            if isinstance(entry.response, str):
                frame.exchange = Exchange(entry.response, 0, entry.prompt_tokens or 0, entry.completion_tokens or 0)
        frames.append(frame)
        if action or number != screenshots[-1][0]:
            actions.append(action or Action("noop"))

    totals, task = log[-1] if log else _Entry(), result.task
    judgements = result.judgements(agent)
    verdict = Verdict(Outcome.UNSCORED, "SPA-Bench has not evaluated it", Cause.NO_JUDGE)
    for first in judgements[:1]:
        reward = None if first.cause else float(first.outcome is Outcome.PASSED)
        verdict = Verdict(first.outcome, first.reason, first.cause, reward=reward, judgement=first)
    line = Line(
        item=item,
        task=task.id,
        instruction=task.instruction,
        frames=frames,
        actions=actions,
        ending=_ending(totals.finish_signal, result.exit_code(agent), actions),
        criteria=criteria_of(task),
        definition=task.to_json(),
        result=verdict,
        later={each.judge: LaterVerdict(verdict=verdict_of(each.outcome), judgement=each) for each in judgements[1:]},
        duration_s=totals.elapsed_time_exec,
        origin=Origin(run=item.partition("/")[0], phone=result.of_run(agent, "device")),
    )
    return line, is_mapped


def _log(files: Files, name: str) -> list[_Entry]:
    """Trajectories that people made have none."""
    if files.size(name) is None:
        return []
    place = f"{files.label}/{name}"
    try:
        return _LOG.validate_json(decoded(read(files, name, 4 * MAX_MEGABYTES), place))
    except ValidationError as error:
        raise BadInput(f"{place}: {explain(error)[:300]}; mend it, or remove it to do without the actions") from None


def _ending(finished: bool | None, exit_code: str, actions: list[Action]) -> Ending:
    if finished:
        return Ending.COMPLETE
    if exit_code in _GAVE_UP or Action("abort") in actions:
        return Ending.ABORT
    return Ending.COMPLETE if finished is None and exit_code != _OUT_OF_STEPS else Ending.CUT_OFF
