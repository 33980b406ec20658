"""The guard's rules, sandboxes and flagged phones."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "preference",
        sa.Column("key", sa.String, nullable=False),
        sa.Column("value", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_preference"),
    )
    op.add_column("savedphone", sa.Column("sandbox", sa.Boolean, nullable=False, server_default="0"))
    op.add_column("savedphone", sa.Column("flag", sa.String, nullable=False, server_default=""))
