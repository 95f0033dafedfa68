"""A segment in the making: its documents' fields, compressed text, and stream."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain
from typing import Any, TypeVar

import numpy as np
import zstandard

from app.formats.document import Document
from app.index.manifest import Arrays
from app.index.strings import StringTable, join_lines, split_lines
from app.jit import Ints, as_array
from app.text.tokenizer import byte_spans

SEGMENT_TOKENS = 12_000_000
"""A segment closes at about this size, which bounds the memory of imports and merges."""

_MOST_WORDS_KEPT = 1_500_000  # Then a scan numbers them anew, since most never come again.
_SEGMENT_DOCUMENTS = 500_000
_SEGMENT_TEXT_BYTES = 128 << 20
BATCH_BYTES = 4 << 20
_DICTIONARY_BYTES = 32 << 10
_FEWEST_BYTES_FOR_A_DICTIONARY = 8 * _DICTIONARY_BYTES

Item = TypeVar("Item")


class Draft:
    def __init__(self) -> None:
        self.ids: list[str] = []
        self.text = bytearray()
        self.tokens = 0
        self.new_words: list[str] = []
        """From a scan: the words as written that no earlier draft had, in the order of their numbers."""
        self.first_new_word = 0
        self._streams: list[Ints] = []
        self._dates: list[int] = []
        self._categories: list[str] = []
        self._field_sizes: list[int] = []
        self._text_sizes: list[int] = []
        self._dictionary: zstandard.ZstdCompressionDict | None = None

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
        texts = [b"".join(document.utf8) + b"\n" for document in documents]  # zstd takes no empty one.
        if self._dictionary is None:
            self._dictionary = _dictionary_for(texts)
        compressor = zstandard.ZstdCompressor(level=1, dict_data=self._dictionary, write_dict_id=False)
        frames: Any = compressor.multi_compress_to_buffer(texts)  # type: ignore[arg-type]
        self.text += b"".join(frames)
        self._text_sizes += map(len, frames)
        self._field_sizes += map(len, chain.from_iterable(document.utf8 for document in documents))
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
        """What `SegmentReader` keeps in memory about each document."""
        categories = StringTable(join_lines([""]))
        return {
            "ids": join_lines(self.ids),
            "dates": np.array(self._dates, np.int32),
            "categories": categories.add(self._categories),
            "category_names": categories.lines(),
            "field_sizes": np.array(self._field_sizes, np.int32).reshape(-1, 3),
            "text_starts": np.cumsum([0, *self._text_sizes], dtype=np.int64),
            "dictionary": as_array(self._dictionary.as_bytes() if self._dictionary else b""),
        }


def _dictionary_for(texts: list[bytes]) -> zstandard.ZstdCompressionDict:
    """With one, a document compresses as well alone as a dozen do together, and a hit decodes only itself."""
    if sum(map(len, texts)) >= _FEWEST_BYTES_FOR_A_DICTIONARY:
        with suppress(zstandard.ZstdError):  # As when a few long documents are all there is.
            return zstandard.train_dictionary(
                _DICTIONARY_BYTES, list(texts), k=200, d=8, f=16, steps=1, level=1
            )
    return zstandard.ZstdCompressionDict(b"")


def scan(documents: Iterable[Document]) -> Iterator[Draft]:
    """Tokenize documents into drafts.

    Words are numbered as written, so that casing and Unicode rules need to see each distinct one only once.
    """
    words = StringTable(join_lines([""]))  # The tokenizer's empty span becomes the break.
    draft, known = Draft(), 0
    for batch in chain(one_ahead(batches(documents, BATCH_BYTES)), [None]):
        if batch:
            draft.add(batch, number_words(batch, words))
        if draft.ids and (draft.is_full or not batch):
            draft.first_new_word, draft.new_words, known = known, split_lines(words.lines(known)), len(words)
            if known > _MOST_WORDS_KEPT:
                words, known = StringTable(join_lines([""])), 0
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


def one_ahead(items: Iterator[Item]) -> Iterator[Item]:
    """Make the next one on another thread, while the caller works on this one."""
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = thread.submit(next, items, None)
            yield item
