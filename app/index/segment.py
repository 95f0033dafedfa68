"""Reading one segment. Documents are numbered from zero within it."""

import datetime
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import zstandard

from app.formats.document import Document
from app.index.manifest import Arrays, Lists, Segment, unpack
from app.index.stream import decode_stream
from app.index.strings import split_lines
from app.jit import Flags, Ints, Longs, as_array
from app.store.blobs import Blob, BlobStore, Range
from app.store.cache import Cache


class Directory(NamedTuple):
    """One row for each list, by ascending key."""

    keys: Ints
    counts: Ints
    starts: Ints
    sizes: Ints

    @classmethod
    def of(cls, arrays: Arrays) -> "Directory":
        keys = np.cumsum(arrays["gaps"], dtype=np.int32)
        return cls(keys, arrays["counts"], arrays["starts"], arrays["sizes"])

    @property
    def nbytes(self) -> int:
        return 4 * self.keys.nbytes

    def rows(self, keys: Ints) -> Longs:
        """The rows of those keys that it has."""
        rows = np.searchsorted(self.keys, keys)
        inside = rows < len(self.keys)
        return rows[inside].compress(self.keys[rows[inside]] == keys[inside])


class Stored(NamedTuple):
    document: Document
    forms: Ints
    """The title's forms, a break, the text's forms, and a break."""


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
        key = "directory", lists.directory.id
        return self._cache.get_or_make(key, lambda: Directory.of(self._arrays(lists.directory)))

    def ranges(self, number: int) -> tuple[Range, Range]:
        """Where a document's block of text is, and where its part of the stream."""
        block = self._block(number)
        return (
            self.segment.text.range(*self.columns["block_starts"][block : block + 2].tolist()),
            self.stream_range(number),
        )

    def stream_range(self, number: int) -> Range:
        return self.segment.stream.range(*self.columns["stream_starts"][number : number + 2].tolist())

    def stored(self, number: int, text: bytes, stream: bytes) -> Stored:
        """A document, from what its `ranges` hold."""
        first = self.columns["block_documents"][self._block(number)]
        skipped = int(self.columns["field_sizes"][first:number].sum())
        document, _ = self._document(number, zstandard.decompress(text), skipped)
        return Stored(document, decode_stream(as_array(stream)))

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

    def stream(self) -> Ints:
        return decode_stream(as_array(self._blobs.read(self.segment.stream)))

    def deleted_forms(self) -> Ints:
        """The stream of the deleted documents alone."""
        ranges = [self.stream_range(number) for number in np.flatnonzero(~self.live).tolist()]
        return decode_stream(as_array(b"".join(self._blobs.read_ranges(ranges))))

    def _block(self, number: int) -> int:
        return int(self.columns["block_documents"].searchsorted(number, side="right")) - 1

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
