"""Building a set from runs."""

from collections.abc import Iterator, Sequence
from random import Random

from sqlmodel import Session

from farmdesk.errors import BadInput
from farmdesk.judges.parts import part_of
from farmdesk.judges.verdicts import is_judgeable
from farmdesk.runs.folder import RunFolder
from farmdesk.service.jobs import Report
from farmdesk.service.labelling.api import Sampling
from farmdesk.service.labelling.sampling import Candidate, Draw, Key, doubt, draw
from farmdesk.store.database import Database
from farmdesk.store.episodes import StoredEpisode
from farmdesk.store.label_samples import record_chances, taken_from
from farmdesk.store.label_sets import BATCH, LabelSets, NewItem, add_item, item_of
from farmdesk.store.label_tables import LabelledItem
from farmdesk.store.run_store import RunStore
from farmdesk.store.workspace_store import check_set_name


class _Source:
    """A run, as one set has drawn from it."""

    def __init__(self, folder: RunFolder, database: Database, label_set: str) -> None:
        manifest = folder.manifest()
        self.name, self.id, self.store = folder.name, manifest.id, RunStore(folder.path)
        self._tasks = {task["id"]: task for task in folder.played_tasks()}
        with database.read() as session:
            self.taken = taken_from(session, label_set, self.id)
        self.drawn = {number: item for number, (item, chance) in self.taken.items.items() if chance}

    def episodes(self, report: Report) -> Iterator[StoredEpisode]:
        total, _ = self.store.summaries(0, 0, None, kept_only=True)
        for done, episode in enumerate(self.store.episodes(kept_only=True)):
            report(f"Reading {self.name}", done, total)
            if is_judgeable(episode):
                yield self._with_task(episode)

    def new_item(self, number: int) -> NewItem:
        if (episode := self.store.episode(number)) is None:
            raise BadInput(f"Run {self.name} no longer has episode {number}; sample it again")
        row = item_of(f"{self.name}/{number}", self._with_task(episode), run_id=self.id, number=number, chance=None)
        return NewItem(row, episode, self.name)

    def _with_task(self, episode: StoredEpisode) -> StoredEpisode:
        episode.task = self._tasks.get(episode.summary.task_id)
        return episode


class SetBuilder:
    def __init__(self, database: Database, sets: LabelSets, name: str, runs: Sequence[RunFolder], report: Report):
        check_set_name(name)
        self._sets, self._name, self._report = sets, name, report
        self._sources = {source.id: source for source in (_Source(run, database, name) for run in runs)}

    def build(self, sampling: Sampling) -> int:
        """Returns how many items are new. Wherever it is cut short, the set is a sample with true chances."""
        # A top-up with the same seed must not repeat the first sample's random numbers.
        random = Random(f"{sampling.seed}/{sum(len(source.drawn) for source in self._sources.values())}")
        if sampling.method == "doubtful":
            return self._copy(self._doubtful(sampling.size, random), None)
        if sampling.method != "all" and (imported := [s.name for s in self._sources.values() if not s.taken.is_known]):
            raise BadInput(
                f"Label set {self._name!r} holds an imported sample of run {imported[0]}, so the chances of a further "
                "one cannot be known; sample into another set, or add all of the run"
            )
        drawn = draw(self._candidates(sampling), None if sampling.method == "all" else sampling.size, random)
        return self._copy(drawn.picks, drawn)

    def _candidates(self, sampling: Sampling) -> list[Candidate]:
        def stratum(episode: StoredEpisode) -> str:
            return str(getattr(item_of("", episode), sampling.by)) if sampling.method == "stratified" else ""

        candidates = [
            Candidate(Key(source.id, n), stratum(episode), source.taken.chances.get(n, 0), n in source.drawn)
            for source in self._sources.values()
            for episode in source.episodes(self._report)
            for n in [episode.summary.number]
        ]
        if not candidates:
            runs = ", ".join(source.name for source in self._sources.values())
            raise BadInput(f"No kept episode of {runs} was played to an end that can be labelled; choose another run")
        return candidates

    def _doubtful(self, size: int, random: Random) -> list[Key]:
        ranked = sorted(
            (-weight, random.random(), Key(source.id, episode.summary.number))
            for source in self._sources.values()
            for episode in source.episodes(self._report)
            if episode.summary.number not in source.taken.items and part_of(episode.summary.task_id) == "development"
            if (weight := doubt(episode))
        )
        picks = [key for *_, key in ranked[:size]]
        random.shuffle(picks)
        return picks

    def _copy(self, picks: list[Key], drawn: Draw | None) -> int:
        added = 0
        # A top-up that happens to draw nothing has still given every episode a further chance.
        for start in range(0, max(len(picks), drawn is not None), BATCH):
            keys, batch = picks[start : start + BATCH], []
            for done, (run_id, number) in enumerate(keys, start):
                self._report("Copying episodes", done, len(picks))
                if number not in self._sources[run_id].taken.items:
                    batch.append(self._sources[run_id].new_item(number))
                    self._copy_frames(batch[-1:])
            with self._sets.adding(self._name, "people") as session:
                self._copy_frames(batch)
                added += sum(self._add(session, new) for new in batch)
                if drawn:
                    self._record(session, keys, drawn.chances(start + len(keys)))
        return added

    def _copy_frames(self, batch: Sequence[NewItem]) -> None:
        for new in batch:
            self._sets.copy_frames(new, self._sources[new.row.run_id or ""].store.frames)

    def _add(self, session: Session, new: NewItem) -> bool:
        row = new.row
        source, number = self._sources[row.run_id or ""], row.number or 0
        if (namesake := session.get(LabelledItem, (self._name, row.item))) and namesake.run_id != source.id:
            # This run took the name of a deleted one.
            row.item = f"{source.name}~{source.id[:8]}/{number}"
        source.taken.items[number] = row.item, None
        return add_item(session, self._name, new)

    def _record(self, session: Session, keys: Sequence[Key], chances: dict[Key, float]) -> None:
        for source in self._sources.values():
            source.drawn |= {number: source.taken.items[number][0] for run_id, number in keys if run_id == source.id}
            own = {number: chance for (run_id, number), chance in chances.items() if run_id == source.id}
            record_chances(session, self._name, source.id, own, source.drawn)
