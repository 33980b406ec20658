"""The thread on which a served simulator is used."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from farmdesk.sim import Simulator

T = TypeVar("T")


class Worker:
    """One a device: its commands run in turn, and a slow one, such as a screenshot, holds up no other device."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="served-device")

    async def run(self, work: Callable[[Simulator], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, self._simulator)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
