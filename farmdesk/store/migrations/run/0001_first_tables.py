"""Episodes and curves."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "episodesummary",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("task_id", sa.String, nullable=False),
        sa.Column("instruction", sa.String, nullable=False),
        sa.Column("phone_id", sa.String, nullable=False),
        sa.Column("seed", sa.Integer, nullable=False),
        sa.Column("outcome", sa.String, nullable=False),
        sa.Column("ending", sa.String, nullable=False),
        sa.Column("steps", sa.Integer, nullable=False),
        sa.Column("reward", sa.Float),
        sa.Column("phase", sa.String, nullable=False),
        sa.Column("stage", sa.String, nullable=False),
        sa.Column("update", sa.Integer),
        sa.Column("kept", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_episodesummary"),
    )
    op.create_index("ix_episodesummary_outcome", "episodesummary", ["outcome"])
    op.create_index("ix_episodesummary_kept", "episodesummary", ["kept"])
    op.create_table(
        "episodedetail",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("detail", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_episodedetail"),
        sa.ForeignKeyConstraint(["number"], ["episodesummary.number"], name="fk_episodedetail_number"),
    )
    op.create_table(
        "point",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("curve", sa.String, nullable=False),
        sa.Column("update", sa.Integer, nullable=False),
        sa.Column("steps", sa.Integer, nullable=False),
        sa.Column("seconds", sa.Float, nullable=False),
        sa.Column("value", sa.Float, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_point"),
    )
    op.create_table(
        "rewind",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("update", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_rewind"),
    )
