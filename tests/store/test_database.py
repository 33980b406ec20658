import os
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from farmdesk.errors import BadInput
from farmdesk.store import judge_tables, label_tables, memory_tables, model_tables, proposed_tasks  # noqa: F401
from farmdesk.store.database import Database
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.tables import RunTable, WorkspaceTable
from farmdesk.store.workspace_store import open_workspace
from farmdesk.workspace import Workspace
from tests.runs.helpers import python


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(("schema", "tables"), [("workspace", WorkspaceTable), ("run", RunTable)])
def test_migrations_and_tables_agree(tmp_path, schema, tables):
    database = Database(tmp_path / "100% odd?.db", schema, "rwc")
    database.migrate()
    assert database.is_current()
    with database.read() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), tables.metadata) == []


def test_a_migration_that_fails_leaves_nothing(tmp_path):
    database = Database(tmp_path / "workspace.db", "workspace", "rwc")
    with pytest.raises(ZeroDivisionError):
        database.migrate(fill_new=lambda session: 1 / 0)
    assert database.path.read_bytes() == b""


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: execute(path, "UPDATE alembic_version SET version_num = '9999'"), "newer release"),
        (lambda path: execute(path, "DROP TABLE alembic_version"), "not a FarmDesk database"),
        (lambda path: path.write_bytes(b"garbage" * 1000), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "is damaged"),
    ],
)
def test_a_workspace_that_cannot_be_read_is_refused_unchanged(workspace, spoil, message):
    open_workspace(workspace)
    spoil(workspace.database)
    before = workspace.database.read_bytes()
    with pytest.raises(BadInput, match=message):
        open_workspace(workspace)
    assert {path.name: path.read_bytes() for path in workspace.root.iterdir()} == {"workspace.db": before}


def test_a_workspace_cannot_lie_within_a_file(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match=r"cannot be made a folder.*--workspace"):
        open_workspace(Workspace(tmp_path / "file/workspace"))


def test_a_read_only_workspace_is_refused(workspace):
    workspace.root.mkdir(mode=0o555)
    if os.access(workspace.root, os.W_OK):
        pytest.skip("this user may write anywhere")
    with pytest.raises(BadInput, match="is not writable"):
        open_workspace(workspace)


def test_processes_that_create_a_workspace_together_share_one(workspace):
    code = """
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.workspace_store import open_workspace
from farmdesk.workspace import Workspace
print(flush=True)
input()
SavedPhones(open_workspace(Workspace.locate())).add_simulator()
"""
    with python(code) as one, python(code) as other:
        assert one.stdout.readline() == other.stdout.readline() == "\n"
        for process in (one, other):
            print(file=process.stdin, flush=True)
    assert list(SavedPhones(open_workspace(workspace)).all()) == [f"sim-{number}" for number in range(1, 11)]
