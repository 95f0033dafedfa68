"""The handle by which every part of a study reaches its rows and its documents."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from app.formats.document import Document
from app.formats.files import Encoding
from app.formats.rankings import document_key
from app.index.catalog import Catalog
from app.index.snapshot import Snapshot
from app.store.database import Database


@dataclass(frozen=True)
class Study:
    """Every collection has one, which is empty at first."""

    catalog: Catalog
    snapshot: Snapshot

    @classmethod
    def open(cls, catalog: Catalog, name: str) -> "Study":
        return cls(catalog, catalog.snapshot(name))

    @property
    def database(self) -> Database:
        return self.catalog.database

    @property
    def id(self) -> int:
        return self.snapshot.collection.id

    @property
    def name(self) -> str:
        return self.snapshot.collection.name

    def encoding(self, named: str | None = None) -> Encoding:
        return Encoding(self.snapshot.language.code_page, named)

    def write(self) -> AbstractContextManager[sa.Connection]:
        """Changes to a study take turns. Saving a judgment is one, so long work makes many short changes."""
        return self.database.write(f"study {self.id}")

    def rows(self, query: sa.Executable) -> Sequence[Any]:
        with self.database.read() as connection:
            return connection.execute(query).all()

    def own(self, table: sa.Table, **values: object) -> sa.ColumnElement[bool]:
        """The condition for this study's rows that have these values."""
        return sa.and_(*(table.c[name] == one for name, one in {"collection_id": self.id, **values}.items()))

    def select(self, table: sa.Table, columns: str, **values: object) -> sa.Select[*tuple[Any, ...]]:
        return sa.select(*(table.c[name] for name in columns.split())).where(self.own(table, **values))

    def insert(
        self, connection: sa.Connection, table: sa.Table, rows: Iterable[Mapping[str, object]]
    ) -> None:
        if owned := [{**row, "collection_id": self.id} for row in rows]:
            connection.execute(table.insert(), owned)

    def number(self, key: str) -> int | None:
        """The document that qrels spell so, if the collection has it."""
        if (number := self.snapshot.number(key)) is not None or "%" not in key:
            return number
        ids = self.snapshot.ids
        escaped = self.snapshot.kept(
            "ids by key", lambda: {spelled: one for one in ids if (spelled := document_key(one)) != one}
        )
        return self.snapshot.number(escaped.get(key, key))

    def documents(self, keys: Iterable[str]) -> dict[str, Document]:
        """Those of these documents that the collection has."""
        numbers = {key: number for key in keys if (number := self.number(key)) is not None}
        stored = self.snapshot.stored(list(numbers.values()))
        return {key: one.document for key, one in zip(numbers, stored, strict=True)}


def text_version(document: Document) -> str:
    """Tells whether a judgment was made on the text as it is now."""
    return hashlib.sha256(f"{document.title}\n{document.text}".encode()).hexdigest()[:16]
