"""From `NAME` or `KIND:ARGUMENT` to an agent. Further kinds are `farmdesk.agents` entry points."""

from collections.abc import Callable
from pathlib import Path

from farmdesk.agents.baselines import Idle, RandomAgent, Reference
from farmdesk.episodes.agent import Agent
from farmdesk.errors import BadInput
from farmdesk.plugins import load_plugin, plugin_names
from farmdesk.workspace import Workspace

BUILT_IN: dict[str, Callable[[], Agent]] = {"reference": Reference, "random": RandomAgent, "idle": Idle}


def load_agent(spec: str, workspace: Workspace, keep_in: Path | None = None) -> Agent:
    """An agent that can change keeps a copy of itself in `keep_in`, and is that copy from then on."""
    if spec in BUILT_IN:
        return BUILT_IN[spec]()
    kind, _, argument = spec.partition(":")
    kinds = plugin_names("agents")
    if kind not in kinds:
        raise BadInput(f"There is no agent {spec!r}; use {', '.join([*BUILT_IN, *(f'{name}:NAME' for name in kinds)])}")
    agent: Agent = load_plugin("agents", kind)(argument, workspace, keep_in)
    return agent
