"""Snippets. Matches are found in the stored stream, so no word of a hit is normalized again."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from app.index.segment import Stored
from app.index.vocabulary import BREAK
from app.jit import Ints, Longs
from app.search.query import Phrase, Query, wanted_text
from app.search.terms import Terms, contains
from app.text.tokenizer import character_spans

Span = tuple[int, int]

_SNIPPET_WORDS = 32
_SNIPPET_CHARACTERS = 600
_TRAILING = ".,;:!?…)\"”’'"


class Marked(NamedTuple):
    """A plain text, and the spans of its matching words, in characters."""

    text: str
    highlights: list[Span]


class Matches(NamedTuple):
    """The matching words of one field, ascending, and which part of the query each one matched."""

    words: Longs
    parts: Longs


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
        self._forms, firsts = np.unique(np.concatenate([np.zeros(0, np.int32), *forms]), return_index=True)
        self._slot_of_form = np.repeat(np.arange(len(forms)), [len(one) for one in forms])[firsts]

    def find(self, stream: Ints) -> tuple[Matches, Matches]:
        """The matches in a document's title and in its text."""
        parts = np.full(len(stream), -1)
        words = np.flatnonzero(contains(self._forms, stream))
        parts[words] = self._slot_of_form[self._forms.searchsorted(stream[words])]
        for part, phrase in enumerate(self._phrases, self._slot_count):
            starts = np.arange(len(stream) - len(phrase))
            for offset, forms in enumerate(phrase):
                starts = starts[contains(forms, stream[starts + offset])]
            parts[starts[:, None] + np.arange(len(phrase))] = part
        title_length = int((stream == BREAK).argmax())
        title, text = parts[:title_length], parts[title_length + 1 :]
        in_title, in_text = np.flatnonzero(title >= 0), np.flatnonzero(text >= 0)
        return Matches(in_title, title[in_title]), Matches(in_text, text[in_text])

    def mark(self, stored: Stored) -> tuple[Marked, Marked]:
        """A document's title and its whole text."""
        in_title, in_text = self.find(stored.forms)
        return mark(stored.document.title, in_title), mark(stored.document.text, in_text)


def mark(text: str, matches: Matches) -> Marked:
    spans = character_spans(text)[matches.words].tolist() if len(matches.words) else []
    return Marked(text, [(start, end) for start, end in spans])


def snippet(text: str, matches: Matches) -> Marked:
    """The stretch of the text that has the most of the query, on one line."""
    spans = character_spans(text)
    if not len(spans):
        return Marked("", [])
    words = matches.words.tolist()
    first_match, last_match = _densest(words, matches.parts.tolist())
    first = _first_word(text, spans, first_match, last_match)
    if words and spans[first_match, 1] - spans[first, 0] > _SNIPPET_CHARACTERS // 2:
        first = first_match  # What precedes it is too long to show.
    last = min(first + _SNIPPET_WORDS, len(spans)) - 1
    start, end = int(spans[first, 0]), int(spans[last, 1])
    if not first and start <= 2:
        start = 0  # An opening quotation mark belongs to the text.
    while end < len(text) and text[end] in _TRAILING and end - spans[last, 1] < 3:
        end += 1
    is_cut = end - start > _SNIPPET_CHARACTERS
    end = min(end, start + _SNIPPET_CHARACTERS)
    before, after = "… " if first else "", " …" if is_cut or last < len(spans) - 1 else ""
    shift = len(before) - start
    shown = spans[[word for word in words if first <= word <= last]].tolist()
    highlights = [(left + shift, min(right, end) + shift) for left, right in shown if left < end]
    return Marked(before + text[start:end].replace("\n", " ") + after, highlights)


def _densest(words: list[int], parts: list[int]) -> tuple[int, int]:
    """The first and last match of the stretch with the most different parts, and then the most matches."""
    inside = Counter[int]()
    best, best_merit, left = (0, 0), (0, 0), 0
    for right, word in enumerate(words):
        inside[parts[right]] += 1
        while word - words[left] >= _SNIPPET_WORDS - 4:
            inside[parts[left]] -= 1
            if not inside[parts[left]]:
                del inside[parts[left]]
            left += 1
        if (merit := (len(inside), right - left)) > best_merit:
            best, best_merit = (words[left], word), merit
    return best


def _first_word(text: str, spans: Ints, first_match: int, last_match: int) -> int:
    """Start with the first match's sentence if it fits, or else centre the matches."""
    earliest = max(last_match + 2 - _SNIPPET_WORDS, 0)
    for word in range(first_match, earliest - 1, -1):
        gap = text[spans[word - 1, 1] : spans[word, 0]] if word else "\n"
        if "\n" in gap or (gap[:1] in ".!?" and text[spans[word, 0]].isupper()):
            return word
    return (earliest + first_match) // 2
