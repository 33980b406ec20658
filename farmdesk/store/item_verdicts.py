"""What judges make of a label set's items, after these came into it."""

from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlmodel import col, select

from farmdesk.records import Cause, Judgement, Outcome
from farmdesk.store.database import Database
from farmdesk.store.label_sets import VERDICTS, find_set
from farmdesk.store.label_tables import ItemVerdict, LabelledEpisode, LabelledItem
from farmdesk.store.workspace_store import count_change

FAULTS = (Cause.JUDGE, Cause.MODEL, Cause.SPENDING_CAP)
"""The causes that asking again may mend."""

_JUDGEMENT = TypeAdapter(Judgement)


@dataclass(frozen=True, slots=True)
class Backlog:
    """A set's items, as they stand with one judge."""

    unasked: list[str]
    """In the set's order."""
    faulted: list[str]
    settled: dict[str, str | None]
    """Each one's verdict."""
    without_episode: int


class ItemVerdicts:
    def __init__(self, database: Database, label_set: str, judge: str) -> None:
        self._database = database
        self._key = {"label_set": label_set, "judge": judge}
        self._name = label_set

    def backlog(self) -> Backlog:
        with self._database.read() as session:
            find_set(session, self._name)
            in_order = select(LabelledItem.item).filter_by(label_set=self._name).order_by(col(LabelledItem.position))
            items = session.exec(in_order).all()
            kept = set(session.exec(select(LabelledEpisode.item).filter_by(label_set=self._name)))
            cause = col(ItemVerdict.judgement)["cause"].as_string()
            given = session.exec(select(ItemVerdict.item, ItemVerdict.verdict, cause).filter_by(**self._key)).all()
        faulted = {item for item, _, why in given if why in FAULTS}
        settled = {item: verdict for item, verdict, _ in given if item not in faulted}
        waiting = [item for item in items if item in kept and item not in settled]
        return Backlog(
            unasked=[item for item in waiting if item not in faulted],
            faulted=[item for item in waiting if item in faulted],
            settled=settled,
            without_episode=sum(item not in kept and item not in settled for item in items),
        )

    def save(self, item: str, outcome: Outcome, judgement: Judgement) -> None:
        said = _JUDGEMENT.dump_python(judgement, mode="json")
        with self._database.write() as session:
            # The set may have been renamed or deleted while the judge thought.
            find_set(session, self._name)
            session.merge(ItemVerdict(**self._key, item=item, verdict=VERDICTS[outcome], judgement=said))
            count_change(session, "labels")
