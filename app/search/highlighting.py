"""Highlights. Matches are found in the stored stream, so no word of a hit is normalized again."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from app.index.segment import Stored
from app.index.vocabulary import BREAK
from app.jit import Flags, Ints, Longs, brief
from app.search.query import Phrase, Query, wanted_text
from app.search.terms import Terms
from app.text.tokenizer import character_spans

Span = tuple[int, int]

_MASK_SIZE = 1 << 13
_NO_KEYS = np.zeros(0, np.int64)


class Marked(NamedTuple):
    """A plain text, and the spans of its matching words, in characters."""

    text: str
    highlights: list[Span]


class Highlighter:
    """Highlights what matches under any of the given normalizers."""

    def __init__(self, readings: Sequence[Terms], query: Query) -> None:
        leaves = list(product(readings, dict.fromkeys(wanted_text(query))))
        self._phrases = [
            [*map(terms.phrase_forms, leaf.forms)] for terms, leaf in leaves if isinstance(leaf, Phrase)
        ]
        words = [(terms, leaf) for terms, leaf in leaves if not isinstance(leaf, Phrase)]
        slots = dict.fromkeys((terms, slot) for terms, leaf in words for slot in terms.slots(leaf))
        forms = [terms.forms(slot) for terms, slot in slots]
        self._slot_count = len(forms)
        # Each form above the slot that it first belongs to, in one number.
        self._keys = np.concatenate(
            [_NO_KEYS, *(one.astype(np.int64) << 32 | at for at, one in enumerate(forms))]
        )
        self._keys.sort()

    def find(self, stream: Ints) -> tuple[Ints, Ints]:
        """For each word of the title, and of the text: the part of the query that it matches, or -1."""
        parts, title_length = _parts_of(stream, self._keys)
        for part, phrase in enumerate(self._phrases, self._slot_count):
            starts = np.arange(len(stream) - len(phrase))
            for offset, forms in enumerate(phrase):
                starts = starts[_contains(forms, stream[starts + offset])]
            parts[starts[:, None] + np.arange(len(phrase))] = part
        return parts[:title_length], parts[title_length + 1 : -1]

    def mark(self, stored: Stored) -> tuple[Marked, Marked]:
        """A document's title and its whole text."""
        in_title, in_text = self.find(stored.forms)
        return mark(stored.title, in_title), mark(stored.text.decode(), in_text)


def mark(text: str, parts: Ints) -> Marked:
    words = zip(character_spans(text).tolist(), parts.tolist(), strict=False)
    return Marked(text, [(start, end) for (start, end), part in words if part >= 0])


def _contains(ascending: Ints, values: Ints) -> Flags:
    if not len(ascending):
        return np.zeros(len(values), np.bool_)
    return np.asarray(ascending.take(ascending.searchsorted(values), mode="clip") == values)


@brief
def _parts_of(stream: Ints, keys: Longs) -> tuple[Ints, int]:
    """With the length of the title. A mask of the forms' low bits spares most words the search."""
    parts, maybe = np.full(len(stream), -1, np.int32), np.zeros(_MASK_SIZE, np.bool_)
    for key in keys:
        maybe[(key >> 32) % _MASK_SIZE] = True
    for position, form in enumerate(stream):
        if maybe[form % _MASK_SIZE]:
            at = np.searchsorted(keys, np.int64(form) << 32)
            if at < len(keys) and keys[at] >> 32 == form:
                parts[position] = keys[at] & 0xFFFFFFFF
    return parts, int(np.argmax(stream == BREAK))
