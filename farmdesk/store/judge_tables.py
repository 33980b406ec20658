"""The workspace's tables of judges. A change here needs a revision under migrations/."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from farmdesk.store.tables import WorkspaceTable


class JudgeVersion(WorkspaceTable, table=True):
    """Never deleted, and its recipe never changed, as verdicts name it."""

    name: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    created: datetime
    digest: str
    recipe: dict[str, Any] = Field(sa_type=JSON)
    saved: bool
    """Of a name's latest version: whether the user defined it, and has not removed it since."""


class CachedJudgement(WorkspaceTable, table=True):
    judge_digest: str = Field(primary_key=True)
    evidence: str = Field(primary_key=True)
    judgement: dict[str, Any] = Field(sa_type=JSON)
