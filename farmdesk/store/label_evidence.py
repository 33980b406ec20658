"""What calibration reads of label sets, beyond their standings."""

from collections.abc import Collection

from sqlmodel import col, func, select

from farmdesk.records import Ending
from farmdesk.store.database import Database
from farmdesk.store.label_sets import find_set
from farmdesk.store.label_tables import ItemVerdict, LabelledEpisode, LabelledItem, LabelSet, SampledRun


def unfinished(database: Database, label_set: str, items: Collection[str]) -> set[str]:
    """Those of the items whose episodes ended otherwise than with `complete`."""
    ending = func.json_extract(LabelledEpisode.episode, "$.summary.ending")
    among = select(LabelledEpisode.item).filter_by(label_set=label_set).where(col(LabelledEpisode.item).in_(items))
    with database.read() as session:
        return set(session.exec(among.where(ending != Ending.COMPLETE.value)))


def samples_of(database: Database, run_id: str) -> dict[str, dict[int, float]]:
    """For each set that people label and that has episodes of the run, the chance that each episode had, by number."""
    of_people = select(LabelSet.name).filter_by(truth="people")
    holding = select(LabelledItem.label_set).filter_by(run_id=run_id).where(col(LabelledItem.label_set).in_(of_people))
    with database.read() as session:
        samples = {name: session.get(SampledRun, (name, run_id)) for name in session.exec(holding.distinct()).all()}
    return {
        name: {int(number): chance for number, chance in sample.chances.items()} if sample else {}
        for name, sample in samples.items()
    }


def judges_of(database: Database, label_set: str) -> tuple[bool, list[str]]:
    """Whether any item came with a verdict, and every judge that was asked, by name and then version."""
    with database.read() as session:
        find_set(session, label_set)
        came = session.exec(select(LabelledItem.judge, LabelledItem.verdict).filter_by(label_set=label_set).distinct())
        recorded = came.all()
        later = session.exec(select(ItemVerdict.judge).filter_by(label_set=label_set).distinct()).all()
    judges = {*later, *(judge for judge, _ in recorded if judge)}
    in_order = sorted(judges, key=lambda judge: (judge.rpartition("@")[0], len(judge), judge))
    return any(verdict for _, verdict in recorded), in_order
