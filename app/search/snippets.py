"""Snippets: the stretch of a text that has the most of the query."""

from functools import cache

import numpy as np

from app.jit import Flags, Ints, Longs, brief, inline, kernel
from app.search.highlighting import Marked
from app.text.tokenizer import character_spans

_WORDS = 32
_CHARACTERS = 600
_TRAILING = tuple(map(ord, ".,;:!?…)\"”’'"))
_SENTENCE_ENDS = tuple(map(ord, ".!?"))
_NEWLINE = ord("\n")


def snippet(text: str, parts: Ints) -> Marked:
    """On one line. `parts` is as `Highlighter.find` gives it."""
    if not len(spans := character_spans(text)):
        return Marked("", [])
    points = np.frombuffer(text.encode("utf-32-le"), np.int32)
    start, end, has_before, has_after, highlights = _stretch(points, spans, parts, _capitals())
    shown = "… " * has_before + text[start:end].replace("\n", " ") + " …" * has_after
    return Marked(shown, [(left, right) for left, right in highlights.tolist()])


@cache
def _capitals() -> Flags:
    return np.strings.isupper(np.arange(0x2000, dtype=np.uint32).view("U1"))


@brief
def _stretch(text: Ints, spans: Ints, parts: Ints, capitals: Flags) -> tuple[int, int, bool, bool, Ints]:
    """Its start and end, whether text is left out before and after, and its matches' spans as shown."""
    words = np.flatnonzero(parts[: len(spans)] >= 0)
    first_match, last_match = _densest(words, parts)
    first = _first_word(text, spans, first_match, last_match, capitals)
    if len(words) and spans[first_match, 1] - spans[first, 0] > _CHARACTERS // 2:
        first = first_match  # What precedes it is too long to show.
    last = min(first + _WORDS, len(spans)) - 1
    start, end = spans[first, 0], spans[last, 1]
    if not first and start <= 2:
        start = 0  # An opening quotation mark belongs to the text.
    while end < len(text) and text[end] in _TRAILING and end - spans[last, 1] < 3:
        end += 1
    has_after = end - start > _CHARACTERS or last < len(spans) - 1
    end = min(end, start + _CHARACTERS)
    shown = spans[words[(first <= words) & (words <= last) & (spans[words, 0] < end)]]
    return start, end, first > 0, has_after, np.minimum(shown, end) + 2 * (first > 0) - start


@kernel
def _densest(words: Longs, parts: Ints) -> tuple[int, int]:
    """The first and last match of the stretch with the most different parts, and then the most matches."""
    inside = np.zeros(parts.max() + 1 if len(words) else 0, np.int32)
    best, best_merit, left, different = (0, 0), (0, 0), 0, 0
    for right, word in enumerate(words):
        different += not inside[parts[word]]
        inside[parts[word]] += 1
        while word - words[left] >= _WORDS - 4:
            inside[parts[words[left]]] -= 1
            different -= not inside[parts[words[left]]]
            left += 1
        if (different, right - left) > best_merit:
            best, best_merit = (words[left], word), (different, right - left)
    return best


@inline
def _first_word(text: Ints, spans: Ints, first_match: int, last_match: int, capitals: Flags) -> int:
    """Start with the first match's sentence if it fits, or else centre the matches."""
    earliest = max(last_match + 2 - _WORDS, 0)
    for word in range(first_match, earliest - 1, -1):
        if not word:
            return word
        gap, letter = spans[word - 1, 1], text[spans[word, 0]]
        if text[gap] in _SENTENCE_ENDS and letter < len(capitals) and capitals[letter]:
            return word
        for at in range(gap, spans[word, 0]):
            if text[at] == _NEWLINE:
                return word
    return (earliest + first_match) // 2
