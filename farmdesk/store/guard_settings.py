"""The guard's rules, as the workspace keeps them."""

from collections.abc import Mapping
from typing import Any

from farmdesk.store.database import Database
from farmdesk.store.tables import Preference, SavedPhone

_KEY = "guard"


class GuardSettings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, phone_id: str = "") -> tuple[dict[str, Any], bool]:
        """The rules, and whether this phone is a sandbox."""
        with self._database.read() as session:
            rules, phone = session.get(Preference, _KEY), session.get(SavedPhone, phone_id)
        return rules.value if rules else {}, bool(phone and phone.sandbox)

    def write(self, rules: Mapping[str, Any]) -> None:
        with self._database.write() as session:
            session.merge(Preference(key=_KEY, value=dict(rules)))
