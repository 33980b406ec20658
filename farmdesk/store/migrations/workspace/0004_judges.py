"""Judges' versions, and their cached judgements."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "judgeversion",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("recipe", sa.JSON, nullable=False),
        sa.Column("saved", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("name", "number", name="pk_judgeversion"),
    )
    op.create_table(
        "cachedjudgement",
        sa.Column("judge_digest", sa.String, nullable=False),
        sa.Column("evidence", sa.String, nullable=False),
        sa.Column("judgement", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("judge_digest", "evidence", name="pk_cachedjudgement"),
    )
