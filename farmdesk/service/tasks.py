"""Operations on task sets."""

import asyncio

from farmdesk.agents import soundness
from farmdesk.agents.registry import load_agent
from farmdesk.runs.evaluation import require_able
from farmdesk.service import views
from farmdesk.service.fleet.farm import Farm
from farmdesk.service.viewing import check_page
from farmdesk.store.task_sets import TaskSets
from farmdesk.tasks.files import built_in_sets, built_in_tasks
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace


class TaskOperations:
    workspace: Workspace
    _farm: Farm
    _task_sets: TaskSets

    async def list_task_sets(self) -> list[views.TaskSetView]:
        def read() -> list[views.TaskSetView]:
            built_in = {name: len(built_in_tasks(name)) for name in built_in_sets()}
            sizes = built_in | self._task_sets.own_sizes()
            return [views.TaskSetView(name=name, count=size, built_in=name in built_in) for name, size in sizes.items()]

        return await asyncio.to_thread(read)

    async def list_tasks(self, task_set: str, offset: int = 0, limit: int = 1000) -> views.TaskPage:
        check_page(offset, limit)
        tasks = await asyncio.to_thread(self._task_sets.tasks, task_set)
        return views.TaskPage(total=len(tasks), tasks=tasks[offset : offset + limit])

    async def save_task(self, task_set: str, task: Task, replaces: str | None = None) -> None:
        await asyncio.to_thread(self._task_sets.save, task_set, task, replaces)

    async def delete_task(self, task_set: str, task_id: str) -> None:
        await asyncio.to_thread(self._task_sets.delete, task_set, task_id)

    async def import_tasks(self, task_set: str, tasks: list[Task]) -> int:
        await asyncio.to_thread(self._task_sets.import_all, task_set, tasks)
        return len(tasks)

    async def check_tasks(self, task_set: str) -> list[str]:
        # On a loop of its own, because simulators never wait and would keep this one busy.
        return await asyncio.to_thread(lambda: asyncio.run(soundness.check_tasks(self._task_sets.tasks(task_set))))

    async def start_trial(self, task: Task, phone_id: str, agent: str | None, seed: int) -> views.Trial:
        player = None
        if agent is not None:
            player = await asyncio.to_thread(load_agent, agent, self.workspace)
            require_able(player, agent, task)
        instance = await asyncio.to_thread(instantiate, task, seed)
        return (await self._farm.trials.start(phone_id, instance, player)).view()

    async def get_trial(self, trial_id: str) -> views.Trial:
        return self._farm.trials.find(trial_id).view()

    async def finish_trial(self, trial_id: str) -> views.Trial:
        trial = self._farm.trials.find(trial_id)
        await trial.finish()
        return trial.view()
