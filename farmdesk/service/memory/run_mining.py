"""Mining the episodes of a stored run for shortcuts."""

from functools import cache

from farmdesk.agents.memory.store import Memory
from farmdesk.agents.memory.teaching import Teaching
from farmdesk.episodes.agent import Scored
from farmdesk.errors import BadInput
from farmdesk.records import Outcome
from farmdesk.runs.folder import RunFolder
from farmdesk.service.jobs import Report
from farmdesk.service.memory.api import Mined
from farmdesk.store.episodes import StoredEpisode
from farmdesk.store.run_store import RunStore
from farmdesk.tasks.instances import Instance, Split, Template
from farmdesk.tasks.masking import MASK
from farmdesk.tasks.model import Task


async def mine_run(folder: RunFolder, memory: Memory, report: Report) -> Mined:
    manifest, store = folder.manifest(), RunStore(folder.path)
    simulated = {phone.id for phone in folder.phones_ever() if phone.has_state}
    template_of = cache(lambda task_id: Template(Task.model_validate(folder.task(task_id))))

    def instance_of(episode: StoredEpisode) -> Instance | None:
        summary = episode.summary
        split: Split = manifest.settings.get("split") or ("train" if summary.stage == "training" else "held-out")
        try:
            instance: Instance = template_of(summary.task_id).draw(summary.seed, split)
        except BadInput:
            return None
        # What was entered as a password is masked in the stored one.
        known = summary.instruction.partition(MASK)[0]
        return instance if instance.instruction.startswith(known) else None

    passed = [each for each in store.summaries(0, 2**31, Outcome.PASSED, kept_only=True)[1] if each.phase == "task"]
    # Any other stage is one of a training run's held-out tests.
    passed = [each for each in passed if each.stage in ("", "imported", "training")]
    if not passed:
        raise BadInput(
            f"Run {folder.name} has kept no episode that passed, held-out tests aside; mine another, or judge this one"
        )
    admitted: list[str] = []
    remarks: dict[str, None] = {}
    mined = 0
    for done, summary in enumerate(passed):
        report("Mining episodes", done, len(passed))
        episode = store.episode(summary.number)
        if not (episode and any(seen.elements for seen in episode.detail.screens) and (drawn := instance_of(episode))):
            continue
        scored = Scored(folder.name, summary.number, episode.trajectory(), drawn, summary.phone_id in simulated)
        teaching = Teaching(memory, scored)
        await teaching.mine()
        mined += 1
        admitted += [entry.title for entry in teaching.admitted]
        remarks |= dict.fromkeys(teaching.remarks)
    return Mined(
        version=memory.version, episodes=mined, passed_over=len(passed) - mined, admitted=admitted, remarks=[*remarks]
    )
