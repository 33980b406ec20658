"""Having a model propose tasks from a run's failures, and recording what becomes of each."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from farmdesk.agents.own import ask_model
from farmdesk.agents.proposing.asking import Failure, read_task, request
from farmdesk.agents.proposing.leaks import leak
from farmdesk.agents.proposing.verifying import flaw, reservation
from farmdesk.errors import BadInput
from farmdesk.models.chat import Message, Reply
from farmdesk.records import Outcome
from farmdesk.runs.folder import RunFolder
from farmdesk.store.proposed_tasks import ProposedTask, ProposedTasks, Standing
from farmdesk.store.run_store import RunStore
from farmdesk.store.task_sets import check_editable
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.instances import Template
from farmdesk.tasks.model import Task
from farmdesk.uncut import uncut

_LONGEST_REASON = 1000


class _Finding(NamedTuple):
    standing: Standing
    reason: str
    task: Task | None = None
    may_mend: bool = True


class Proposer:
    def __init__(self, folder: RunFolder, model: str, task_set: str = "", kept_apart: Sequence[Task] = ()) -> None:
        """Blocks. The run's own validation tasks are kept apart as well."""
        manifest = folder.manifest()
        self._task_set = task_set or f"{folder.name}-proposed"
        check_editable(self._task_set)
        self._run_id, self._model, self._complete = manifest.id, model, ask_model(model, folder.workspace)
        self._conditions = str(manifest.settings.get("conditions") or "")
        self._store = ProposedTasks(open_workspace(folder.workspace))
        tasks, aside = (
            [Task.model_validate(each) for each in manifest.tasks],
            manifest.settings.get("validation_ids", ()),
        )
        self._validation = [*kept_apart, *(task for task in tasks if task.id in aside)]
        self._trained = [task for task in tasks if task.id not in aside]

    async def so_far(self) -> list[ProposedTask]:
        return await asyncio.to_thread(self._store.of_run, self._run_id)

    async def propose(self, failures: Sequence[Failure]) -> ProposedTask:
        """From the first of those that have given the fewest. A model that is down raises, and leaves no record."""
        earlier = await self.so_far()
        used = Counter(each.failed_task for each in earlier)
        failure = min(failures, key=lambda each: used[each.task.id])
        known = [task for each in earlier if each.standing != "rejected" and (task := each.task)]
        messages: list[Message] = request(failure, [task.instruction for task in known])
        found = await self._examine(reply := await self._complete(messages), known)
        if found.may_mend:
            again = f"{found.reason}. Reply with the whole task again, mended if it can be."
            echo = reply.text.encode(errors="replace").decode().strip() or "(nothing)"
            messages += [{"role": "assistant", "content": echo}, {"role": "user", "content": again}]
            second = await self._examine(await self._complete(messages), known)
            found = found if second.standing == "rejected" and found.task else second
        proposed = ProposedTask(
            run_id=self._run_id,
            at=datetime.now(UTC),
            proposer=self._model,
            failed_task=failure.task.id,
            task_set=self._task_set,
            standing=found.standing,
            reason=found.reason[:_LONGEST_REASON].encode(errors="replace").decode(),
            content=found.task.to_json() if found.task else {},
        )
        return await uncut(asyncio.to_thread(self._store.add, proposed))

    async def _examine(self, reply: Reply, known: Sequence[Task]) -> _Finding:
        try:
            return await self._try(read_task(reply), known)
        except BadInput as error:
            return _Finding("rejected", str(error))
        except Exception as error:
            # A model may put any value anywhere in a simulator's state, and its slip must not end a run.
            return _Finding("rejected", f"It breaks the simulator ({type(error).__name__}: {error})")

    async def _try(self, task: Task, known: Sequence[Task]) -> _Finding:
        await asyncio.to_thread(Template(task).draw, 0, "train")
        if leaked := await asyncio.to_thread(leak, task, self._validation, self._trained):
            # Asked again, a model would only look for the nearest wording that gets through.
            return _Finding("rejected", leaked, task, may_mend=False)
        if any(task.instruction.casefold() == each.instruction.casefold() for each in (*known, *self._trained)):
            return _Finding("rejected", "There is such a task already", task)
        why = await flaw(task)
        if not why and self._conditions and (why := await flaw(task.under(self._conditions))):
            why += f", under the run's conditions ({self._conditions})"
        if why:
            return _Finding("waiting", why, task, may_mend=bool(task.solution) and not task.needs_judge)
        if why := reservation(task):
            return _Finding("waiting", why, task, may_mend=False)
        sound = "On a simulator its solution passes, doing nothing and near misses fail, and its teardown works"
        return _Finding("verified", sound, task, may_mend=False)


def stored_failures(folder: RunFolder, kept_apart: Sequence[Task] = ()) -> list[Failure]:
    """Blocks. The latest of each task, and if it can be one that was kept, with the most often failed first."""
    manifest = folder.manifest()
    if manifest.settings.get("split") == "held-out":
        raise BadInput(f"Run {folder.name} played held-out instances, which are never learnt from; choose another run")
    aside = {*manifest.settings.get("validation_ids", ()), *(task.id for task in kept_apart)}
    tasks = {each["id"]: Task.model_validate(each) for each in folder.played_tasks() if each["id"] not in aside}
    latest: dict[str, Failure] = {}
    times: Counter[str] = Counter()
    for episode in RunStore(folder.path).episodes():
        summary, task = episode.summary, tasks.get(episode.summary.task_id)
        is_own = summary.phase == "task" and summary.stage in ("", "training")
        if task and is_own and summary.outcome is Outcome.FAILED and not task.has_secrets:
            times[task.id] += 1
            if summary.kept or task.id not in latest:
                latest[task.id] = Failure.of(task, episode.trajectory())
    return [latest[task_id] for task_id, _ in times.most_common()]
