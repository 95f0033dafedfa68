"""Every table's rows into a file and back, whichever kind of database is at either end."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from app.backups.file import is_backup, read_messages, write_messages
from app.backups.renumbering import renumbered
from app.errors import FileError, InputError
from app.progress import Progress, silent
from app.store import blobs, tables
from app.store.database import Database

_ROWS_AT_ONCE = 1000
_BINARY_ROWS_AT_ONCE = 64
_TRANSIENT = tables.invitations, tables.sign_in_attempts, tables.blobs, tables.pages
"""A database with rows in these alone holds nothing of anybody's. A new server has invited its admin."""

_CLASH = "the backup has other users or collections under the same ids"

Counts = dict[str, int]
"""The number of rows in each table."""


@dataclass
class Backup:
    rows: Counts
    damaged_pages: int = 0


def back_up(
    database: Database, path: Path, accept: Callable[[], None], progress: Progress = silent
) -> Backup:
    """Of one moment, while others write. `accept` is called before an earlier backup is replaced."""
    if path.exists():
        if not path.is_file() or (path.stat().st_size and not is_backup(path)):
            raise FileError(path, None, "is there already, and is not a backup; choose another name")
        accept()
    with database.read_one_commit() as connection, closing(_batches(connection)) as batches:
        backup = Backup(_count_rows(connection))
        if not _holds_data(backup.rows):
            raise InputError("the database is empty; BULGU_DATABASE_URL says which one to back up")

        def messages() -> Iterator[object]:
            made = {"bulgu": version("bulgu"), "revision": tables.REVISION, "columns": _columns()}
            yield made | {
                "rows": backup.rows,
                "last_ids": database.last_ids(connection),
                "names": _names(connection),
            }
            for name, rows in _reported(batches, backup.rows, "Backing up", progress):
                if name == tables.pages.name:
                    backup.damaged_pages += sum(not blobs.is_intact(r.id, r.checksum, r.data) for r in rows)
                yield name, list(map(tuple, rows))

        write_messages(path.resolve(), messages())
    return backup


def restore(
    database: Database, path: Path, accept: Callable[[Counts], None], progress: Progress = silent
) -> Counts:
    """Replace all that the database holds, in one transaction. `accept` is called if that is anything."""
    messages = read_messages(path)
    header = next(messages)
    _check_schema(path, header)
    with database.read_one_commit() as connection:
        held, used = _count_rows(connection), database.last_ids(connection)
        # A request that is under way knows its user and its collection by their ids.
        clashes = any(header["names"].get(key, name) != name for key, name in _names(connection).items())
    if _holds_data(held):
        accept(held)
    must_be_alone = clashes and used[tables.collections.name]
    with database.write_alone(_CLASH) if must_be_alone else database.write(excludes_all=True) as connection:
        if _holds_data(_count_rows(connection)) and not _holds_data(held):
            raise InputError("the database is no longer empty; run the command again")
        used = database.last_ids(connection)
        shift, is_new = used[tables.blobs.name], not used[tables.collections.name]
        for table in reversed(tables.metadata.sorted_tables):
            connection.execute(table.delete())
        for name, rows in _reported(messages, header["rows"], "Restoring", progress):
            named = [dict(zip(header["columns"][name], row, strict=True)) for row in rows]
            stored = named if is_new else [renumbered(name, row, shift) for row in named]
            connection.execute(tables.metadata.tables[name].insert(), stored)
        database.skip_ids(connection, header["last_ids"])
    return dict(header["rows"])


def _names(connection: sa.Connection) -> dict[str, str]:
    return {
        f"{table.name} {row.id}": row.name
        for table in (tables.collections, tables.users)
        for row in connection.execute(sa.select(table.c.id, table.c.name))
    }


def _check_schema(path: Path, header: dict[str, Any]) -> None:
    made = f"Bulgu {header['bulgu']}, schema {header['revision']}"
    if header["revision"] > tables.REVISION:
        raise FileError(path, None, f"is from a newer Bulgu ({made}); upgrade Bulgu")
    if header["revision"] != tables.REVISION or header["columns"] != _columns():
        raise FileError(path, None, f"has other tables; restore it with {made}, and then upgrade")


def _columns() -> dict[str, list[str]]:
    return {
        str(name): [str(column.name) for column in table.c] for name, table in tables.metadata.tables.items()
    }


def _wanted(table: sa.Table) -> sa.Select[*tuple[Any, ...]]:
    return sa.select(table).where(blobs.IN_USE.get(table, sa.true()))


def _count_rows(connection: sa.Connection) -> Counts:
    return {
        str(name): connection.execute(
            sa.select(sa.func.count()).select_from(_wanted(table).subquery())
        ).scalar_one()
        for name, table in tables.metadata.tables.items()
    }


def _holds_data(counts: Counts) -> bool:
    return any(counts[name] for name, table in tables.metadata.tables.items() if table not in _TRANSIENT)


def _batches(connection: sa.Connection) -> Generator[tuple[str, Any], None, None]:
    """A table comes after those that it refers to."""
    for table in tables.metadata.sorted_tables:
        has_binary = any(isinstance(column.type, sa.LargeBinary) for column in table.c)
        size = _BINARY_ROWS_AT_ONCE if has_binary else _ROWS_AT_ONCE
        query = _wanted(table).order_by(*table.primary_key).execution_options(yield_per=size)
        with connection.execute(query) as result:
            yield from ((str(table.name), rows) for rows in result.partitions())


def _reported(
    batches: Iterator[tuple[str, Any]], counts: Counts, task: str, progress: Progress
) -> Iterator[tuple[str, Any]]:
    done = 0
    for name, rows in batches:
        yield name, rows
        progress(task, done := done + len(rows), sum(counts.values()))
