"""The trainer on phones with heavy-tailed steps: `python benchmarks/throughput.py`. Takes six minutes; prints JSON.

The lock-step baseline is the same trainer, on phones that finish each step together, as a vectorised environment's do.
"""

import asyncio
import json
import sys
from collections.abc import Iterator

from slow_farm import Farm, SlowPhone, step_times

from farmdesk.actions import Action
from farmdesk.tasks.files import built_in_tasks
from farmdesk_trainer.waits import now

WARM_UP_S, WINDOW_S = 10, 50


class InStep(SlowPhone):
    def __init__(self, name: str, times: Iterator[float], barrier: asyncio.Barrier) -> None:
        super().__init__(name, times)
        self._barrier = barrier

    async def act(self, action: Action) -> None:
        await super().act(action)
        await self._barrier.wait()


async def measure(count: int, *, lock_step: bool = False) -> dict[str, float]:
    times, barrier = step_times(0), asyncio.Barrier(count)
    phones = [InStep(f"p{n}", times, barrier) if lock_step else SlowPhone(f"p{n}", times) for n in range(count)]
    # Small enough that even 8 phones see updates. It grows with them, as the manual advises.
    settings = {"minutes": 60, "held_out_instances": 0, "batch_steps": 12 * count}
    farm = Farm(settings, built_in_tasks("starter"), phones)
    training = asyncio.create_task(farm.train())
    while not phones[0].spans:
        await asyncio.sleep(0.1)
    start = now() + WARM_UP_S
    await asyncio.sleep(WARM_UP_S + WINDOW_S)
    training.cancel()
    await asyncio.wait([training])
    spans = [span for phone in phones for span in phone.spans]
    busy_s = sum(max(0, min(end, start + WINDOW_S) - max(began, start)) for began, end in spans)
    return {
        "steps_per_s": sum(start <= end < start + WINDOW_S for _, end in spans) / WINDOW_S,
        "busy": busy_s / (count * WINDOW_S),
        "updates": farm.summary["updates"],
        "over_age": sum(farm.summary["dropped_by_task"].values()),
    }


async def main() -> None:
    # As in a run's process.
    sys.setswitchinterval(0.0002)
    free = {count: await measure(count) for count in (8, 32, 256)}
    locked = {count: await measure(count, lock_step=True) for count in (8, 32)}
    print(
        json.dumps(
            {
                "asynchronous": free,
                "lock_step": locked,
                "over_lock_step": {
                    count: free[count]["steps_per_s"] / each["steps_per_s"] for count, each in locked.items()
                },
                "scaling_8_to_256": free[256]["steps_per_s"] / (32 * free[8]["steps_per_s"]),
            }
        )
    )


if __name__ == "__main__":
    asyncio.run(main())
