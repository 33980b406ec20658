"""Whether a proposed task may be trained on with nobody's approval."""

import asyncio

from farmdesk.agents.soundness import check_tasks, is_playable
from farmdesk.tasks.model import Task

LONGEST_S = 30


def commands_of(task: Task) -> list[str]:
    """All that it would run in a phone's shell."""
    checks = (*task.checks, *task.clean, *(check for step in task.steps for check in step.checks))
    return [command for command in (*(step.shell for step in task.steps), *(each.shell for each in checks)) if command]


async def flaw(task: Task) -> str | None:
    """Why a simulator does not bear it out: by its solution, an idle agent, near misses, and its teardown."""
    if not task.checks or task.needs_judge:
        return "Only a judge can score it"
    if not task.solution:
        return "It has no solution to play"
    if not await is_playable(task) or not all(step.solution for step in task.steps if step.agent):
        return "A simulator cannot play it by itself, for want of its apps or of a script for each step"
    try:
        async with asyncio.timeout(LONGEST_S):
            problems = await check_tasks([task])
    except TimeoutError:
        return f"On a simulator it did not end within {LONGEST_S} s"
    return f"It fails on a simulator {problems[0].removeprefix(task.id).lstrip(': ')}" if problems else None


def reservation(task: Task) -> str | None:
    """Why one without a flaw still needs an operator.

    Scripted steps pass no guard, and a set can go to any run. State checks keep a task off every real phone.
    """
    if commands_of(task):
        return "It is sound on a simulator, but it has shell commands"
    if task.objective != "operate":
        return "Its solution passes, but a simulator cannot tell whether its answer, or declining it, is right"
    if not all(check.state for check in task.checks):
        return "Its solution passes, but only state checks can be tried against near misses"
    return None
