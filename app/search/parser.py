"""From a query's text to a tree. It reads anything within the limits, and notes what it had to mend."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from app.errors import InputError
from app.search.lexer import Lexeme, Note, has_syntax, lexemes, words_in
from app.search.query import NOTHING, And, Category, Dates, Or, Query, combine, is_restriction, negate
from app.text.languages import Language

MAX_QUERY_LENGTH = 10_000
MAX_NESTING = 32


class ParsedQuery(NamedTuple):
    tree: Query
    notes: list[Note]


@dataclass(slots=True)
class _Operand:
    """What AND and NOT have bound together, and whether an OR was written before it."""

    query: Query
    after_or: bool
    restricts: bool = False


def parse(text: str, language: Language, joiner: type[And | Or] = Or) -> ParsedQuery:
    """`joiner` joins words that have no operator between them."""
    _check_length(text)
    notes: list[Note] = []
    if has_syntax(text):
        tree = _group(lexemes(text, language, joiner, notes), joiner, notes, depth=0)
    else:
        tree = plain_words(text, language, joiner)
    if tree is NOTHING:
        notes.append(Note("The query has no words to search for."))
    return ParsedQuery(tree, notes and list(dict.fromkeys(notes)))


def plain_words(text: str, language: Language, joiner: type[And | Or] = Or) -> Query:
    """The tree of a text in which nothing is an operator."""
    _check_length(text)
    return combine(joiner, [word for piece in text.split() for word in words_in(piece, language)])


def parse_period(text: str, language: Language) -> Dates:
    period, notes = parse(f"date:{text.replace(' ', '')}", language)
    if notes or not isinstance(period, Dates):
        raise InputError("write the period as 2005, or as 2005..2006-06-30")
    return period


def _check_length(text: str) -> None:
    if len(text) > MAX_QUERY_LENGTH:
        raise InputError(f"a query may have {MAX_QUERY_LENGTH:,} characters; this one has {len(text):,}")


def _group(stream: Iterator[Lexeme], joiner: type[And | Or], notes: list[Note], depth: int) -> Query:
    """Read up to the parenthesis that closes this group, or to the end."""
    if depth > MAX_NESTING:
        raise InputError(f"a query may nest parentheses {MAX_NESTING} deep")
    operands: list[_Operand] = []
    operator, negations = "", 0

    def note_unused(word: str) -> None:
        if word:
            notes.append(Note("{text} had nothing to work on, and was left out.", word))

    for lexeme in stream:
        if not isinstance(lexeme, str) or lexeme == "(":
            query = _group(stream, joiner, notes, depth + 1) if isinstance(lexeme, str) else lexeme
            query, negations = negate(query) if negations % 2 else query, 0
            if query is NOTHING:
                continue
            if operator == "AND":
                operands[-1].query = combine(And, [operands[-1].query, query])
            else:
                operands.append(_Operand(query, after_or=operator == "OR"))
            operator = ""
        elif lexeme == "NOT":
            negations += 1
        elif lexeme != ")":
            note_unused("NOT" if negations else operator if operands else lexeme)
            operator, negations = lexeme if operands else "", 0
        elif depth:
            break
        else:
            notes.append(Note("A closing parenthesis had no opening one, and was left out."))
    else:
        if depth:
            notes.append(Note("A parenthesis was not closed; the group runs to the end."))
    note_unused("NOT" if negations else operator)
    return _join(operands, joiner)


def _join(operands: list[_Operand], joiner: type[And | Or]) -> Query:
    """Join a group's operands. A restriction among words applies to the whole group.

    One that stands alone between written ORs, as in `a OR NOT b`, is an alternative like any other.
    """
    if len(operands) == 1:
        return operands[0].query
    alternatives: list[list[Query]] = [[]]
    restrictions: list[Query] = []
    merged = _merge_restrictions(operands)
    for place, operand in enumerate(merged):
        if operand.after_or:
            alternatives.append([])
        opens, closes = not place or operand.after_or, place + 1 == len(merged) or merged[place + 1].after_or
        (restrictions if operand.restricts and not (opens and closes) else alternatives[-1]).append(
            operand.query
        )
    wanted = combine(Or, [combine(joiner, words) for words in alternatives])
    if not restrictions:
        return wanted
    # A document has one category, so naming two can only mean either.
    categories = combine(Or, [one for one in restrictions if isinstance(one, Category)])
    return combine(And, [wanted, categories, *(one for one in restrictions if not isinstance(one, Category))])


def _merge_restrictions(operands: list[_Operand]) -> list[_Operand]:
    """`date:2005 OR date:2007` is one restriction."""
    merged: list[_Operand] = []
    for operand in operands:
        operand.restricts = is_restriction(operand.query)
        if operand.restricts and operand.after_or and merged[-1].restricts:
            merged[-1].query = combine(Or, [merged[-1].query, operand.query])
        else:
            merged.append(operand)
    return merged
