"""A bad network: random drops, outages, freezes and latency."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from farmdesk.sim.adbd.device import ServedDevice

KINDS = ("drop", "offline", "freeze", "latency")

_LATENCY_S = (0.1, 0.8)


@dataclass(frozen=True, slots=True)
class FaultEvent:
    address: str
    kind: str
    """One of `KINDS`. A drop ends as soon as it has started."""
    started: bool
    """False for its end, from which on the device is well."""
    time_s: float
    """As `time.time()` gives it, so that another process can compare."""


async def run_flaky(
    devices: Sequence[ServedDevice],
    seed: int,
    report: Callable[[FaultEvent], None],
    *,
    calm_s: tuple[float, float] = (15, 90),
    lasting_s: tuple[float, float] = (2, 20),
) -> None:
    """Until cancelled, which ends every fault. Each device has one at a time, in an order that the seed fixes."""

    async def trouble(device: ServedDevice, rng: Random) -> None:
        while True:
            await asyncio.sleep(rng.uniform(*calm_s))
            kind = rng.choice(KINDS)
            report(FaultEvent(device.address, kind, True, time.time()))
            try:
                await _inflict(device, kind, rng.uniform(*lasting_s), rng.uniform(*_LATENCY_S))
            finally:
                report(FaultEvent(device.address, kind, False, time.time()))

    async with asyncio.TaskGroup() as group:
        for index, device in enumerate(devices):
            group.create_task(trouble(device, Random(f"flaky/{seed}/{index}")))


async def _inflict(device: ServedDevice, kind: str, lasting_s: float, latency_s: float) -> None:
    if kind == "drop":
        device.drop()
        return
    name, value = {"offline": ("offline", True), "freeze": ("frozen", True), "latency": ("latency_s", latency_s)}[kind]
    before = getattr(device.faults, name)
    setattr(device.faults, name, value)
    try:
        await asyncio.sleep(lasting_s)
    finally:
        setattr(device.faults, name, before)
