"""Reading one segment. Documents are numbered from zero within it."""

import datetime
import threading
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import zstandard

from app.formats.document import Document
from app.index.manifest import Arrays, Lists, Segment, unpack
from app.index.stream import decode_stream
from app.index.strings import split_lines
from app.jit import Flags, Ints, Longs, as_array, brief
from app.store.blobs import Blob, BlobStore, Range
from app.store.cache import Cache

_NO_FORMS = np.zeros(0, np.int32)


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


@brief
def locate(
    keys: Ints,
    counts: Ints,
    starts: Ints,
    sizes: Ints,
    wanted: Ints,
    address: int,
    base: int,
    end: int,
    rows: Longs,
    count: int,
) -> int:
    """Add a column to `rows` for each wanted key that a directory has, and return how many there now are.

    A column has a list's address, size, count, base and universe.
    """
    for key in wanted:
        at = np.searchsorted(keys, key)
        if at < len(keys) and keys[at] == key:
            rows[0, count], rows[1, count], rows[2, count] = address + starts[at], sizes[at], counts[at]
            rows[3, count], rows[4, count] = base, end - base
            count += 1
    return count


class Stored(NamedTuple):
    """A document as a hit needs it: a snippet decodes only a little of the text."""

    id: str
    title: str
    text: bytes
    url: str | None
    date: datetime.date | None
    category: str | None
    forms: Ints
    """The title's forms, a break, the text's forms, and a break."""

    @property
    def document(self) -> Document:
        return Document(self.id, self.title, self.text.decode(), self.url, self.date, self.category)


class SegmentReader:
    def __init__(self, segment: Segment, blobs: BlobStore, cache: Cache) -> None:
        self.segment = segment
        self._blobs = blobs
        self._cache = cache
        self._of_thread = threading.local()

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
        return self._cache.get(key) or self._cache.put(key, Directory.of(self._arrays(lists.directory)))

    def text_range(self, number: int) -> Range:
        return self.segment.text.range(*self.columns["text_starts"][number : number + 2].tolist())

    def stream_range(self, number: int) -> Range:
        return self.segment.stream.range(*self.columns["stream_starts"][number : number + 2].tolist())

    def stored(self, number: int, frame: bytes, forms: Ints = _NO_FORMS) -> Stored:
        """A document, from what its `text_range` holds."""
        if not hasattr(self._of_thread, "decompress"):
            dictionary = zstandard.ZstdCompressionDict(self.columns["dictionary"].tobytes())
            self._of_thread.decompress = zstandard.ZstdDecompressor(dictionary).decompress
        columns, data = self.columns, self._of_thread.decompress(frame)
        title, text, _ = columns["field_sizes"][number].tolist()
        day = columns["dates"].item(number)
        return Stored(
            self.ids[number],
            data[:title].decode(),
            data[title : title + text],
            data[title + text : -1].decode() or None,
            datetime.date.fromordinal(day) if day else None,
            self.category_names[columns["categories"].item(number)] or None,
            forms,
        )

    def documents(self) -> Iterator[tuple[int, Document]]:
        """Every live document, with its number."""
        text, starts = self._blobs.read(self.segment.text), self.columns["text_starts"].tolist()
        for number in np.flatnonzero(self.live).tolist():
            yield number, self.stored(number, text[starts[number] : starts[number + 1]]).document

    def documents_at(self, numbers: list[int]) -> list[Document]:
        """Unlike `documents`, it reads only their own pages."""
        frames = self._blobs.read_ranges(list(map(self.text_range, numbers)))
        return [stored.document for stored in map(self.stored, numbers, frames)]

    def stream(self) -> Ints:
        return decode_stream(as_array(self._blobs.read(self.segment.stream)))

    def deleted_forms(self) -> Ints:
        """The stream of the deleted documents alone."""
        ranges = [self.stream_range(number) for number in np.flatnonzero(~self.live).tolist()]
        return decode_stream(as_array(b"".join(self._blobs.read_ranges(ranges))))

    def _arrays(self, blob: Blob) -> Arrays:
        return unpack(self._blobs.read(blob))
