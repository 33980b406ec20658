"""The workspace's tables of models. A change here needs a revision under migrations/."""

from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from farmdesk.store.tables import WorkspaceTable


class SavedModel(WorkspaceTable, table=True):
    name: str = Field(primary_key=True)
    endpoint: dict[str, Any] = Field(sa_type=JSON)


class SavedTeam(WorkspaceTable, table=True):
    name: str = Field(primary_key=True)
    team: dict[str, Any] = Field(sa_type=JSON)


class ModelUsage(WorkspaceTable, table=True):
    """Apart from its model, as a run's frozen copy spends on after that is removed."""

    name: str = Field(primary_key=True)
    requests: int = 0
    estimated: int = 0
    """The requests whose server counted no tokens."""
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float = 0
