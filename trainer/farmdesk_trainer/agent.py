"""`policy:RUN` and `policy:RUN@UPDATE`: a checkpoint as an agent, which always takes its likeliest action."""

from functools import cached_property
from pathlib import Path

from farmdesk.episodes.agent import Agent, Player
from farmdesk.errors import BadInput
from farmdesk.runs.folder import RunFolder
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace
from farmdesk_trainer.checkpoint_files import checkpoint_file, saved_updates


def load_policy_agent(argument: str, workspace: Workspace) -> Agent:
    name, pinned, wanted = argument.partition("@")
    folder = RunFolder.find(workspace, name).path
    if not (updates := saved_updates(folder)):
        raise BadInput(f"Run {name} has no checkpoint; name a training run that has got past its first test")
    if pinned and not (wanted.isdecimal() and int(wanted) in updates):
        raise BadInput(f"Run {name} has no checkpoint at update {wanted!r}; it has {', '.join(map(str, updates))}")
    return _SavedPolicy(checkpoint_file(folder, int(wanted) if pinned else updates[-1]))


class _SavedPolicy:
    """Loads torch at its first episode, so that naming it costs nothing."""

    sees_elements = True
    sees_pixels = False

    def __init__(self, file: Path) -> None:
        self._file = file

    def unable(self, task: Task) -> str | None:
        return None

    def begin(self, instance: Instance) -> Player:
        return self._agent.begin(instance)

    @cached_property
    def _agent(self) -> Agent:
        from farmdesk_trainer.checkpoints import Checkpoint
        from farmdesk_trainer.inference import PolicyAgent
        from farmdesk_trainer.policies.builtin.network import BuiltInPolicy

        policy = BuiltInPolicy()
        Checkpoint(self._file).load_policy(policy)
        return PolicyAgent(policy)
