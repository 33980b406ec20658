"""What a set has drawn from each run, and with what chance."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import bindparam
from sqlmodel import Session, col, select, update

from farmdesk.store.label_tables import LabelledItem, SampledRun


@dataclass(frozen=True, slots=True)
class Taken:
    items: dict[int, tuple[str, float | None]]
    """By number: the item's name, and its chance."""
    chances: dict[int, float]
    """By number, also of episodes that were not drawn."""
    is_known: bool
    """False after a sample was imported, as that does not say what chances the undrawn had."""


def taken_from(session: Session, name: str, run_id: str) -> Taken:
    rows = select(LabelledItem.number, LabelledItem.item, LabelledItem.chance).filter_by(label_set=name, run_id=run_id)
    items = {number: (item, chance) for number, item, chance in session.exec(rows) if number is not None}
    sampled = session.get(SampledRun, (name, run_id))
    chances = {int(number): chance for number, chance in sampled.chances.items()} if sampled else {}
    drawn = {number: chance for number, (_, chance) in items.items() if chance}
    return Taken(items, chances | drawn, all(chance in (1, chances.get(number)) for number, chance in drawn.items()))


def record_chances(
    session: Session, name: str, run_id: str, chances: Mapping[int, float], drawn: Mapping[int, str]
) -> None:
    """`drawn` names the items that samples have drawn, by number."""
    session.merge(SampledRun(label_set=name, run_id=run_id, chances={str(n): chance for n, chance in chances.items()}))
    session.flush()
    one = update(LabelledItem).filter_by(label_set=name).where(col(LabelledItem.item) == bindparam("drawn"))
    if changes := [{"drawn": item, "chance": chances[number]} for number, item in drawn.items() if number in chances]:
        session.connection().execute(one, changes)
