"""Model endpoints, with what each has spent."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "savedmodel",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("endpoint", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_savedmodel"),
    )
    op.create_table(
        "modelusage",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("requests", sa.Integer, nullable=False),
        sa.Column("estimated", sa.Integer, nullable=False),
        sa.Column("tokens_in", sa.Integer, nullable=False),
        sa.Column("tokens_out", sa.Integer, nullable=False),
        sa.Column("cost", sa.Float, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_modelusage"),
    )
