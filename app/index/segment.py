"""Reading one segment. Documents are numbered from zero within it."""

import datetime
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import zstandard

from app.formats.document import Document
from app.index import coding
from app.index.manifest import Arrays, Lists, Segment, unpack
from app.index.strings import split_lines
from app.jit import Flags, Ints, Longs, as_array
from app.store.blobs import Blob, BlobStore
from app.store.cache import Cache


class Directory(NamedTuple):
    """One row for each list, by ascending key."""

    keys: Ints
    counts: Ints
    starts: Ints
    sizes: Ints

    @property
    def nbytes(self) -> int:
        return 4 * self.keys.nbytes

    def rows(self, keys: Ints) -> Longs:
        """The rows of those keys that it has."""
        rows = np.searchsorted(self.keys, keys)
        inside = rows < len(self.keys)
        return rows[inside][self.keys[rows[inside]] == keys[inside]]


class SegmentReader:
    def __init__(self, segment: Segment, blobs: BlobStore, cache: Cache) -> None:
        self.segment = segment
        self._blobs = blobs
        self._cache = cache

    @cached_property
    def columns(self) -> Arrays:
        """`Draft.columns`, and where each document starts: `token_starts` and `stream_starts` (in bytes)."""
        return self._arrays(self.segment.columns)

    @cached_property
    def ids(self) -> list[str]:
        return split_lines(self.columns["ids"])

    @cached_property
    def category_names(self) -> list[str]:
        return split_lines(self.columns["category_names"])

    @cached_property
    def live(self) -> Flags:
        if self.segment.tombstones is None:
            return np.ones(self.segment.documents, np.bool_)
        return ~self._arrays(self.segment.tombstones)["deleted"]

    def directory(self, lists: Lists) -> Directory:
        def load() -> Directory:
            arrays = self._arrays(lists.directory)
            keys = np.cumsum(arrays["gaps"], dtype=np.int32)
            return Directory(keys, arrays["counts"], arrays["starts"], arrays["sizes"])

        return self._cache.get_or_make(("directory", lists.directory.id), load)

    def document(self, number: int) -> Document:
        block = int(self.columns["block_documents"].searchsorted(number, side="right")) - 1
        first = self.columns["block_documents"][block]
        data = self._blobs.read_range(self.segment.text, *self.columns["block_starts"][block : block + 2].tolist())
        skipped = int(self.columns["field_sizes"][first:number].sum())
        return self._document(number, zstandard.decompress(data), skipped)[0]

    def documents(self) -> Iterator[tuple[int, Document]]:
        """Every live document, with its number."""
        text = self._blobs.read(self.segment.text)
        numbers, starts = self.columns["block_documents"].tolist(), self.columns["block_starts"].tolist()
        for block in range(len(numbers) - 1):
            data, at = zstandard.decompress(text[starts[block] : starts[block + 1]]), 0
            for number in range(numbers[block], numbers[block + 1]):
                document, at = self._document(number, data, at)
                if self.live[number]:
                    yield number, document

    def forms(self, number: int) -> Ints:
        """One document's part of the stream."""
        start, end = self.columns["stream_starts"][number : number + 2].tolist()
        first, last = self.columns["token_starts"][number : number + 2].tolist()
        return coding.decode_stream(as_array(self._blobs.read_range(self.segment.stream, start, end)), last - first)

    def stream(self) -> Ints:
        return coding.decode_stream(as_array(self._blobs.read(self.segment.stream)), self.segment.tokens)

    def all_postings(self, normalizer: str) -> tuple[Directory, Ints, Ints]:
        """The documents and frequencies of every list, in the directory's order, deleted documents included."""
        lists = self.segment.postings[normalizer]
        directory, data = self.directory(lists), as_array(self._blobs.read(lists.data))
        starts, counts = directory.starts.astype(np.int64), directory.counts.astype(np.int64)
        return directory, *coding.decode_postings(data, starts, counts, np.zeros_like(starts))

    def _document(self, number: int, block: bytes, at: int) -> tuple[Document, int]:
        """The document that starts at a byte of its block, and the byte after it."""
        fields = []
        for size in self.columns["field_sizes"][number].tolist():
            fields.append(block[at : at + size].decode())
            at += size
        title, text, url = fields
        day = int(self.columns["dates"][number])
        date = datetime.date.fromordinal(day) if day else None
        category = self.category_names[self.columns["categories"][number]]
        return Document(self.ids[number], title, text, url or None, date, category or None), at

    def _arrays(self, blob: Blob) -> Arrays:
        return unpack(self._blobs.read(blob))
