"""A segment in the making: its documents' fields, compressed text, and stream."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
import zstandard

from app.formats.document import Document
from app.index.manifest import Arrays
from app.index.strings import StringTable, join_lines, split_lines
from app.jit import Ints, as_array
from app.text.tokenizer import byte_spans

SEGMENT_TOKENS = 12_000_000
"""A segment closes at about this size, which bounds the memory of imports and merges."""

_SEGMENT_DOCUMENTS = 500_000
_SEGMENT_TEXT_BYTES = 128 << 20
BATCH_BYTES = 1 << 20
_BLOCK_BYTES = 32 << 10  # Text is compressed in blocks of whole documents, each about this long.


class Draft:
    def __init__(self) -> None:
        self.ids: list[str] = []
        self.text = bytearray()
        self.tokens = 0
        self.new_words: list[str] = []
        """From a scan: the words as written that no earlier draft had, in the order of their numbers."""
        self._streams: list[Ints] = []
        self._dates: list[int] = []
        self._categories: list[str] = []
        self._field_sizes: list[int] = []
        self._block_documents = [0]
        self._block_starts = [0]
        self._compress = zstandard.ZstdCompressor(level=1).compress

    @property
    def is_full(self) -> bool:
        return (
            self.tokens >= SEGMENT_TOKENS
            or len(self.ids) >= _SEGMENT_DOCUMENTS
            or len(self.text) >= _SEGMENT_TEXT_BYTES
        )

    def add(self, documents: Sequence[Document], stream: Ints) -> None:
        """`stream` has the words of each document's title, a break, the words of its text, and a break."""
        self._streams.append(stream)
        self.tokens += len(stream)
        for block in batches(documents, _BLOCK_BYTES):
            fields = list(chain.from_iterable(document.utf8 for document in block))
            self._field_sizes += map(len, fields)
            self.text += self._compress(b"".join(fields))
            self._block_starts.append(len(self.text))
            self._block_documents.append(self._block_documents[-1] + len(block))
        self.ids += [document.id for document in documents]
        self._dates += [document.date.toordinal() if document.date else 0 for document in documents]
        self._categories += [document.category or "" for document in documents]

    def take_stream(self, form_of_word: Ints | None) -> Ints:
        """The whole stream in form ids. A scanned one is in numbers of words, which the argument maps."""
        stream, at = np.empty(self.tokens, np.int32), 0
        while self._streams:
            part = self._streams.pop(0)
            stream[at : at + len(part)] = part if form_of_word is None else form_of_word[part]
            at += len(part)
        return stream

    def columns(self) -> Arrays:
        """What `SegmentReader` keeps in memory about each document and each block of text."""
        categories = StringTable(join_lines([""]))
        return {
            "ids": join_lines(self.ids),
            "dates": np.array(self._dates, np.int32),
            "categories": categories.add(self._categories),
            "category_names": categories.lines(),
            "field_sizes": np.array(self._field_sizes, np.int32).reshape(-1, 3),
            "block_documents": np.array(self._block_documents, np.int64),
            "block_starts": np.array(self._block_starts, np.int64),
        }


def scan(documents: Iterable[Document]) -> Iterator[Draft]:
    """Tokenize documents into drafts.

    Words are numbered as written, so that casing and Unicode rules need to see each distinct one only once.
    """
    words = StringTable(join_lines([""]))  # The tokenizer's empty span becomes the break.
    draft, known = Draft(), 0
    for batch in chain(batches(documents, BATCH_BYTES), [None]):
        if batch:
            draft.add(batch, number_words(batch, words))
        if draft.ids and (draft.is_full or not batch):
            draft.new_words, known = split_lines(words.lines(known)), len(words)
            yield draft
            draft = Draft()


def number_words(documents: Sequence[Document], words: StringTable) -> Ints:
    fields = [field for document in documents for field in document.utf8[:2]]
    data = as_array(b"".join(fields))
    return words.add_spans(
        data, byte_spans(data, np.cumsum([len(field) for field in fields], dtype=np.int32))
    )


def batches(documents: Iterable[Document], size: int) -> Iterator[list[Document]]:
    """Runs of documents, each just past `size` bytes."""
    batch, filled = [], 0
    for document in documents:
        batch.append(document)
        title, text, url = document.utf8
        filled += len(title) + len(text) + len(url) + 16
        if filled >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch
