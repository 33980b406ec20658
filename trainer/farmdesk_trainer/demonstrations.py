"""What a warm start imitates: the tasks' own solutions, and the passed episodes of other runs."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from farmdesk.agents.baselines import Reference
from farmdesk.episodes.agent import Helper, Player
from farmdesk.episodes.play import episode_for, play_through
from farmdesk.judges.evidence import Evidence
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Outcome, Trajectory
from farmdesk.runs.folder import RunFolder
from farmdesk.store.run_store import RunStore
from farmdesk.tasks.instances import Instance, Template
from farmdesk.tasks.masking import MASK, Mask
from farmdesk.tasks.model import Task
from farmdesk_trainer.policies.protocol import Demonstration


async def solved(instance: Instance) -> list[Demonstration]:
    """On a simulator. Those of setup and teardown count too, and any that fails its checks does not."""
    played: list[Trajectory] = []

    async def collect(trajectory: Trajectory, _: Player) -> None:
        played.append(trajectory)

    # Nothing of it is kept or shown, and the policy must see what it will see in training.
    helper, unmasked = Helper(Reference(), collect), replace(instance, mask=Mask())
    played.append(await play_through(episode_for(SimPhone("demonstrator"), unmasked, helper, pixels=True), helper))
    return [
        Demonstration(each.instruction, [(step.screen, step.action) for step in each.steps])
        for each in played
        if each.verdict.outcome is Outcome.PASSED
    ]


def passed_in(folder: RunFolder, set_aside: Collection[str]) -> Iterator[Demonstration]:
    """Less any that a test or a validation will play, and any in which something is masked."""
    store, manifest = RunStore(folder.path), folder.manifest()
    split = manifest.settings.get("split", "train")
    templates = {task["id"]: Template(Task(**task), lambda _: MASK) for task in manifest.tasks}
    for episode in store.episodes(kept_only=True):
        summary, template = episode.summary, templates.get(episode.summary.task_id)
        is_usable = summary.outcome is Outcome.PASSED and summary.stage in ("", "training")
        if not is_usable or summary.task_id in set_aside:
            continue
        if template and split != "train" and template.has_held_out_value(template.draw(summary.seed, split)):
            continue
        evidence = Evidence.stored(episode, store.frames)
        if MASK not in evidence.instruction + "".join(action.text for action in evidence.actions):
            steps = zip(evidence.screens, evidence.actions, strict=False)
            yield Demonstration(evidence.instruction, [step for step in steps if step[1].type != "noop"])
