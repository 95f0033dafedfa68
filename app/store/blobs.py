"""Blobs: immutable byte strings, stored as checksummed pages and read by range."""

import time
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from app.errors import StorageError
from app.jit import Bytes, Longs, as_array
from app.store import tables
from app.store.cache import Cache
from app.store.database import Database

PAGE_BYTES = 8100  # Its row just fits into a page of Postgres's, and two fit into one of SQLite's.
GRACE_SECONDS = 600
"""How long a replaced blob stays, for the readers that began before it was replaced."""

_PAGE_NUMBERS = 1 << 20
_PAGES_PER_STATEMENT = 512  # 4 MB: other writers wait for no more than one such transaction.
_SELECT_PAGES = "SELECT id, checksum, data FROM pages WHERE id IN ({})"
_NO_COLLECTION = 0

_OWNED = tables.blobs.c.collection_id.in_(sa.select(tables.collections.c.id))
_PUBLISHED = tables.blobs.c.unused_since.is_(None) & _OWNED
IN_USE = {
    tables.blobs: _PUBLISHED,
    tables.pages: (tables.pages.c.id // _PAGE_NUMBERS).in_(sa.select(tables.blobs.c.id).where(_PUBLISHED)),
}
"""The conditions for the rows that some manifest needs."""


class Range(NamedTuple):
    address: int
    size: int


class Blob(NamedTuple):
    id: int
    size: int

    @property
    def first_page(self) -> int:
        return self.id * _PAGE_NUMBERS

    @property
    def pages(self) -> Sequence[int]:
        return range(self.first_page, self.first_page + -(-self.size // PAGE_BYTES))

    @property
    def address(self) -> int:
        """Where its first byte lies in the one space of addresses that all blobs share."""
        return self.first_page * PAGE_BYTES

    def range(self, start: int, end: int) -> Range:
        return Range(self.address + start, end - start)


class BlobStore:
    def __init__(self, database: Database, cache: Cache) -> None:
        self._database = database
        self._cache = cache

    def read(self, blob: Blob) -> bytes:
        """All of a blob. It goes past the cache, which it would only flush."""
        return b"".join(self._fetch(blob.pages))

    def damaged_ranges(self, blob: Blob) -> list[tuple[int, int]]:
        """The start and the end, within the blob, of each page that is lost or fails its checksum."""
        found, starts = self._stored(blob.pages), range(0, blob.size, PAGE_BYTES)
        return [
            (at, at + PAGE_BYTES) for at, page in zip(starts, blob.pages, strict=True) if not found.get(page)
        ]

    def read_ranges(self, ranges: Sequence[Range]) -> list[bytes]:
        """Ranges of any blobs, with one query for all their pages. These too go past the cache."""
        spans = [(*divmod(address, PAGE_BYTES), size) for address, size in ranges]
        ids = [range(page, page + (skipped + size - 1) // PAGE_BYTES + 1) for page, skipped, size in spans]
        distinct = list({page for own in ids for page in own})
        pages = dict(zip(distinct, self._fetch(distinct), strict=True))
        return [
            b"".join([pages[one] for one in own])[skipped : skipped + size]
            for own, (_, skipped, size) in zip(ids, spans, strict=True)
        ]

    def gather(self, addresses: Longs, sizes: Longs, ending: bytes = b"") -> tuple[Bytes, Longs]:
        """One buffer that holds all these ranges, and where each starts in it."""
        firsts, skipped = np.divmod(addresses, PAGE_BYTES)
        lasts = (addresses + sizes - 1) // PAGE_BYTES
        spans = set(zip(firsts.tolist(), lasts.tolist(), strict=True))
        ids = sorted({page for first, last in spans for page in range(first, last + 1)})
        pages = list(self._pages(ids).values())
        page_starts = np.cumsum([0, *map(len, pages)])
        return as_array(b"".join([*pages, ending])), page_starts[np.searchsorted(ids, firsts)] + skipped

    def write(self, collection_id: int, data: bytes | bytearray | Bytes) -> Blob:
        """Store a blob. It is garbage until `mark_used` names it."""
        view = data.data if isinstance(data, np.ndarray) else memoryview(data)
        with self._database.write() as connection:
            new = tables.blobs.insert().values(collection_id=collection_id, unused_since=0)
            blob = Blob(connection.execute(new.returning(tables.blobs.c.id)).scalar_one(), len(view))
        pages = [view[start : start + PAGE_BYTES] for start in range(0, blob.size, PAGE_BYTES)]
        rows = [
            {"id": page_id, "checksum": checksum(page_id, page), "data": page}
            for page_id, page in enumerate(pages, blob.first_page)
        ]
        for start in range(0, len(rows), _PAGES_PER_STATEMENT):
            with self._database.write() as connection:
                connection.execute(tables.pages.insert(), rows[start : start + _PAGES_PER_STATEMENT])
        return blob

    def sweep(self, collection_id: int) -> None:
        """Delete what no reader needs any more. The caller must be the collection's writer."""
        blobs = tables.blobs.c
        expired = (blobs.collection_id == collection_id) & (blobs.unused_since <= time.time() - GRACE_SECONDS)
        with self._database.write() as connection:
            # A writer whose lock ended with its connection must not publish a blob that is half deleted.
            connection.execute(tables.blobs.update().where(expired).values(collection_id=_NO_COLLECTION))
            doomed = connection.scalars(sa.select(blobs.id).where(~_OWNED)).all()
        for blob_id in doomed:
            self._delete(blob_id)

    def _delete(self, blob_id: int) -> None:
        page_id = tables.pages.c.id
        in_blob = page_id.between(blob_id * _PAGE_NUMBERS, (blob_id + 1) * _PAGE_NUMBERS - 1)
        some = sa.select(page_id).where(in_blob).order_by(page_id.desc()).limit(_PAGES_PER_STATEMENT)
        while True:
            with self._database.write() as connection:
                if not connection.execute(tables.pages.delete().where(page_id.in_(some))).rowcount:
                    connection.execute(tables.blobs.delete().where(tables.blobs.c.id == blob_id))
                    return

    def _pages(self, ids: Sequence[int]) -> dict[int, memoryview]:
        pages = {page_id: self._cache.get(page_id) for page_id in ids}
        if missing := [page_id for page_id, page in pages.items() if page is None]:
            for page_id, data in zip(missing, self._fetch(missing), strict=True):
                pages[page_id] = self._cache.put(page_id, memoryview(data))
        return pages

    def _fetch(self, ids: Sequence[int]) -> list[bytes]:
        found, pages = self._stored(ids), []
        for page_id in ids:
            if not (page := found.get(page_id)):
                raise _damage(page_id, is_there=page_id in found)
            pages.append(page)
        return pages

    def _stored(self, ids: Sequence[int]) -> dict[int, bytes | None]:
        """A page that fails its checksum is None."""
        found = {}
        for start in range(0, len(ids), _PAGES_PER_STATEMENT):
            some = ",".join([f"{one:d}" for one in ids[start : start + _PAGES_PER_STATEMENT]])
            for page_id, stored, data in self._database.rows(_SELECT_PAGES.format(some)):
                found[page_id] = data if is_intact(page_id, stored, data) else None
        return found


def is_intact(page_id: int, stored: int, data: object) -> bool:
    return isinstance(data, bytes) and checksum(page_id, data) == stored  # SQLite keeps any type anywhere.


def mark_used(connection: sa.Connection, collection_id: int, used: Iterable[Blob]) -> None:
    """While a manifest is published: keep its blobs, and start the grace period of the rest."""
    blobs = tables.blobs.c
    in_use = sa.select(blobs.id).where(blobs.collection_id == collection_id, blobs.unused_since.is_(None))
    before, now = set(connection.scalars(in_use)), {blob.id for blob in used}
    for ids, moment in (now - before, None), (before - now, int(time.time())):
        update = tables.blobs.update().where(blobs.collection_id == collection_id, blobs.id.in_(ids))
        if connection.execute(update.values(unused_since=moment)).rowcount != len(ids):
            raise StorageError("another writer took over the collection; run the command again")


def checksum(page_id: int, data: bytes | memoryview) -> int:
    """It covers the id too, so that a sound page in another's place fails it."""
    return zlib.crc32(data, zlib.crc32(page_id.to_bytes(8)))


def _damage(page_id: int, is_there: bool) -> StorageError:
    blob_id, number = divmod(page_id, _PAGE_NUMBERS)
    cause = (
        "fails its checksum: the database is damaged"
        if is_there
        else "is missing: the collection was rewritten or deleted meanwhile, or the database is damaged"
    )
    return StorageError(f"page {number} of blob {blob_id} {cause}")
