"""One SQLite file: its connections, transactions and migrations."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection, NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from farmdesk.errors import BadInput, FarmDeskError

MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_TIMEOUT_S = 20

# Alembic keeps the migration in progress in module globals.
_migrating = threading.Lock()


class Database:
    """A connection lasts one transaction, so there is nothing to close and any thread may use it."""

    def __init__(self, path: Path, schema: Literal["workspace", "run"], mode: Literal["ro", "rw", "rwc"]) -> None:
        self.path = path
        self._scripts = MIGRATIONS / schema
        self._mode = mode
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self._transaction("BEGIN") as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Takes the write lock first, as SQLite does not wait for a reader that turns into a writer."""
        with self._transaction("BEGIN IMMEDIATE") as session:
            yield session

    def use_write_ahead_log(self) -> None:
        with self._errors_explained(), self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def is_current(self) -> bool:
        """Refuses a file that this release cannot bring up to date."""
        with self.read() as session:
            return self._revision(session.connection()) == self._revisions()[-1]

    def migrate(self, fill_new: Callable[[Session], None] | None = None) -> None:
        """Bring the file up to date, in one transaction."""
        if self.is_current():
            return
        from alembic import command
        from alembic.config import Config

        with _migrating, self.write() as session:
            is_new = self._revision(session.connection()) is None
            config = Config(attributes={"connection": session.connection()})
            config.set_main_option("path_separator", "newline")
            for option, folder in (("script_location", MIGRATIONS), ("version_locations", self._scripts)):
                config.set_main_option(option, str(folder).replace("%", "%%"))
            command.upgrade(config, "head")
            if is_new and fill_new:
                fill_new(session)

    def _revisions(self) -> list[str]:
        return sorted(script.name.partition("_")[0] for script in self._scripts.glob("[0-9]*.py"))

    def _revision(self, connection: Connection) -> str | None:
        tables = inspect(connection).get_table_names()
        if not tables:
            return None
        if "alembic_version" not in tables:
            raise BadInput(f"{self.path} is not a FarmDesk database; move it away, or choose another workspace")
        revision: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if revision not in self._revisions():
            raise BadInput(f"{self.path} was written by a newer release of FarmDesk; upgrade FarmDesk to open it")
        return revision

    def _connect(self) -> sqlite3.Connection:
        uri = f"{self.path.absolute().as_uri()}?mode={self._mode}"
        connection = sqlite3.connect(uri, uri=True, timeout=BUSY_TIMEOUT_S, isolation_level=None)
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Session]:
        with self._errors_explained(), Session(self._engine, expire_on_commit=False) as session:
            session.connection().exec_driver_sql(begin)
            yield session
            session.commit()

    @contextmanager
    def _errors_explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            cause = error.orig
            code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise BadInput(f"{self.path} is damaged ({cause}); restore it from a backup") from None
            if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
                raise BadInput(f"{self.path} cannot be used ({cause}); check that it is a writable file") from None
            remedy = "check the disk's free space, and that no other program has the file open"
            raise FarmDeskError(f"{self.path} cannot be used ({cause}); {remedy}") from error
