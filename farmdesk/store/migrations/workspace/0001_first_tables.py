"""Phones, tasks and labels."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "change",
        sa.Column("topic", sa.String, nullable=False),
        sa.Column("count", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("topic", name="pk_change"),
    )
    op.create_table(
        "savedphone",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("attach_state", sa.Boolean, nullable=False),
        sa.Column("seed", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("tags", sa.JSON, nullable=False),
        sa.Column("on_connect", sa.String, nullable=False),
        sa.Column("secret_env", sa.String, nullable=False),
        sa.Column("secret_entry", sa.String, nullable=False),
        sa.Column("display_id", sa.Integer),
        sa.Column("identity", sa.String),
        sa.Column("model", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_savedphone"),
    )
    op.create_table(
        "phonenote",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("phone_id", sa.String, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("detail", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_phonenote"),
    )
    op.create_index("ix_phonenote_phone_id", "phonenote", ["phone_id"])
    op.create_table(
        "simulatorstate",
        sa.Column("phone_id", sa.String, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("phone_id", name="pk_simulatorstate"),
        sa.ForeignKeyConstraint(["phone_id"], ["savedphone.id"], name="fk_simulatorstate_phone_id", ondelete="CASCADE"),
    )
    op.create_table(
        "savedtask",
        sa.Column("task_set", sa.String, nullable=False),
        sa.Column("id", sa.String, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("task_set", "id", name="pk_savedtask"),
    )
    op.create_table(
        "earliertask",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("task_set", sa.String, nullable=False),
        sa.Column("id", sa.String, nullable=False),
        sa.Column("replaced", sa.DateTime(timezone=True), nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_earliertask"),
    )
    op.create_index("ix_earliertask_id", "earliertask", ["id"])
    op.create_table(
        "trace",
        sa.Column("phone_id", sa.String, nullable=False),
        sa.Column("task_id", sa.String, nullable=False),
        sa.Column("version", sa.String, nullable=False),
        sa.Column("task", sa.JSON, nullable=False),
        sa.Column("seed", sa.Integer, nullable=False),
        sa.Column("values", sa.JSON, nullable=False),
        sa.Column("failure", sa.String, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("phone_id", "task_id", name="pk_trace"),
    )
    op.create_table(
        "labelleditem",
        sa.Column("label_set", sa.String, nullable=False),
        sa.Column("item", sa.String, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("task", sa.String, nullable=False),
        sa.Column("instruction", sa.String, nullable=False),
        sa.Column("label", sa.String),
        sa.Column("verdict", sa.String),
        sa.Column("run_id", sa.String),
        sa.PrimaryKeyConstraint("label_set", "item", name="pk_labelleditem"),
    )
    op.create_table(
        "labelledepisode",
        sa.Column("label_set", sa.String, nullable=False),
        sa.Column("item", sa.String, nullable=False),
        sa.Column("run", sa.String, nullable=False),
        sa.Column("episode", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("label_set", "item", name="pk_labelledepisode"),
    )
