"""Named states of simulators. They outlive the phone that they were taken of."""

from datetime import UTC, datetime

from sqlmodel import Session, col, select

from farmdesk.errors import BadInput
from farmdesk.sim.paths import State
from farmdesk.sim.state import adopted, portable
from farmdesk.store.database import Database
from farmdesk.store.tables import Snapshot
from farmdesk.store.workspace_store import count_change

_LONGEST_NAME = 80


class Snapshots:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[tuple[str, datetime, str]]:
        """Name, time and phone, newest first."""
        with self._database.read() as session:
            rows = select(Snapshot.name, Snapshot.taken, Snapshot.phone_id).order_by(col(Snapshot.taken).desc())
            return [(name, taken.replace(tzinfo=UTC), phone_id) for name, taken, phone_id in session.exec(rows)]

    def add(self, name: str, phone_id: str, state: State) -> None:
        if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
            raise BadInput(f"{name!r} cannot name a snapshot; use one line of 1 to {_LONGEST_NAME} characters")
        with self._database.write() as session:
            if session.get(Snapshot, name):
                raise BadInput(f"There is already a snapshot {name!r}; choose another name, or delete that one")
            session.add(Snapshot(name=name, taken=datetime.now(UTC), phone_id=phone_id, state=portable(state)))
            count_change(session, "snapshots")

    def state(self, name: str) -> State:
        with self._database.read() as session:
            return adopted(_row(session, name).state)

    def delete(self, name: str) -> None:
        with self._database.write() as session:
            session.delete(_row(session, name))
            count_change(session, "snapshots")


def _row(session: Session, name: str) -> Snapshot:
    if not (name.isprintable() and (row := session.get(Snapshot, name))):
        raise BadInput(f"There is no snapshot {name!r}; `farmdesk sim snapshots` lists them")
    return row
