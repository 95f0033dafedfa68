"""Connections and locks. All that differs between SQLite and Postgres at run time is in this file."""

import hashlib
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from app import resources
from app.errors import InputError, StorageError
from app.store import tables

_SQLITE_BUSY_SECONDS = 60
_LOCK_POLL_SECONDS = 0.1
_CLOSING_SECONDS = 1  # For the connections of a process that has just ended.
_OTHER_SESSIONS = (
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()"
)


class Database:
    """An open database whose schema is up to date."""

    def __init__(self, url: str) -> None:
        self._url = _parse_url(url)
        self._is_sqlite = self._url.get_backend_name() == "sqlite"
        # SQLite has one writer, and the others poll for it. Threads do better to queue.
        self._one_writer = threading.Lock() if self._is_sqlite else nullcontext()
        if self._is_sqlite:
            self._file = Path(str(self._url.database)).expanduser().resolve()
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._engine = sa.create_engine(self._url, creator=self._connect_to_sqlite, max_overflow=-1)
        else:
            self._engine = sa.create_engine(
                self._url, isolation_level="AUTOCOMMIT", pool_pre_ping=True, max_overflow=40
            )
        if self._revision() != tables.REVISION:
            self._migrate()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """A connection on which each statement sees the newest commit."""
        try:
            with self._engine.connect() as connection:
                yield connection
        except sa.exc.DBAPIError as error:
            raise _failure(error.orig) from error
        except sa.exc.StatementError as error:
            raise error.orig if isinstance(error.orig, InputError) else error from None

    def rows(self, statement: str) -> Sequence[Any]:
        """For the two statements of every search, over which `read` would take longer than the database."""
        try:
            with closing(self._engine.raw_connection()) as connection:
                (cursor := connection.cursor()).execute(statement)
                return cursor.fetchall()
        except self._engine.dialect.loaded_dbapi.Error as error:
            raise _failure(error) from error

    @contextmanager
    def read_one_commit(self) -> Iterator[sa.Connection]:
        """A connection on which all statements see the same commit. It keeps no writer waiting."""
        with self.read() as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self, turn: str | None = None, *, excludes_all: bool = False) -> Iterator[sa.Connection]:
        """One transaction, durable when the block ends. Those that name the same `turn` never overlap.

        One that `excludes_all` overlaps no other. Readers never wait.
        """
        with self._one_writer, self.read() as connection:
            if self._is_sqlite:
                # A transaction that starts by reading fails at once if another has written meanwhile.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execution_options(isolation_level="READ COMMITTED")
                locks = [f"pg_advisory_xact_lock{'' if excludes_all else '_shared'}({_lock_key('writes')})"]
                locks += [f"pg_advisory_xact_lock({_lock_key(turn)})"] if turn else []
                connection.exec_driver_sql(f"SELECT {', '.join(locks)}")
            yield connection
            connection.commit()

    @contextmanager
    def write_alone(self, reason: str) -> Iterator[sa.Connection]:
        """`write`, refused while another process has the database open. One that comes meanwhile waits."""
        self._engine.dispose()
        try:
            with self.read() as connection:
                if not (_take_file(connection) if self._is_sqlite else _take_tables(connection)):
                    raise InputError(
                        f"{reason}, and another process has the database open; stop the server first"
                    )
                yield connection
                connection.commit()
        finally:
            self._engine.dispose()  # SQLite's lock ends only with its connection.

    def last_ids(self, connection: sa.Connection) -> dict[str, int]:
        """By table, the highest id that was ever handed out, even if its row is gone."""
        found = {}
        for name, column in _numbered_tables().items():
            counter = (
                "SELECT seq FROM sqlite_sequence WHERE name = :name"
                if self._is_sqlite
                else "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, :column)::regclass)"
            )
            counted = connection.scalar(sa.text(counter), {"name": name, "column": column.name})
            found[name] = max(counted or 0, connection.scalar(sa.select(sa.func.max(column))) or 0)
        return found

    def skip_ids(self, connection: sa.Connection, used: Mapping[str, int]) -> None:
        """Hand out no id up to these, nor any that `last_ids` covers."""
        for name, own in self.last_ids(connection).items():
            values = {"name": name, "column": _numbered_tables()[name].name, "last": max(own, used[name])}
            if self._is_sqlite:
                connection.execute(sa.text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
                connection.execute(sa.text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
            elif values["last"]:
                connection.execute(
                    sa.text("SELECT setval(pg_get_serial_sequence(:name, :column), :last)"), values
                )

    @contextmanager
    def lock(self, name: str, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Hold a lock that ends with its process at the latest. `waiting` is called while another has it."""
        key = _lock_key(name)
        with self._file_lock(key) if self._is_sqlite else self._advisory_lock(key) as try_lock:
            while not try_lock():
                waiting()
                time.sleep(_LOCK_POLL_SECONDS)
            yield

    @contextmanager
    def _file_lock(self, key: int) -> Iterator[Callable[[], bool]]:
        import filelock

        lock = filelock.FileLock(Path(f"{self._file}-locks") / f"{key:x}", blocking=False)

        def try_lock() -> bool:
            try:
                lock.acquire()
            except filelock.Timeout:
                return False
            return True

        try:
            yield try_lock
        finally:
            lock.release()

    @contextmanager
    def _advisory_lock(self, key: int) -> Iterator[Callable[[], bool]]:
        with self.read() as connection:
            try:
                yield lambda: bool(connection.scalar(sa.select(sa.func.pg_try_advisory_lock(key))))
            finally:
                if not connection.invalidated:
                    with suppress(sa.exc.OperationalError):  # The lock has then ended with its connection.
                        connection.execute(sa.select(sa.func.pg_advisory_unlock_all()))

    def _connect_to_sqlite(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._file, timeout=_SQLITE_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
        return connection

    def _revision(self) -> str | None:
        with self.read() as connection:
            if not sa.inspect(connection).has_table("alembic_version"):
                return None
            return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()

    def _migrate(self) -> None:
        from alembic import command, config, script

        setup = config.Config()
        setup.set_main_option("script_location", str(resources.folder("migrations")).replace("%", "%%"))
        known = {step.revision for step in script.ScriptDirectory.from_config(setup).walk_revisions()}
        with self.lock("schema"):
            if (revision := self._revision()) and revision not in known:
                raise StorageError(f"the database has schema {revision}, from a newer Bulgu; upgrade Bulgu")
            if self._is_sqlite:
                with self.read() as connection:  # These stay with the file.
                    for pragma in "page_size = 16384", "auto_vacuum = FULL", "journal_mode = WAL":
                        connection.exec_driver_sql(f"PRAGMA {pragma}").close()
            with self.write() as connection:
                setup.attributes["connection"] = connection
                command.upgrade(setup, "head")


def _failure(error: BaseException | None) -> StorageError:
    cause = str(error).strip().partition("\n")[0]
    return StorageError(f"the database failed: {cause}")


def _take_file(connection: sa.Connection) -> bool:
    """Under a write-ahead log, every open connection holds a shared lock on the file."""
    for pragma in f"busy_timeout = {_CLOSING_SECONDS * 1000}", "locking_mode = EXCLUSIVE":
        connection.exec_driver_sql(f"PRAGMA {pragma}").close()
    try:
        connection.exec_driver_sql("BEGIN EXCLUSIVE")
    except sa.exc.OperationalError as error:
        if getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def _take_tables(connection: sa.Connection) -> bool:
    deadline = time.monotonic() + _CLOSING_SECONDS
    while connection.exec_driver_sql(_OTHER_SESSIONS).scalar():
        if time.monotonic() > deadline:
            return False
        time.sleep(_LOCK_POLL_SECONDS)
    connection.rollback()
    connection.execution_options(isolation_level="READ COMMITTED")
    connection.exec_driver_sql("LOCK TABLE " + ", ".join(f'"{name}"' for name in tables.metadata.tables))
    return True


def _numbered_tables() -> dict[str, sa.Column[int]]:
    columns = {name: table.autoincrement_column for name, table in tables.metadata.tables.items()}
    return {name: column for name, column in columns.items() if column is not None}


def _lock_key(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])


def _parse_url(text: str) -> sa.URL:
    mistake = InputError("BULGU_DATABASE_URL must be sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME")
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise mistake from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise mistake
