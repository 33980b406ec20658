"""Teams."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "savedteam",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("team", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_savedteam"),
    )
