"""The manifest: which blobs make up a collection. A commit replaces it in one statement."""

from collections.abc import Iterator, Mapping

import msgspec
import numpy as np
import zstandard

from app.store.blobs import Blob

Arrays = Mapping[str, np.ndarray]


class Lists(msgspec.Struct, frozen=True):
    """Coded lists laid end to end, and the directory that finds each by its form or term."""

    directory: Blob
    data: Blob


class Segment(msgspec.Struct, frozen=True):
    documents: int
    """Deleted ones included, as in `tokens`, the length of the stream."""
    tokens: int
    columns: Blob
    text: Blob
    stream: Blob
    positions: Lists
    postings: dict[str, Lists]
    deleted: int = 0
    tombstones: Blob | None = None

    @property
    def live(self) -> int:
        return self.documents - self.deleted

    def blobs(self) -> Iterator[Blob]:
        yield from (self.columns, self.text, self.stream)
        for lists in self.positions, *self.postings.values():
            yield from (lists.directory, lists.data)
        if self.tombstones:
            yield self.tombstones


class Chunk(msgspec.Struct, frozen=True):
    """A stretch of arrays that only grow."""

    blob: Blob
    ends: dict[str, int]
    """The length of each array, up to and including this chunk."""


class StoredNormalizer(msgspec.Struct, frozen=True):
    version: str
    term_map: list[Chunk]
    model: Blob | None = None
    model_digest: str = ""


class Manifest(msgspec.Struct, frozen=True):
    forms: list[Chunk] = []
    normalizers: dict[str, StoredNormalizer] = {}
    segments: list[Segment] = []
    edits: int = 0
    """How many commits added or deleted documents. Merges and new normalizers do not count."""

    def blobs(self) -> Iterator[Blob]:
        for chunks in self.forms, *(normalizer.term_map for normalizer in self.normalizers.values()):
            yield from (chunk.blob for chunk in chunks)
        yield from (normalizer.model for normalizer in self.normalizers.values() if normalizer.model)
        for segment in self.segments:
            yield from segment.blobs()


def pack(arrays: Arrays) -> bytes:
    """Named arrays as a blob. NumPy reads its own format with `ast`, which is not thread-safe in 3.11."""
    parts = {name: (one.dtype.str, one.shape, np.ascontiguousarray(one).data) for name, one in arrays.items()}
    return zstandard.compress(msgspec.msgpack.encode(parts), level=1)


def unpack(data: bytes) -> Arrays:
    parts = msgspec.msgpack.decode(
        zstandard.decompress(data), type=dict[str, tuple[str, list[int], bytearray]]
    )
    return {name: np.frombuffer(own, kind).reshape(shape) for name, (kind, shape, own) in parts.items()}
