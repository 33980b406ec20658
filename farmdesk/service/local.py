"""The whole API, in this process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import get_args

from farmdesk.episodes.inbox import Request
from farmdesk.service import views
from farmdesk.service.audits.operations import AuditsOperations
from farmdesk.service.background import Background
from farmdesk.service.benchmark.operations import BenchmarkOperations
from farmdesk.service.calibration.operations import CalibrationOperations
from farmdesk.service.changes import Changes
from farmdesk.service.edits.operations import EditsOperations
from farmdesk.service.exports.operations import ExportsOperations
from farmdesk.service.fleet.control import ControlOperations
from farmdesk.service.fleet.farm import Farm
from farmdesk.service.fleet.roster import RosterOperations
from farmdesk.service.interchange.operations import InterchangeOperations
from farmdesk.service.judges.operations import JudgesOperations
from farmdesk.service.labelling.operations import LabellingOperations
from farmdesk.service.memory.operations import MemoryOperations
from farmdesk.service.metrics.operations import MetricsOperations
from farmdesk.service.models.operations import ModelsOperations
from farmdesk.service.outlines.operations import OutlinesOperations
from farmdesk.service.oversight.operations import OversightOperations
from farmdesk.service.proposals.operations import ProposalsOperations
from farmdesk.service.runs.operations import RunOperations
from farmdesk.service.sharing.operations import SharingOperations
from farmdesk.service.simulator.operations import SimulatorOperations
from farmdesk.service.studio.operations import StudioOperations
from farmdesk.service.tasks.operations import TaskOperations
from farmdesk.service.teams.operations import TeamsOperations
from farmdesk.service.training.operations import TrainingOperations
from farmdesk.service.transfer.operations import TransferOperations
from farmdesk.service.upkeep.operations import UpkeepOperations
from farmdesk.service.watchdog.operations import WatchdogOperations, alerts_version, stand_in_for_minders
from farmdesk.store.database import Database
from farmdesk.store.frames import Frames
from farmdesk.store.label_sets import LabelSets
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.task_sets import TaskSets
from farmdesk.store.traces import Traces, switched_off
from farmdesk.store.workspace_store import change_counts, open_workspace
from farmdesk.workspace import Workspace

WATCH_EVERY_S = 0.5


class Service(
    RosterOperations,
    ControlOperations,
    TaskOperations,
    StudioOperations,
    RunOperations,
    AuditsOperations,
    CalibrationOperations,
    ExportsOperations,
    TransferOperations,
    TrainingOperations,
    InterchangeOperations,
    JudgesOperations,
    LabellingOperations,
    MemoryOperations,
    ModelsOperations,
    TeamsOperations,
    EditsOperations,
    WatchdogOperations,
    OversightOperations,
    SharingOperations,
    SimulatorOperations,
    MetricsOperations,
    OutlinesOperations,
    UpkeepOperations,
    ProposalsOperations,
    BenchmarkOperations,
):
    def __init__(self, workspace: Workspace, database: Database, farm: Farm) -> None:
        super().__init__(workspace)
        self._database = database
        self._farm = farm
        self._jobs = farm.jobs
        self._task_sets = TaskSets(database)
        self._label_sets = LabelSets(database, Frames(workspace.frames))
        self._changes = Changes()

    async def list_phones(self) -> list[views.PhoneView]:
        return [*self._changes.note("phones", await super().list_phones())]

    async def changed_runs(self, known: list[str]) -> list[tuple[str, views.RunView | None]]:
        listed = await super().changed_runs(known)
        self._changes.note("runs", [tag for tag, _ in listed])
        return listed

    async def list_requests(self) -> list[Request]:
        requests = await super().list_requests()
        self._changes.note("requests", {each.id for each in requests})
        return requests

    async def stop_all_agents(self) -> list[str]:
        runs, _ = await asyncio.gather(self.stop_all_runs(), self._farm.trials.halt_all())
        return runs

    async def events(self) -> AsyncIterator[views.Topic]:
        """Each topic once, so that nothing is missed while a caller subscribes, and then whenever it has changed.

        Commands and runs tell nobody of what they do, so this compares what is on disk.
        """
        before: dict[str, object] = {}
        while True:
            now = await self._versions()
            for topic in get_args(views.Topic):
                if topic not in before or now[topic] != before[topic]:
                    yield topic
            before = now
            await asyncio.sleep(WATCH_EVERY_S)

    async def _versions(self) -> dict[str, object]:
        counts = await asyncio.to_thread(change_counts, self._database)
        await self.list_phones()
        in_runs = {each for _, run in await self.changed_runs([]) if run for each in run.requests}
        in_trials = {each.id for inbox in self._farm.trials.inboxes for each in inbox.requests}
        self._changes.note("requests", in_runs | in_trials)
        return {
            **{topic: self._changes.counts[topic] for topic in ("phones", "runs", "requests")},
            "tasks": (counts.get("tasks", 0), switched_off(await asyncio.to_thread(self._farm.traces.all))),
            **{topic: counts.get(topic, 0) for topic in ("labels", "models", "judges", "snapshots", "memory")},
            "alerts": await asyncio.to_thread(alerts_version, self.workspace),
        }


@asynccontextmanager
async def open_service(workspace: Workspace, *, one_shot: bool = False) -> AsyncIterator[Service]:
    """Leaving it ends its trials, whose teardown then runs. Runs live on.

    Unless it is `one_shot`, it looks after the ADB phones from the first time that they are listed or shown.
    """
    database = await asyncio.to_thread(open_workspace, workspace)
    background = Background()
    farm = Farm(workspace, SavedPhones(database), Traces(database), background, one_shot=one_shot)
    if not one_shot:
        background.ensure("alerts", lambda: stand_in_for_minders(workspace))
    try:
        yield Service(workspace, database, farm)
    finally:
        await background.close()
        await farm.close()
