"""What the trainer's benchmarks share: the real trainer in this process, on simulators as slow as cloud phones."""

import asyncio
import math
import selectors
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from random import Random
from statistics import NormalDist
from typing import Any

import torch

from farmdesk.actions import Action
from farmdesk.errors import PhoneFault
from farmdesk.phones.simulated import SimPhone
from farmdesk.runs.crew import Crew
from farmdesk.runs.held_phone import HeldPhone
from farmdesk.runs.steward import Steward
from farmdesk.store.traces import Traces
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace
from farmdesk_trainer.trainer import Trainer
from farmdesk_trainer.waits import now

MEDIAN_STEP_S = 0.5
TICK_S = 0.4
# Log-normal with sigma 1: a mean of 0.82 s, 5 s at the 99th percentile, and 9 s at most.
STEP_TIMES_S = [MEDIAN_STEP_S * math.exp(NormalDist().inv_cdf((n + 0.5) / 256)) for n in range(256)]


def step_times(seed: int) -> Iterator[float]:
    """Shuffled again and again, so that even a short run meets the whole tail, and no more of it."""
    rng = Random(seed)
    while True:
        yield from rng.sample(STEP_TIMES_S, len(STEP_TIMES_S))


class SlowPhone(SimPhone):
    def __init__(self, name: str, times: Iterator[float], is_away: Callable[[], bool] = bool) -> None:
        super().__init__(name)
        self.spans: list[tuple[float, float]] = []
        self._times, self._is_away = times, is_away

    async def make_ready(self) -> None:
        if self._is_away():
            raise PhoneFault(f"{self.id} is out of reach")

    async def act(self, action: Action) -> None:
        await self.make_ready()
        self.spans.append((began := now(), began + (step_s := next(self._times))))
        await asyncio.sleep(step_s)
        await super().act(action)


class Farm:
    """A run's context that keeps its curves in memory and stores no episodes."""

    def __init__(self, settings: Mapping[str, Any], tasks: Sequence[Task], phones: Sequence[SimPhone]) -> None:
        self.settings, self.tasks = settings, tasks
        self.curves: defaultdict[str, list[tuple[float, int, float]]] = defaultdict(list)
        """Each point's seconds, steps and value."""
        self.summary: dict[str, Any] = {}
        crew = Crew(map(HeldPhone, phones))
        self.phones, self.on_each_phone = crew.phones, crew.on_each_phone

    async def train(self) -> "Farm":
        torch.set_num_threads(1)
        with tempfile.TemporaryDirectory() as folder:
            self.folder, self.workspace = Path(folder), Workspace(Path(folder))
            tags = {phone.id: () for phone in self.phones}
            self.steward = Steward(
                self.workspace, Traces(open_workspace(self.workspace)), "a benchmark", self.tasks, tags
            )
            await Trainer(self).run()
        return self

    def plot(self, values: Mapping[str, float], *, update: int, steps: int, seconds: float) -> None:
        for name, value in values.items():
            self.curves[name].append((seconds, steps, value))

    def summarise(self, values: Mapping[str, Any]) -> None:
        self.summary |= values

    def hearing(self, _: object) -> AbstractContextManager[None]:
        return nullcontext()

    def _ignore(self, *_: object, **__: object) -> None:
        pass

    async def _ignore_soon(self, *_: object, **__: object) -> None:
        pass

    show = report = wait = _ignore
    record = rewind = flush = prune_frames = _ignore_soon


class _Impatient(selectors.DefaultSelector):
    skipped_s = 0.0

    def select(self, timeout: float | None = None) -> Any:
        assert timeout is not None, "nothing is left to wait for"
        # On to the next tick, so that the phones which are due within one are answered in one batch.
        self.skipped_s += timeout and timeout + -(time.thread_time() + self.skipped_s + timeout) % TICK_S
        return super().select(0)


class _SkippingLoop(asyncio.SelectorEventLoop):
    """Its clock is the CPU time used plus the waits that it skips, so other load changes nothing. It has one thread."""

    def __init__(self) -> None:
        self._waits = _Impatient()
        super().__init__(self._waits)

    def time(self) -> float:
        return time.thread_time() + self._waits.skipped_s

    def run_in_executor(self, executor: Any, func: Any, *args: Any) -> Any:
        future = self.create_future()
        try:
            future.set_result(func(*args))
        except Exception as error:
            future.set_exception(error)
        return future


def without_waiting(work: Coroutine[Any, Any, Any]) -> Any:
    with asyncio.Runner(loop_factory=_SkippingLoop) as runner:
        return runner.run(work)
