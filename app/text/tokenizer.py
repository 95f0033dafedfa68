"""The one tokenizer, for documents, queries and snippets.

A word is a run of letters and digits with their combining marks. Invisible characters do not end it,
nor does an apostrophe before a letter (`Türkiye'de`), nor a point or comma between digits (`7,4`).
"""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np

from app.jit import Bytes, Ints, brief, inline, kernel
from app.text.characters import APOSTROPHES, INVISIBLE
from app.text.languages import Language

_SEPARATOR, _APOSTROPHE, _POINT, _INVISIBLE, _MARK, _DIGIT, _LETTER = range(7)


@dataclass(frozen=True, slots=True)
class Token:
    form: str
    start: int
    end: int


def tokenize(text: str, language: Language) -> list[Token]:
    """The text's forms, with offsets in characters of the text as given."""
    spans = character_spans(text).tolist()
    forms = language.forms([text[start:end] for start, end in spans])
    return [Token(form, start, end) for form, (start, end) in zip(forms, spans, strict=True)]


def character_spans(text: str) -> Ints:
    """One row (start, end) for each word of the text, in characters."""
    return _character_spans(text.encode(errors="surrogatepass"), character_classes())


def byte_spans(data: Bytes, field_ends: Ints) -> Ints:
    """One row (start, end) for each word of UTF-8 fields laid end to end. An empty span closes each field."""
    return _find_words(data, field_ends, character_classes(), len(data) + len(field_ends))


@cache
def character_classes() -> Bytes:
    classes = np.zeros(0x110000, np.uint8)
    characters = np.arange(0x40000, dtype=np.uint32).view("U1")  # The planes above hold no letters.
    classes[: len(characters)][np.strings.isalnum(characters)] = _LETTER
    classes[: len(characters)][np.strings.isdecimal(characters)] = _DIGIT
    others = np.flatnonzero(classes[:0x20000] == _SEPARATOR).tolist()
    classes[[code for code in others if unicodedata.category(chr(code)) in ("Mn", "Mc")]] = _MARK
    for members, kind in (APOSTROPHES, _APOSTROPHE), (".,", _POINT), (INVISIBLE, _INVISIBLE):
        classes[[ord(member) for member in members]] = kind
    return classes


@inline
def character_at(data: Bytes, at: int) -> tuple[int, int]:
    """The code point that starts at a byte of valid UTF-8, and where the next one starts."""
    lead = int(data[at])
    if lead < 0x80:
        return lead, at + 1
    if lead < 0xE0:
        return (lead & 0x1F) << 6 | data[at + 1] & 0x3F, at + 2
    two = (data[at + 1] & 0x3F) << 6 | data[at + 2] & 0x3F
    if lead < 0xF0:
        return (lead & 0x0F) << 12 | two, at + 3
    return (lead & 0x07) << 18 | two << 6 | data[at + 3] & 0x3F, at + 4


@inline
def _word_end(data: Bytes, at: int, field_end: int, classes: Bytes) -> int:
    """Where the word that starts at `at` ends. A joiner counts only once the right character follows it."""
    end, last, joiner = at, _LETTER, _SEPARATOR
    while at < field_end:
        code, at = character_at(data, at)
        kind = int(classes[code])
        if kind >= _DIGIT:
            if joiner != _SEPARATOR and (joiner == _APOSTROPHE) != (kind == _LETTER):
                break
            end, last, joiner = at, kind, _SEPARATOR
        elif kind == _INVISIBLE:
            continue
        elif kind == _SEPARATOR or joiner != _SEPARATOR or (kind == _POINT and last != _DIGIT):
            break
        elif kind == _MARK:
            end = at
        else:
            joiner = kind
    return end


@kernel
def _find_words(data: Bytes, field_ends: Ints, classes: Bytes, most: int) -> Ints:
    """See `byte_spans`. It looks for no further word once it has `most` spans."""
    spans = np.empty((min(len(data) // 2, most) + 2 * len(field_ends), 2), np.int32)
    count = at = 0
    for field_end in field_ends:
        while at < field_end and count < most:
            code, following = character_at(data, at)
            if classes[code] >= _DIGIT:
                following = _word_end(data, at, field_end, classes)
                spans[count, 0], spans[count, 1] = at, following
                count += 1
            at = following
        spans[count, 0], spans[count, 1] = at, at
        count += 1
    return spans[:count]


@kernel
def first_words(text: Bytes, classes: Bytes, most: int) -> Ints:
    """For kernels: the spans of one text's first words, in bytes, given the `character_classes`."""
    return _find_words(text, np.full(1, len(text), np.int32), classes, most)[:-1]


@brief
def _character_spans(text: bytes, classes: Bytes) -> Ints:
    data = np.frombuffer(text, np.uint8)
    spans = first_words(data, classes, len(data))
    count_in_characters(data, spans)
    return spans


@inline
def count_in_characters(data: Bytes, spans: Ints) -> None:
    """Turn ascending spans of bytes into spans of characters."""
    at = characters = 0
    for row in range(len(spans)):
        for column in range(2):
            while at < spans[row, column]:
                characters += data[at] & 0xC0 != 0x80
                at += 1
            spans[row, column] = characters
