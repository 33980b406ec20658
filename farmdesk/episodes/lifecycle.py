"""Carrying out the steps of setup and teardown."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from farmdesk.actions import Action
from farmdesk.episodes.agent import Agent
from farmdesk.errors import ActionRefused, FarmDeskError
from farmdesk.phones.protocol import Phone
from farmdesk.sim import Simulator
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.model import LifecycleStep, Task
from farmdesk.tasks.placeholders import fill_shell, fill_text, fill_value
from farmdesk.tasks.playback import Playback

_POLL_S = 0.25


def describe(step: LifecycleStep, instance: Instance) -> str:
    what = (
        f"{len(step.actions)} moves"
        if step.actions is not None
        else ", ".join(step.state or ()) or getattr(step, step.kind)
    )
    return f"{step.kind.replace('_', ' ')}: {fill_text(str(what), instance.values)}"


async def perform(step: LifecycleStep, instance: Instance, phone: Phone, helper: Agent | None) -> str:
    """Returns what is worth noting about a step that worked. Raises a `FarmDeskError` for one that did not."""
    try:
        async with asyncio.timeout(step.timeout_s):
            return await _perform(step, instance, phone, helper)
    except TimeoutError:
        raise FarmDeskError(f"timed out after {step.timeout_s:g} s; mend the step or raise its timeout_s") from None


async def _perform(step: LifecycleStep, instance: Instance, phone: Phone, helper: Agent | None) -> str:
    values = instance.values
    if step.shell:
        output = await phone.shell(fill_shell(step.shell, values), timeout_s=step.timeout_s)
        if output.status:
            raise FarmDeskError(f"exit status {output.status} {(output.stderr or output.stdout).strip()}".strip())
    elif step.launch:
        await phone.act(Action("open_app", app=fill_text(step.launch, values)))
    elif step.actions is not None:
        playback = Playback(step.actions, values)
        while action := playback.next_action((await phone.observe()).elements):
            await phone.act(action)
    elif step.wait_for:
        text = fill_text(step.wait_for, values)
        while not any(text in item.text or text in item.detail for item in (await phone.observe()).elements):
            await asyncio.sleep(_POLL_S)
    elif step.agent:
        return await _ask_agent(fill_text(step.agent, values), instance, phone, helper)
    elif phone.state and step.state:
        simulator = Simulator.of(await phone.state.read())
        simulator.patch(fill_value(step.state, values))
        await phone.state.write(simulator.snapshot())
    return ""


async def _ask_agent(instruction: str, instance: Instance, phone: Phone, agent: Agent | None) -> str:
    task = Task(id=instance.task.id, instruction=instruction)
    if agent is None or (unable := agent.unable(task)):
        raise FarmDeskError(unable if agent else "there is no agent to carry it out")
    player = agent.begin(replace(instance, task=task, instruction=instruction))
    for _ in range(instance.task.step_budget):
        action, _ = await player.decide(await phone.observe(elements=agent.sees_elements, pixels=agent.sees_pixels))
        if action.type == "complete":
            return "the agent says that it is done; nothing has verified that"
        if action.type == "abort":
            break
        with suppress(ActionRefused):
            await phone.act(action)
    raise FarmDeskError("the agent did not finish it")
