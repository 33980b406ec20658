"""What a training run is like before launch, and what comes of it. Heavy things are imported late, on a thread."""

import asyncio
from functools import partial
from typing import Any

from farmdesk.plugins import load_plugin
from farmdesk.runs.folder import RunFolder
from farmdesk.service.base import Operations
from farmdesk.service.training.api import Drift, Preflight, Stretch
from farmdesk.service.training.installing import install_vllm
from farmdesk.service.viewing import check_page, episode_row
from farmdesk.service.views import EpisodePage
from farmdesk.store.training_history import TrainingHistory


class TrainingOperations(Operations):
    async def check_training(self, settings: dict[str, Any], thorough: bool = True) -> Preflight:
        job = (await asyncio.to_thread(load_plugin, "jobs", "training"))()
        checked: Preflight = await job.preflight(self.workspace, settings, thorough)
        return checked

    async def install_vllm(self, job: str = "") -> None:
        await self._jobs.run(job, partial(install_vllm, self.workspace))

    async def list_checkpoints(self) -> list[str]:
        def references() -> list[str]:
            found = []
            for folder in sorted(RunFolder.all(self.workspace), key=lambda folder: folder.name):
                for name in sorted((file.stem for file in folder.path.glob("checkpoints/*")), reverse=True):
                    if name == "best" or name.isdecimal():
                        found.append(f"{folder.name}@{name.lstrip('0') or 0}")
            return found

        return await asyncio.to_thread(references)

    async def episodes_of(self, run: str, stretch: Stretch, offset: int = 0, limit: int = 200) -> EpisodePage:
        def read() -> EpisodePage:
            history = TrainingHistory(self._readable_run(run).path)
            total, summaries = history.episodes(**dict(stretch), offset=offset, limit=limit)
            return EpisodePage(total=total, rows=[episode_row(run, summary) for summary in summaries])

        check_page(offset, limit)
        return await asyncio.to_thread(read)

    async def judge_drift(self, run: str) -> Drift:
        def measure() -> Drift:
            from farmdesk.service.training.drift import drift_of

            return drift_of(self._database, self._label_sets, self._readable_run(run))

        return await asyncio.to_thread(measure)

    async def tensorboard_events(self, run: str) -> bytes:
        def write() -> bytes:
            from farmdesk.service.training.events import events_of

            return events_of(self._readable_run(run))

        return await asyncio.to_thread(write)

    def _readable_run(self, run: str) -> RunFolder:
        folder = RunFolder.find(self.workspace, run)
        # Refuses a run from a newer release.
        folder.manifest()
        return folder
