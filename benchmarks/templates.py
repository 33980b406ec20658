"""Each built-in template against its reference, `idle` and near misses: `benchmarks/templates.py [SEEDS] [PREFIX]`.

Even seeds are tidy English phones. Odd ones have every kind of mess, and mixed languages, fonts and screens.
PREFIX keeps the templates whose id begins with it. Prints each problem, and then one line of JSON.
"""

import asyncio
import json
import sys
from collections import Counter

from farmdesk.agents.baselines import Idle, Reference
from farmdesk.agents.near_misses import near_misses
from farmdesk.conditions import EVERYTHING
from farmdesk.episodes.play import play
from farmdesk.errors import BadInput
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Outcome
from farmdesk.tasks.files import built_in_sets, built_in_tasks
from farmdesk.tasks.instances import Template
from farmdesk.tasks.model import Task

SPLITS = ("train", "train", "held-out", "held-out")


async def problem_of(task: Task, seeds: int, counts: Counter[str]) -> str | None:
    templates = Template(task), Template(task.model_copy(update={"conditions": EVERYTHING}))
    for seed in range(seeds):
        template = templates[seed % 2]
        instance = template.draw(seed, SPLITS[seed % 4])
        where = f"{task.id} (seed {seed}, {instance.instruction!r})"
        solved, idled = [await play(SimPhone("sim"), instance, agent) for agent in (Reference(), Idle())]
        if (verdict := solved.verdict).outcome is not Outcome.PASSED:
            failed = [f"{check.name}: {check.found}" for check in verdict.checks if not check.passed]
            causes = [
                verdict.reason,
                *(step.note for step in solved.steps[-1:]),
                *failed,
                *(verdict.side_effects or ()),
            ]
            return f"{where}: the reference fails after {len(solved.steps)} steps: {'; '.join(filter(None, causes))}"
        if idled.verdict.outcome is not Outcome.FAILED:
            return f"{where}: idle does not fail"
        counts.update(instances=1, **{f"{task.difficulty} instances": 1, f"{task.difficulty} steps": len(solved.steps)})
        for miss in () if seed % 2 else await near_misses(template, instance):
            counts[miss.kind] += 1
            if miss.passed:
                return f"{where}: it passes {miss.what}"
    return None


async def main(seeds: int, prefix: str) -> None:
    counts: Counter[str] = Counter()
    for task in (task for name in built_in_sets() for task in built_in_tasks(name) if task.id.startswith(prefix)):
        try:
            problem = await problem_of(task, seeds, counts)
        except BadInput as error:
            problem = str(error)
        counts.update(templates=1, problems=bool(problem))
        if problem:
            print(problem, flush=True)
    print(json.dumps(dict(sorted(counts.items()))))


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 20, sys.argv[2] if sys.argv[2:] else ""))
