"""The workspace's model endpoints."""

from sqlmodel import select

from farmdesk.errors import BadInput
from farmdesk.models.chat import Chat
from farmdesk.models.endpoint import Endpoint
from farmdesk.store.database import Database
from farmdesk.store.model_tables import SavedModel
from farmdesk.store.workspace_store import count_change


class SavedModels:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, Endpoint]:
        with self._database.read() as session:
            rows = session.exec(select(SavedModel).order_by(SavedModel.name))
            return {row.name: Endpoint.model_validate(row.endpoint) for row in rows}

    def get(self, name: str) -> Endpoint:
        if name not in (endpoints := self.all()):
            known = f"use one of {', '.join(endpoints)}, or " if endpoints else ""
            raise BadInput(f"There is no model {name!r}; {known}add it with `farmdesk models add`")
        return endpoints[name]

    def save(self, endpoint: Endpoint) -> None:
        with self._database.write() as session:
            row = session.get(SavedModel, endpoint.name) or SavedModel(name=endpoint.name, endpoint={})
            row.endpoint = endpoint.model_dump(mode="json", exclude_defaults=True)
            session.add(row)
            count_change(session, "models")

    def chat(self, endpoint: Endpoint) -> Chat:
        """With its key, under the workspace's limits and counts for its name. `endpoint` may be a run's frozen copy.

        Raises `BadInput` if its key has no value.
        """
        return Chat(endpoint)
