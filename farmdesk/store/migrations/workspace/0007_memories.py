"""Memories of tips and shortcuts."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _create("memoryversion", {"number": sa.Integer()}, made=sa.DateTime(timezone=True), summary=sa.String())
    _create("memoryrevision", {"version": sa.Integer(), "entry": sa.Integer()}, content=sa.String())
    _create("memoryrecord", {"entry": sa.Integer()}, record=sa.String())
    _create("memorylesson", {"episode": sa.String()})


def _create(table: str, key: dict[str, Any], **others: Any) -> None:
    columns = {"memory": sa.String(), **key, **others}
    op.create_table(
        table,
        *(sa.Column(name, kind, nullable=False) for name, kind in columns.items()),
        sa.PrimaryKeyConstraint("memory", *key, name=f"pk_{table}"),
    )
