"""The collections of one database."""

import gc
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import msgspec
import sqlalchemy as sa

from app.errors import InputError, NotFoundError, StorageError
from app.index.manifest import Manifest, StoredNormalizer
from app.index.snapshot import Collection, SearchSettings, Snapshot
from app.memory import return_freed_memory, total_bytes
from app.progress import Progress, silent
from app.settings import Settings
from app.store import tables
from app.store.blobs import BlobStore, mark_used
from app.store.cache import Cache
from app.store.database import Database
from app.text.languages import Language, find_language
from app.text.normalizers import Normalizer

NAME = re.compile(r"[^\W_][\w.-]{0,63}")
WAITING = "Waiting for another process that writes to"

_LEAST_CACHE_BYTES, _WORDS_FOR_LEAST_CACHE = 704 << 20, 80_000_000
_PAGE_SHARE_OF_CACHE, _DERIVED_SHARE_OF_CACHE = 0.06, 0.82  # The rest is for a snapshot's documents.
_COLUMNS = tables.collections.c
_SELECT_STATE = "SELECT generation, revision FROM collections WHERE id = {:d}"  # Every request asks this.


class Catalog:
    def __init__(self, settings: Settings, workers: int = 1) -> None:
        """`workers` is how many processes like this one share the machine."""
        self.settings = settings
        self.database = Database(settings.database_url)
        self._page_cache, self.cache = Cache(0), Cache(0)
        self.blobs = BlobStore(self.database, self._page_cache)
        self._snapshots: dict[str, Snapshot] = {}
        self._replacing = threading.Lock()
        self._most_cache_bytes = total_bytes() // (4 * workers)
        self._size_caches([])

    def collections(self) -> list[Collection]:
        return sorted(self._select(sa.true()), key=lambda collection: collection.name)

    def find(self, name: str) -> Collection | None:
        return next(iter(self._select(_COLUMNS.name == name)), None) if NAME.fullmatch(name) else None

    def collection(self, name: str) -> Collection:
        if found := self.find(name):
            return found
        self._snapshots.pop(name, None)
        raise self.not_found(name)

    def not_found(self, name: str) -> NotFoundError:
        """Anybody may get this message, so it names no private collection."""
        names = ", ".join(collection.name for collection in self.collections() if not collection.private)
        if not names:
            return NotFoundError("there is no collection {name}; `bulgu import` makes one", name=repr(name))
        return NotFoundError(
            "there is no collection {name}; choose from {names}", name=repr(name), names=names
        )

    def snapshot(self, name: str) -> Snapshot:
        """The newest commit, whichever process made it."""
        if known := self._snapshots.get(name):
            newest = self.database.rows(_SELECT_STATE.format(known.collection.id))
            if newest == [(known.collection.generation, known.collection.revision)]:
                return known
        with self._replacing:  # Or every waiting request would load a snapshot of its own.
            collection, known = self.collection(name), self._snapshots.get(name)
            if known and known.collection == collection:
                return known
            others = [one.collection for one in list(self._snapshots.values()) if one is not known]
            self._size_caches([collection, *others])
            snapshot = self._snapshots[name] = Snapshot(collection, self.blobs, self.cache)
        if known:
            del known
            snapshot.drop_older_cached()
            gc.collect()  # An old snapshot may be held by a cycle, as by a traceback.
            return_freed_memory()
        return snapshot

    @contextmanager
    def lock(self, name: str, progress: Progress = silent) -> Iterator[None]:
        """Be a collection's one writer. `create` and `publish` need this."""
        check_name(name)
        task = f"{WAITING} {name}"
        with self.database.lock(f"collection {name}", waiting=lambda: progress(task, 0, 1)):
            progress(task, 1, 1)
            yield

    def create(
        self, name: str, language: Language, normalizers: Sequence[Normalizer], **columns: object
    ) -> Collection:
        """`columns` may give a `description`, `examples`, `private`, `frozen` and `search`."""
        manifest = Manifest(normalizers={one.name: StoredNormalizer(one.version, []) for one in normalizers})
        row = {"description": "", "examples": [], "private": False, "frozen": False} | columns
        row |= {"name": name, "language": language.code, "generation": 0, "manifest": _encode(manifest)}
        row |= {"revision": 0, "search": _encode(row.get("search", SearchSettings()))}
        with self.database.write() as connection:
            connection.execute(tables.collections.insert().values(row))
        return self.collection(name)

    def set_private(self, collection: Collection, private: bool) -> None:
        with self.database.write() as connection:
            connection.execute(_revise(collection).values(private=private))

    def change_search(self, collection: Collection, **changes: Any) -> None:
        stored = sa.select(_COLUMNS.search).where(_COLUMNS.id == collection.id)
        with self.database.write(f"search {collection.id}") as connection:
            settings = msgspec.json.decode(connection.scalar(stored) or "{}", type=SearchSettings)
            connection.execute(_revise(collection).values(search=_encode(replace(settings, **changes))))

    def publish(self, collection: Collection, manifest: Manifest) -> Collection:
        """Commit: readers see all of the new manifest or none of it."""
        unchanged = (_COLUMNS.id == collection.id) & (_COLUMNS.generation == collection.generation)
        update = tables.collections.update().where(unchanged)
        with self.database.write() as connection:
            values = {"generation": collection.generation + 1, "manifest": _encode(manifest)}
            if not connection.execute(update.values(values)).rowcount:
                raise StorageError(f"another writer changed {collection.name}; run the command again")
            mark_used(connection, collection.id, manifest.blobs())
        return self.collection(collection.name)

    def delete(self, name: str, progress: Progress = silent) -> None:
        """Delete a collection with its study."""
        with self.lock(name, progress):
            self.remove(self.collection(name))

    def remove(self, collection: Collection) -> None:
        """`delete`, for one who holds the lock."""
        with self.database.write() as connection:
            connection.execute(tables.collections.delete().where(_COLUMNS.id == collection.id))
        self.blobs.sweep(collection.id)

    def _size_caches(self, opened: Sequence[Collection]) -> None:
        """A term's postings grow with its collection, so a fixed size would hold ever fewer terms."""
        words = sum(segment.tokens for one in opened for segment in one.manifest.segments)
        in_proportion = _LEAST_CACHE_BYTES * words // _WORDS_FOR_LEAST_CACHE
        budget = max(_LEAST_CACHE_BYTES, min(in_proportion, self._most_cache_bytes))
        if self.settings.cache_mb is not None:
            budget = self.settings.cache_mb << 20
        self._page_cache.resize(int(budget * _PAGE_SHARE_OF_CACHE))
        self.cache.resize(int(budget * _DERIVED_SHARE_OF_CACHE))

    def _select(self, condition: sa.ColumnElement[bool]) -> list[Collection]:
        with self.database.read() as connection:
            rows = connection.execute(sa.select(tables.collections).where(condition)).all()
        return [
            Collection(
                row.id,
                row.name,
                find_language(row.language),
                row.description,
                row.examples,
                row.generation,
                _manifest(row.name, row.manifest),
                row.private,
                row.frozen,
                msgspec.json.decode(row.search, type=SearchSettings),
                row.revision,
            )
            for row in rows
        ]


def check_name(name: str) -> None:
    if not NAME.fullmatch(name):
        raise InputError(
            "{name} cannot name a collection: use up to 64 letters, digits, dots and dashes", name=repr(name)
        )


def _manifest(name: str, stored: str) -> Manifest:
    try:
        return msgspec.json.decode(stored, type=Manifest)
    except msgspec.DecodeError:
        raise StorageError(f"the manifest of {name} is damaged; `bulgu restore` a backup") from None


def _revise(collection: Collection) -> sa.Update:
    return (
        tables.collections.update().where(_COLUMNS.id == collection.id).values(revision=_COLUMNS.revision + 1)
    )


def _encode(value: object) -> str:
    return msgspec.json.encode(value).decode()
