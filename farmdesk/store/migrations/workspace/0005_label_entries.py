"""Labels become entries that name their author, and items record how they were sampled."""

import sqlalchemy as sa
from alembic import op

from farmdesk.store.episodes import StoredEpisode
from farmdesk.store.label_sets import item_of

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "labelset",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("truth", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_labelset"),
    )
    op.create_table(
        "labelentry",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("label_set", sa.String, nullable=False),
        sa.Column("item", sa.String, nullable=False),
        sa.Column("author", sa.String, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("label", sa.String),
        sa.Column("note", sa.String, nullable=False),
        sa.Column("first_wrong_step", sa.Integer),
        sa.Column("rubrics", sa.JSON, nullable=False),
        sa.Column("blind", sa.Boolean, nullable=False),
        sa.Column("settles", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_labelentry"),
    )
    op.create_index("ix_labelentry_item", "labelentry", ["label_set", "item"])
    op.create_table(
        "disclosure",
        sa.Column("label_set", sa.String, nullable=False),
        sa.Column("item", sa.String, nullable=False),
        sa.Column("author", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("label_set", "item", "author", name="pk_disclosure"),
    )
    op.create_table(
        "sampledrun",
        sa.Column("label_set", sa.String, nullable=False),
        sa.Column("run_id", sa.String, nullable=False),
        sa.Column("chances", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("label_set", "run_id", name="pk_sampledrun"),
    )
    op.create_table(
        "itemverdict",
        sa.Column("label_set", sa.String, nullable=False),
        sa.Column("judge", sa.String, nullable=False),
        sa.Column("item", sa.String, nullable=False),
        sa.Column("verdict", sa.String),
        sa.Column("judgement", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("label_set", "judge", "item", name="pk_itemverdict"),
    )
    op.create_index("ix_itemverdict_item", "itemverdict", ["label_set", "item"])
    op.execute("INSERT INTO labelset SELECT DISTINCT label_set, 'people' FROM labelleditem")
    op.execute(
        "INSERT INTO labelentry (label_set, item, author, at, label, note, rubrics, blind, settles) "
        "SELECT label_set, item, 'unnamed', datetime('now'), label, '', '[]', 1, 0 FROM labelleditem "
        "WHERE label IS NOT NULL ORDER BY label_set, position"
    )
    with op.batch_alter_table("labelleditem") as items:
        items.drop_column("label")
        items.add_column(sa.Column("number", sa.Integer))
        items.add_column(sa.Column("chance", sa.Float))
        for name in ("judge", "app", "difficulty", "language", "kind"):
            items.add_column(sa.Column(name, sa.String, nullable=False, server_default=""))
        items.create_index("ix_labelleditem_position", ["label_set", "position"])
        items.create_index("ix_labelleditem_run_id", ["run_id"])
    op.execute("UPDATE labelleditem SET chance = 1")
    _describe_items()


def _describe_items() -> None:
    connection = op.get_bind()
    describe = sa.text(
        "UPDATE labelleditem SET number = :number, app = :app, difficulty = :difficulty, language = :language "
        "WHERE label_set = :label_set AND item = :item"
    )
    for label_set, item, copy in connection.execute(sa.text("SELECT label_set, item, episode FROM labelledepisode")):
        episode = StoredEpisode.model_validate_json(copy)
        row = item_of(item, episode, number=episode.summary.number)
        connection.execute(describe, row.model_dump() | {"label_set": label_set})
