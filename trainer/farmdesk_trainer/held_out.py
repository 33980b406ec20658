"""The test of a policy on instances that training never draws."""

import asyncio
from collections.abc import Sequence
from functools import partial
from statistics import fmean

from farmdesk.episodes.play import play
from farmdesk.errors import FarmDeskError
from farmdesk.phones.protocol import Phone
from farmdesk.records import Cause, Outcome, Trajectory
from farmdesk.runs.job import RunContext
from farmdesk.tasks.instances import Template
from farmdesk_trainer.inference import PolicyAgent
from farmdesk_trainer.progress import HeldOutScore


async def play_held_out(
    context: RunContext, templates: Sequence[Template], agent: PolicyAgent, instances: int
) -> list[Trajectory]:
    """The same instances for every run and every checkpoint. A phone that fails plays no more of them."""
    waiting = ((template, seed) for seed in range(instances) for template in templates)
    played: list[Trajectory] = []

    async def play_on(phone: Phone) -> None:
        for template, seed in waiting:
            instance = template.draw(seed, "held-out")
            watch = partial(context.show, phone, instance.instruction)
            played.append(await play(phone, instance, agent, pixels=True, watch=watch))
            if played[-1].verdict.cause is Cause.PHONE:
                return

    async with asyncio.TaskGroup() as group:
        for phone in context.phones:
            group.create_task(play_on(phone))
    if next(waiting, None) or all(trajectory.verdict.outcome is Outcome.UNSCORED for trajectory in played):
        raise FarmDeskError(
            f"The held-out test could not be scored ({played[-1].verdict.reason}); mend that, and resume"
        )
    return played


def score_held_out(templates: Sequence[Template], played: Sequence[Trajectory]) -> HeldOutScore:
    def rate(task_ids: set[str]) -> float | None:
        outcomes = [trajectory.verdict.outcome for trajectory in played if trajectory.task_id in task_ids]
        scored = [outcome is Outcome.PASSED for outcome in outcomes if outcome is not Outcome.UNSCORED]
        return fmean(scored) if scored else None

    return HeldOutScore(
        with_parameters=rate({template.task.id for template in templates if template.held_out_parameters}),
        without_parameters=rate({template.task.id for template in templates if not template.held_out_parameters}),
        by_task={template.task.id: rate({template.task.id}) for template in templates},
    )
