"""The folder's lock and its database. All changes between two commits are one transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import filelock

from crawler.errors import CrawlError

FORMAT = 1
STATE = ".crawl"
"""Hidden, so that an import of the folder passes it over."""

_SCHEMA = f"""
BEGIN;
CREATE TABLE facts (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- Every URL in scope that has been seen. frontier.Entry says what the columns mean.
CREATE TABLE pages (
    id INTEGER PRIMARY KEY, key INTEGER NOT NULL UNIQUE, site TEXT NOT NULL, url TEXT NOT NULL,
    shape INTEGER NOT NULL, role INTEGER NOT NULL, depth INTEGER NOT NULL, found_in INTEGER,
    state INTEGER NOT NULL, rank INTEGER NOT NULL, newness REAL NOT NULL, dated REAL, listed REAL,
    hops INTEGER NOT NULL DEFAULT 0, failures INTEGER NOT NULL DEFAULT 0,
    outcome TEXT, detail TEXT, same_as INTEGER, etag TEXT, modified TEXT, checked REAL, changed REAL, due REAL
);
CREATE INDEX waiting ON pages (site, rank, newness DESC, depth) WHERE state = 1;
CREATE INDEX parked ON pages (shape) WHERE state = 3;
CREATE INDEX aliases ON pages (same_as) WHERE same_as IS NOT NULL;

-- Each change gives a document a new number. One without a digest has been removed.
CREATE TABLE documents (
    number INTEGER PRIMARY KEY AUTOINCREMENT, docno TEXT NOT NULL UNIQUE, page INTEGER UNIQUE,
    url TEXT, run REAL, digest BLOB, title INTEGER, sketch BLOB
);
CREATE TABLE bands (band INTEGER, docno TEXT, PRIMARY KEY (band, docno)) WITHOUT ROWID;

-- Files to write or delete, kept until they are surely on the disk.
CREATE TABLE journal (number INTEGER PRIMARY KEY, docno TEXT NOT NULL UNIQUE, xml BLOB);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Folder:
    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path, self.database = path, database

    def fact(self, name: str, default: Any = None) -> Any:
        row = self.database.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
        return row[0] if row else default

    def note(self, name: str, value: object) -> None:
        self.database.execute("REPLACE INTO facts VALUES (?, ?)", [name, value])


@contextmanager
def open_folder(path: Path) -> Iterator[Folder]:
    (path / STATE).mkdir(parents=True, exist_ok=True)
    try:
        with (
            filelock.FileLock(path / STATE / "lock", blocking=False),
            closing(sqlite3.connect(path / STATE / "state.db")) as database,
        ):
            found = database.execute("PRAGMA user_version").fetchone()[0]
            if found > FORMAT:
                raise CrawlError(f"{path} was crawled by a newer Bulgu; upgrade Bulgu")
            database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16000"
            )
            if not found:
                database.executescript(_SCHEMA)
            yield Folder(path, database)
    except filelock.Timeout:
        raise CrawlError(f"another crawl is running in {path}") from None
    except sqlite3.DatabaseError as error:
        raise CrawlError(f"{path / STATE / 'state.db'}: {error}") from error
