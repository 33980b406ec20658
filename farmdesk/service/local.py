"""The whole API, in this process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import get_args

from farmdesk.service import views
from farmdesk.service.background import Background
from farmdesk.service.bench import Bench
from farmdesk.service.labels import LabelOperations
from farmdesk.service.phones import PhoneOperations
from farmdesk.service.run_phones import RunPhones
from farmdesk.service.runs import RunOperations
from farmdesk.service.tasks import TaskOperations
from farmdesk.service.trials import Trials
from farmdesk.store.database import Database
from farmdesk.store.frames import Frames
from farmdesk.store.label_sets import LabelSets
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.task_sets import TaskSets
from farmdesk.store.workspace_store import change_counts, open_workspace
from farmdesk.workspace import Workspace

WATCH_EVERY_S = 0.5


class Service(PhoneOperations, TaskOperations, RunOperations, LabelOperations):
    def __init__(self, workspace: Workspace, database: Database, background: Background) -> None:
        super().__init__(workspace)
        self._database = database
        self._bench = Bench(workspace, SavedPhones(database), background)
        self._run_phones = RunPhones(workspace, background)
        self._trials = Trials(self._bench, background)
        self._task_sets = TaskSets(database)
        self._label_sets = LabelSets(database, Frames(workspace.frames))

    async def events(self) -> AsyncIterator[views.Topic]:
        """Each topic once, so that nothing is missed while a caller subscribes, and then whenever it has changed.

        Commands and runs tell nobody of what they do, so this compares what is on disk.
        """
        before: dict[str, object] = {}
        while True:
            counts = await asyncio.to_thread(change_counts, self._database)
            now: dict[str, object] = {
                "phones": await self.list_phones(),
                "runs": await self.list_runs(),
                "tasks": counts.get("tasks", 0),
                "labels": counts.get("labels", 0),
            }
            for topic in get_args(views.Topic):
                if now[topic] != before.get(topic):
                    yield topic
            before = now
            await asyncio.sleep(WATCH_EVERY_S)


@asynccontextmanager
async def open_service(workspace: Workspace) -> AsyncIterator[Service]:
    """Leaving it ends its trials, whose teardown then runs. Runs live on."""
    database = await asyncio.to_thread(open_workspace, workspace)
    background = Background()
    try:
        yield Service(workspace, database, background)
    finally:
        await background.close()
