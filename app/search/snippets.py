"""Snippets: the stretch of a text that has the most of the query."""

from functools import cache

import numpy as np

from app.jit import Bytes, Flags, Ints, Longs, brief, inline, kernel
from app.search.highlighting import Marked
from app.text.tokenizer import character_at, character_classes, count_in_characters, first_words

_WORDS = 32
_CHARACTERS = 600
_MOST_TRAILING = 3
_TRAILING = tuple(map(ord, ".,;:!?…)\"”’'"))
_SENTENCE_ENDS = tuple(map(ord, ".!?"))
_NEWLINE = ord("\n")


def snippet(text: bytes, parts: Ints) -> Marked:
    """On one line. It reads the UTF-8 only as far as it shows it. `Highlighter.find` gives `parts`."""
    if not len(parts):
        return Marked("", [])
    start, end, has_before, has_after, highlights = _stretch(text, parts, character_classes(), _capitals())
    shown = "… " * has_before + text[start:end].decode().replace("\n", " ") + " …" * has_after
    return Marked(shown, list(map(tuple, highlights.tolist())))


@cache
def _capitals() -> Flags:
    return np.strings.isupper(np.arange(0x2000, dtype=np.uint32).view("U1"))


@brief
def _stretch(utf8: bytes, parts: Ints, classes: Bytes, capitals: Flags) -> tuple[int, int, bool, bool, Ints]:
    """Its start and end in bytes, whether text is left out before and after, and its matches as shown."""
    text, words = np.frombuffer(utf8, np.uint8), np.flatnonzero(parts >= 0)
    first_match, last_match = _densest(words, parts)
    spans = first_words(text, classes, first_match + _WORDS + 1)
    if last_match >= len(spans):  # Another version of Unicode made the stream.
        return 0, 0, False, False, np.zeros((0, 2), np.int64)
    first = _first_word(text, spans, first_match, last_match, capitals)
    if len(words) and _is_longer(text, spans[first, 0], spans[first_match, 1], _CHARACTERS // 2):
        first = first_match  # What precedes it is too long to show.
    last = min(first + _WORDS, len(spans)) - 1
    start, end = spans[first, 0], spans[last, 1]
    if not first and not _is_longer(text, 0, start, 2):
        start = 0  # An opening quotation mark belongs to the text.
    for _ in range(_MOST_TRAILING):
        if end < len(text) and character_at(text, end)[0] in _TRAILING:
            end = character_at(text, end)[1]
    has_after = last < len(spans) - 1
    if _is_longer(text, start, end, _CHARACTERS):
        has_after, end = True, _after(text, start, _CHARACTERS)
    shown = spans[words[(first <= words) & (words <= last)]]
    shown = np.minimum(shown[shown[:, 0] < end], end) - start
    count_in_characters(text[start:], shown)
    return start, end, first > 0, has_after, shown + 2 * (first > 0)


@inline
def _is_longer(text: Bytes, start: int, end: int, characters: int) -> bool:
    return end - start > characters and _after(text, start, characters) < end


@inline
def _after(text: Bytes, at: int, characters: int) -> int:
    """The byte that is so many characters further on, or the text's end."""
    while characters and at < len(text):
        at, characters = character_at(text, at)[1], characters - 1
    return at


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
def _first_word(text: Bytes, spans: Ints, first_match: int, last_match: int, capitals: Flags) -> int:
    """Start with the first match's sentence if it fits, or else centre the matches."""
    earliest = max(last_match + 2 - _WORDS, 0)
    for word in range(first_match, earliest - 1, -1):
        if not word:
            return word
        gap, letter = spans[word - 1, 1], character_at(text, spans[word, 0])[0]
        if text[gap] in _SENTENCE_ENDS and letter < len(capitals) and capitals[letter]:
            return word
        for at in range(gap, spans[word, 0]):
            if text[at] == _NEWLINE:
                return word
    return (earliest + first_match) // 2
