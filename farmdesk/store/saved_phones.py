"""The phones that a workspace remembers: ADB addresses, and simulators with their state."""

from typing import Any

from sqlmodel import col, func, select

from farmdesk.sim import Simulator
from farmdesk.store.database import Database
from farmdesk.store.tables import SavedPhone, SimulatorState
from farmdesk.store.workspace_store import count_change

# A wall of identical home screens would look dead.
FIRST_APPS = (None, "settings", "clock", "contacts", "messages")


class SavedPhones:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, SavedPhone]:
        with self._database.read() as session:
            phones = session.exec(select(SavedPhone).order_by(col(SavedPhone.seed), col(SavedPhone.id)))
            return {phone.id: phone for phone in phones}

    def add_adb(self, serial: str, attach_state: bool) -> None:
        with self._database.write() as session:
            session.merge(SavedPhone(id=serial, kind="adb", attach_state=attach_state))

    def add_simulator(self) -> str:
        with self._database.write() as session:
            number = (session.exec(select(func.max(SavedPhone.seed))).one() or 0) + 1
            revision = count_change(session, "simulators")
            session.add(SavedPhone(id=f"sim-{number}", kind="sim", seed=number, revision=revision))
        return f"sim-{number}"

    def remove(self, phone_id: str) -> None:
        with self._database.write() as session:
            if phone := session.get(SavedPhone, phone_id):
                session.delete(phone)

    def load_simulator(self, phone: SavedPhone) -> Simulator:
        simulator = Simulator(seed=phone.seed)
        with self._database.read() as session:
            saved = session.get(SimulatorState, phone.id)
        if saved:
            simulator.restore(simulator.snapshot() | saved.state)
        elif app := FIRST_APPS[(phone.seed - 1) % len(FIRST_APPS)]:
            simulator.step({"type": "open_app", "app": app})
        return simulator

    def save_simulator(self, phone_id: str, state: dict[str, Any]) -> int:
        """Returns the new revision. The caller holds the phone's lease."""
        # The world is the same on every phone.
        own_layers = {layer: data for layer, data in state.items() if layer != "world"}
        with self._database.write() as session:
            session.get_one(SavedPhone, phone_id).revision = revision = count_change(session, "simulators")
            session.merge(SimulatorState(phone_id=phone_id, state=own_layers))
        return revision
