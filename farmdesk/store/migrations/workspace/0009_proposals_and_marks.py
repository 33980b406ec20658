"""Proposed tasks, and a label's marks for each step."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "proposedtask",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("run_id", sa.String, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        *(sa.Column(name, sa.String, nullable=False) for name in ("proposer", "failed_task", "task_set")),
        *(sa.Column(name, sa.String, nullable=False) for name in ("standing", "reason")),
        sa.Column("content", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_proposedtask"),
    )
    op.create_index("ix_proposedtask_run_id", "proposedtask", ["run_id"])
    for name in ("action_marks", "reflection_marks"):
        op.add_column("labelentry", sa.Column(name, sa.String, nullable=False, server_default=""))
