"""How the baseline agents do on `starter`, over 50 seeds a task: `python benchmarks/starter.py`. Prints JSON."""

import asyncio
import json

from farmdesk.agents.registry import BUILT_IN
from farmdesk.episodes.play import play
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Outcome
from farmdesk.tasks.files import built_in_tasks
from farmdesk.tasks.instances import Split, Template

SEEDS = 50


async def measure(agent: str, split: Split) -> dict[str, object]:
    instances = [Template(task).draw(seed, split) for task in built_in_tasks("starter") for seed in range(SEEDS)]
    played = [await play(SimPhone("sim"), instance, BUILT_IN[agent]()) for instance in instances]
    steps = [len(episode.steps) for episode in played]
    counts = {outcome.value: sum(episode.verdict.outcome is outcome for episode in played) for outcome in Outcome}
    return counts | {"fewest_steps": min(steps), "most_steps": max(steps)}


async def main() -> None:
    splits: tuple[Split, ...] = ("all", "held-out")
    print(json.dumps({agent: {split: await measure(agent, split) for split in splits} for agent in BUILT_IN}, indent=2))


if __name__ == "__main__":
    asyncio.run(main())
