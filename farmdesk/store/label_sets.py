"""Label sets. Each owns copies of its episodes and their frames, so deleting a run loses no evidence."""

from collections.abc import Iterable
from itertools import islice

from sqlmodel import Session, col, func, select

from farmdesk.errors import BadInput
from farmdesk.records import Outcome
from farmdesk.store.database import Database
from farmdesk.store.episodes import StoredEpisode
from farmdesk.store.frames import Frames
from farmdesk.store.tables import LabelledEpisode, LabelledItem
from farmdesk.store.workspace_store import check_set_name, count_change

VERDICTS = {Outcome.PASSED: "pass", Outcome.FAILED: "fail", Outcome.UNSCORED: None}
# Few enough that a label, which needs the same lock, is not kept waiting.
BATCH = 100


class LabelSets:
    def __init__(self, database: Database, frames: Frames) -> None:
        self._database = database
        self.frames = frames

    def sizes(self) -> list[tuple[str, int, int]]:
        """Each set's name, its number of items, and how many have a label."""
        sizes = select(LabelledItem.label_set, func.count(), func.count(col(LabelledItem.label)))
        with self._database.read() as session:
            rows = session.exec(sizes.group_by(LabelledItem.label_set).order_by(LabelledItem.label_set))
            return [(name, items, labelled) for name, items, labelled in rows]

    def add(self, name: str, run: str, run_id: str, episodes: Iterable[StoredEpisode], frames: Frames) -> int:
        """Returns how many of the episodes were new to the set."""
        check_set_name(name)
        added, remaining = 0, iter(episodes)
        while batch := list(islice(remaining, BATCH)):
            for episode in batch:
                for frame in episode.frames:
                    self.frames.copy_from(frames, frame)
            with self._database.write() as session:
                added += sum(_add_episode(session, name, run, run_id, episode) for episode in batch)
                count_change(session, "labels")
        return added

    def items(self, name: str, offset: int = 0, limit: int | None = None) -> list[LabelledItem]:
        in_set = select(LabelledItem).where(LabelledItem.label_set == name).order_by(col(LabelledItem.position))
        with self._database.read() as session:
            items = list(session.exec(in_set.offset(offset).limit(limit)))
        if not items and name not in (names := [size[0] for size in self.sizes()]):
            remedy = f"use one of {', '.join(names)}" if names else "make one from a run, on the desk's Labels page"
            raise BadInput(f"There is no label set {name!r}; {remedy}")
        return items

    def episode(self, name: str, item: str) -> tuple[str, StoredEpisode]:
        """The run that it came from, and the episode."""
        with self._database.read() as session:
            saved = session.get(LabelledEpisode, (name, item))
        if saved is None:
            raise BadInput(f"Label set {name!r} has no episode {item!r}; choose one of its items")
        return saved.run, StoredEpisode.model_validate(saved.episode)

    def set_label(self, name: str, item: str, label: str | None) -> LabelledItem:
        with self._database.write() as session:
            saved = session.get(LabelledItem, (name, item))
            if saved is None:
                raise BadInput(f"Label set {name!r} has no item {item!r}; choose one of its items")
            saved.label = label
            count_change(session, "labels")
        return saved


def _add_episode(session: Session, name: str, run: str, run_id: str, episode: StoredEpisode) -> bool:
    summary = episode.summary
    # The second name is for a run that took the name of a deleted one.
    for item in (f"{run}/{summary.number}", f"{run}~{run_id[:8]}/{summary.number}"):
        taken = session.get(LabelledItem, (name, item))
        if taken is None:
            break
        if taken.run_id == run_id:
            return False
    last = session.exec(select(func.max(LabelledItem.position)).where(LabelledItem.label_set == name)).one() or 0
    session.add(
        LabelledItem(
            label_set=name,
            item=item,
            position=last + 1,
            task=summary.task_id,
            instruction=summary.instruction,
            verdict=VERDICTS[summary.outcome],
            run_id=run_id,
        )
    )
    copy = episode.model_dump(mode="json", exclude_defaults=True)
    session.add(LabelledEpisode(label_set=name, item=item, run=run, episode=copy))
    return True
