"""The threads on which a served simulator is used."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from farmdesk.sim import Simulator
from farmdesk.sim.shell.handset import changing, handset_of

T = TypeVar("T")

_MOST_THREADS = 32


class Worker:
    """One a device. Requests run side by side, as on a phone, so that a probe never waits for a screenshot."""

    def __init__(self, simulator: Simulator) -> None:
        self.simulator = simulator
        self.handset = handset_of(simulator)
        self._threads = ThreadPoolExecutor(_MOST_THREADS, thread_name_prefix="served-device")

    async def run(self, work: Callable[[Simulator], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, self.simulator)

    async def change(self, work: Callable[[Simulator], T]) -> T:
        """For quick work that may change the state, outside the shell."""

        def in_turn(sim: Simulator) -> T:
            with changing(sim):
                return work(sim)

        return await self.run(in_turn)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
