"""From a query's text to operators, parentheses and leaves."""

import calendar
import contextlib
import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from app.errors import InputError
from app.search.query import NOTHING, QUOTES, And, Category, Dates, Or, Phrase, Prefix, Query, Word, combine
from app.text.languages import Language
from app.text.tokenizer import Token, tokenize

MAX_PHRASES_AND_PREFIXES = 100

_PIECE = re.compile(
    rf"""(?P<parenthesis>[()])
    | (?P<minus>(?<![^\s(])[-−](?=[^\s)−-]))
    | (?P<field>(?i:category|date):)?
      (?: [{QUOTES}](?P<quoted>[^{QUOTES}]*)(?P<closed>[{QUOTES}])? | (?P<bare>[^\s(){QUOTES}]+) )""",
    re.VERBOSE,
)
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})(?:[-/.](?P<month>\d\d?)(?:[-/.](?P<day>\d\d?))?)?")
_YEAR_LAST = re.compile(r"(?:(?P<day>\d\d?)\.)?(?P<month>\d\d?)\.(?P<year>\d{4})")
_LONGEST_CACHED = 64

has_syntax = re.compile(rf"[-−():*{QUOTES}]|AND|OR|NOT").search
"""False only of a text that is plain words."""

Lexeme = Query | str
"""A leaf, or one of `(`, `)`, `AND`, `OR` and `NOT`."""


@dataclass(frozen=True)
class Note:
    """Where a query was not read to the letter. Pages translate the template."""

    template: str
    text: str = ""

    def __str__(self) -> str:
        return self.template.format(text=self.text)


def lexemes(text: str, language: Language, joiner: type[And | Or], notes: list[Note]) -> Iterator[Lexeme]:
    pieces = list(_PIECE.finditer(text))
    if text.count("*") + sum(piece["quoted"] is not None for piece in pieces) > MAX_PHRASES_AND_PREFIXES:
        raise InputError(f"a query may have {MAX_PHRASES_AND_PREFIXES} phrases and prefixes")
    for place, piece in enumerate(pieces):
        parenthesis, minus, field, quoted, closed, bare = piece.groups()
        if quoted is not None and not closed:
            notes.append(Note("A quotation mark was not closed; the phrase runs to the end."))
        if parenthesis or minus:
            yield parenthesis or "NOT"
        elif field:
            yield _filter(field.lower(), bare or quoted, notes)
        elif quoted is not None:
            yield Phrase(forms) if (forms := forms_in(quoted, language)) else NOTHING
        elif _is_operator(pieces, place):
            yield bare.upper()
        else:
            yield _words(bare, language, joiner, notes)


def words_in(text: str, language: Language) -> tuple[Word, ...]:
    return (_cached_words if len(text) <= _LONGEST_CACHED else _cached_words.__wrapped__)(text, language)


def forms_in(text: str, language: Language) -> tuple[str, ...]:
    return tuple([word.form for piece in text.split() for word in words_in(piece, language)])


@lru_cache(maxsize=50_000)
def _cached_words(text: str, language: Language) -> tuple[Word, ...]:
    return tuple(Word(token.form) for token in tokenize(text, language))


def only_words(text: str) -> str:
    """The text with spaces over its operators, filters and prefixes, so that the words keep their places."""
    pieces, letters = list(_PIECE.finditer(text)), list(text)
    for place, piece in enumerate(pieces):
        if piece["field"] or "*" in (piece["bare"] or "") or _is_operator(pieces, place):
            letters[piece.start() : piece.end()] = " " * len(piece[0])
    return "".join(letters)


def with_forms(text: str, forms: Mapping[Token, str]) -> str:
    """The text with other forms in the places of some of its words."""
    for token in sorted(forms, key=lambda one: -one.start):
        text = text[: token.start] + forms[token] + text[token.end :]
    return text


def _is_operator(pieces: list[re.Match[str]], place: int) -> bool:
    word = pieces[place][0]
    return word in ("AND", "OR", "NOT") or (word in ("and", "or") and _is_beside_parenthesis(pieces, place))


def _is_beside_parenthesis(pieces: list[re.Match[str]], place: int) -> bool:
    return 0 < place < len(pieces) - 1 and (pieces[place - 1][0] == ")" or pieces[place + 1][0] == "(")


def _words(text: str, language: Language, joiner: type[And | Or], notes: list[Note]) -> Query:
    """Text without spaces. `Türk-Yunan` is two words, which an operator takes together."""
    if "*" not in text:
        return combine(joiner, words_in(text, language))
    tokens = tokenize(text, language)
    leaves = [
        Prefix(t.form) if re.match(r"['’]?\*", text[t.end : t.end + 2]) else Word(t.form) for t in tokens
    ]
    if "*" in text and not any(isinstance(leaf, Prefix) for leaf in leaves):
        notes.append(Note("A * works only at the end of a word, and was left out."))
    return combine(joiner, leaves)


def _filter(field: str, value: str, notes: list[Note]) -> Query:
    if field == "category:":
        return Category.named(value) if value.strip() else NOTHING
    first, dots, last = value.strip().partition("..")
    with contextlib.suppress(ValueError):
        if first or last:
            start = _period(first).first if first else datetime.date.min
            end = _period(last or first).last if last or not dots else datetime.date.max
            if start <= end:
                return Dates(start, end)
            notes.append(Note("The dates in {text} were the wrong way round.", value))
            return Dates(_period(last).first, _period(first).last)
    notes.append(Note("date:{text} was left out; write date:2005 or date:2005..2006-06.", value))
    return NOTHING


def _period(text: str) -> Dates:
    """A year, a month or a day."""
    found = _YEAR_FIRST.fullmatch(text) or _YEAR_LAST.fullmatch(text)
    if not found:
        raise ValueError(text)
    year, last_month = int(found["year"]), int(found["month"] or 12)
    first = datetime.date(year, int(found["month"] or 1), int(found["day"] or 1))
    return Dates(
        first, datetime.date(year, last_month, int(found["day"] or calendar.monthrange(year, last_month)[1]))
    )
