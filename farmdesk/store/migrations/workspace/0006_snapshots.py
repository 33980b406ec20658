"""Snapshots of simulators, and room for the names of the benchmark's task sets."""

from itertools import count

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "snapshot",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("taken", sa.DateTime(timezone=True), nullable=False),
        sa.Column("phone_id", sa.String, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_snapshot"),
    )
    connection = op.get_bind()
    taken = set(connection.scalars(sa.text("SELECT task_set FROM savedtask UNION SELECT task_set FROM earliertask")))
    for name in taken & {"bench-train", "bench-test", "bench-risk"}:
        free = next(each for number in count(1) if (each := f"{name}-mine" + f"-{number}" * (number > 1)) not in taken)
        for table in ("savedtask", "earliertask"):
            op.execute(
                sa.text(f"UPDATE {table} SET task_set = :new WHERE task_set = :old").bindparams(new=free, old=name)
            )
