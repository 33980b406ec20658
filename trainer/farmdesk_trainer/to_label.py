"""Sending a share of a run's judged episodes to the labelling bench."""

from farmdesk.judges.verdicts import is_judgeable
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.job import RunContext
from farmdesk.store.episodes import StoredEpisode
from farmdesk.store.frames import Frames
from farmdesk.store.label_sets import LabelSets, NewItem, item_of
from farmdesk.store.workspace_store import open_workspace


class ToLabel:
    """Judged episodes are kept by that chance, so every kept one goes."""

    def __init__(self, context: RunContext, chance: float) -> None:
        self._context, self._chance = context, chance
        self._unsent: list[tuple[int, StoredEpisode]] = []

    def on_stored(self, number: int, episode: StoredEpisode) -> None:
        is_sampled = self._chance and episode.summary.stage == "training" and episode.detail.verdict.judgement
        if is_sampled and is_judgeable(episode):
            self._unsent.append((number, episode))

    def send(self) -> str | None:
        """Blocks. Returns the set's name, if it had any to send."""
        frames, unsent, self._unsent = Frames(self._context.folder / "frames"), self._unsent, []
        # Only a budget too small for the newest episodes takes their frames this soon.
        unsent = [each for each in unsent if all(frames.path(frame).exists() for frame in each[1].frames)]
        if not unsent:
            return None
        workspace, name = self._context.workspace, self._context.folder.name
        folder = RunFolder(workspace, name)
        manifest, items = folder.manifest(), []
        for number, episode in unsent:
            episode.summary.number, episode.task = number, folder.task(episode.summary.task_id)
            row = item_of(f"{name}/{number}", episode, run_id=manifest.id, number=number, chance=self._chance)
            items.append(NewItem(row, episode, name))
        # With a part of the run's id, as a later run may take its name.
        label_set = f"{name} judged {manifest.id[:4]}"
        sets = LabelSets(open_workspace(workspace), Frames(workspace.frames))
        sets.add(label_set, items, frames)
        return label_set
