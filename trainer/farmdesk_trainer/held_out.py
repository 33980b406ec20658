"""The test of a policy on instances that training never draws."""

from collections.abc import Sequence
from statistics import fmean

from farmdesk.errors import FarmDeskError
from farmdesk.records import Outcome, Trajectory
from farmdesk.runs.dispatch import Dispatch, Order
from farmdesk.runs.job import RunContext
from farmdesk.tasks.instances import Template
from farmdesk_trainer.inference import PolicyAgent
from farmdesk_trainer.progress import HeldOutScore


async def play_held_out(
    context: RunContext, templates: Sequence[Template], agent: PolicyAgent, instances: int
) -> list[Trajectory]:
    """The same instances for every run and every checkpoint. It waits for lost phones, as all training does."""
    played: list[Trajectory] = []
    scored: set[str] = set()

    async def collect(trajectory: Trajectory) -> None:
        if trajectory.phase == "task":
            played.append(trajectory)
        # A policy that cannot yet do a task's setup has something to learn.
        if trajectory.phase != "teardown" and trajectory.verdict.outcome is not Outcome.UNSCORED:
            scored.add(trajectory.task_id)

    orders = (Order(template, seed) for seed in range(instances) for template in templates)
    await Dispatch(context, agent, "held-out", collect).play_all(orders, patience_s=None)
    # A task that no phone may play is counted, and keeps no other from being trained on.
    tried = [trajectory for trajectory in played if trajectory.phone_id] or played
    if broken := next((trajectory for trajectory in reversed(tried) if trajectory.task_id not in scored), None):
        raise FarmDeskError(
            f"Task {broken.task_id} was never scored ({broken.verdict.reason}); mend that, and train again"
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
