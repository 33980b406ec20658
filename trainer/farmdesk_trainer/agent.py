"""`policy:RUN` and `policy:RUN@UPDATE`: a checkpoint as an agent, which always takes its likeliest action."""

from functools import cached_property
from pathlib import Path

from farmdesk.episodes.agent import Agent, Player
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace, replacing
from farmdesk_trainer.checkpoint_files import find_checkpoint


def load_policy_agent(argument: str, workspace: Workspace, keep_in: Path | None) -> Agent:
    if keep_in is None:
        return _SavedPolicy(find_checkpoint(workspace, argument))
    if not (kept := next(keep_in.glob("policy-*.safetensors"), None)):
        source = find_checkpoint(workspace, argument)
        with replacing(kept := keep_in / f"policy-{source.name}") as file:
            file.write(source.read_bytes())
    return _SavedPolicy(kept)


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
