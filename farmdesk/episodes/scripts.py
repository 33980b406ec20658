"""Carrying out the scripted steps of setup and teardown."""

import asyncio
from collections.abc import Mapping
from typing import Any

from farmdesk.actions import Action
from farmdesk.errors import FarmDeskError
from farmdesk.phones.protocol import Phone
from farmdesk.tasks.parts import LifecycleStep
from farmdesk.tasks.placeholders import fill_shell, fill_text, fill_value
from farmdesk.tasks.playback import Playback

_POLL_S = 0.25


def describe(step: LifecycleStep, values: Mapping[str, Any]) -> str:
    what = (
        f"{len(step.actions)} moves"
        if step.actions is not None
        else ", ".join(step.state or ()) or getattr(step, step.kind)
    )
    return f"{step.kind.replace('_', ' ')}: {fill_text(str(what), values)}"


async def perform(step: LifecycleStep, values: Mapping[str, Any], phone: Phone) -> None:
    """Raises a `FarmDeskError` if it does not work. The caller keeps its time limit."""
    if step.shell:
        # The step's own limit must end first, or a slow command would pass for a fault of the phone.
        output = await phone.shell(fill_shell(step.shell, values), timeout_s=step.limit_s + 1)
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
    elif phone.state and step.state:
        await phone.state.patch(fill_value(step.state, values))
