"""Synonyms, in Solr's format, and how a query gains them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from app.errors import InputError
from app.formats.records import plain_name
from app.search.lexer import forms_in
from app.search.query import And, Either, Not, Or, Phrase, Query, Word, combine, negate, wanted_text
from app.text.languages import Language

MAX_LENGTH = 1_000_000
MOST_IN_A_LINE = 100
MOST_ADDED = 500

_MOST_WORDS_FOR_A_PHRASE = 500
_SYNONYM_SHARE = 0.8

_HEADER_WITHIN_LINES = 30
_BETWEEN_ENTRIES = re.compile("[,;\t]")
"""A spreadsheet may have put semicolons or tabs between the cells."""
_ONE_CELL_OF_A_ROW = re.compile(r'\s*"[^"]*"[,;\s]*|[^;\t]*[;\t][;\s]*')
# The names of columns, as `plain_name` spells them.
_WORDS = "(?:kelime|sozcuk|sozcug|terim|ifade|word|term|keyword|phrase)[a-z]{0,4}"
_SYNONYMS = "esanlam|anlamdas|sinonim|synonym"
_SYNONYM_COLUMN = re.compile(rf"(?:{_SYNONYMS}|karsili[kg]|acilim|alias|variant|replacement)[a-z]*\d*")
_WORD_COLUMN = re.compile(rf"(?:(?:ana|asil|main|head)?{_WORDS}|kisaltma|abbreviation)\d*")
_NUMBERED_COLUMN = re.compile(rf"(?:{_WORDS}|(?:{_SYNONYMS})[a-z]*|sutun|column)\d+")

Words = tuple[str, ...]
Keys = Callable[[str], frozenset[str]]
"""Two words are the same to a rule if they share one of these."""


class Context(NamedTuple):
    """What expanding one query needs to know."""

    keys: Keys
    stop_words: frozenset[str]
    neighbours: set[tuple[str, str]]
    """The forms that were typed side by side. The tree cannot tell `kara kartal` from `kara OR kartal`."""


class Rule(NamedTuple):
    words: Words
    others: tuple[Words, ...]
    """What is searched for instead. It has `words` too, unless they are to be replaced."""


def read_rules(text: str, language: Language) -> list[Rule]:
    """`a, b c` makes each stand for all, and `a => b, c` replaces. Lines about the same words add up."""
    if len(text) > MAX_LENGTH:
        raise InputError("synonyms may have {most} characters", most=f"{MAX_LENGTH:,}")
    rules: dict[Words, dict[Words, None]] = defaultdict(dict)
    for number, line in _below_header(_filled_lines(text)):
        if re.search("=(?!>)", line) or line.count("=>") > 1:
            raise InputError("line {line}: write `a, b` for synonyms, or `a => b` to replace", line=number)
        sides = [
            [forms for one in _BETWEEN_ENTRIES.split(side) if (forms := forms_in(one, language))]
            for side in line.split("=>")
        ]
        if sides == [[]]:
            continue
        if not all(sides) or not 2 <= sum(map(len, sides)) <= MOST_IN_A_LINE:
            raise InputError(
                "line {line} needs 2 to {most} entries, with commas between; a title needs a # before it",
                line=number,
                most=MOST_IN_A_LINE,
            )
        for words in sides[0]:
            rules[words] |= dict.fromkeys(sides[-1])
    return [Rule(words, tuple(others)) for words, others in rules.items()]


def _filled_lines(text: str) -> list[tuple[int, str]]:
    """With their numbers, and without comments."""
    # `C#` starts no comment. An escaped sign is no letter, so it only parts words.
    # Excel takes a line like `sep=;` to name the separator.
    lines = (re.sub(r"(?<![^\s\"])#.*|\\.|^\"?sep=.\"?$", " ", line) for line in text.splitlines())
    return [(number, line) for number, line in enumerate(lines, 1) if re.search(r'[^\s,;"]', line)]


def _below_header(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Without a spreadsheet's header, and the title above it. What could as well be a rule is refused."""
    top = next((at for at, (_, line) in enumerate(lines[:_HEADER_WITHIN_LINES]) if _is_header(line)), None)
    if top is None:
        if lines and _is_title(lines[0][1], [line for _, line in lines[1:_HEADER_WITHIN_LINES]]):
            raise InputError(
                "line {line} looks like a title or a header; put a # before it, "
                "or move it down if it is a rule",
                line=lines[0][0],
            )
        return lines
    number, header = lines[top]
    for above, line in lines[:top]:
        if sum(map(bool, _names(line))) > 1 and not _is_one_cell(line, [header]):
            raise InputError(
                "line {line} could be a title or a rule, above the header in line {header}; "
                "put a # before the header and any title",
                line=above,
                header=number,
            )
    rows = [row for row in lines[top + 1 :] if row[1] != header]
    _check_columns(number, _names(header), _names(rows[0][1]) if rows else [])
    return rows


def _check_columns(number: int, names: list[str], first_row: list[str]) -> None:
    """Notes or row numbers would become synonyms. Only to the right may a column go without a name."""
    first_named = next(at for at, name in enumerate(names) if name)
    for column, name in enumerate([*first_row[:first_named], *names[first_named:]]):
        is_known = any(one.fullmatch(name) for one in (_WORD_COLUMN, _SYNONYM_COLUMN, _NUMBERED_COLUMN))
        if name and not is_known:
            raise InputError(
                "line {line} is a header, whose column {column} names neither words nor synonyms; "
                "remove that column, or name it `synonym`",
                line=number,
                column=column + 1,
            )


def _names(line: str) -> list[str]:
    return [plain_name(cell) for cell in _BETWEEN_ENTRIES.split(line)]


def _is_header(line: str) -> bool:
    """`kelime, sözcük` and `sinonim, anlamdaş` are rules, so it takes both kinds, or numbered columns."""
    names = [] if "=>" in line else list(filter(None, _names(line)))
    words, synonyms, numbered = (
        sum(bool(kind.fullmatch(name)) for name in names)
        for kind in (_WORD_COLUMN, _SYNONYM_COLUMN, _NUMBERED_COLUMN)
    )
    return bool(words and synonyms) or numbered > 1


def _is_title(line: str, below: list[str]) -> bool:
    return bool(re.search(_SYNONYMS, plain_name(line))) or (_is_one_cell(line, below) and "=>" not in line)


def _is_one_cell(line: str, below: list[str]) -> bool:
    """Whether any commas in it are only text, since the rows below it are parted otherwise."""
    if not below or any(map(_ONE_CELL_OF_A_ROW.fullmatch, below)):
        return False
    is_unparted = not re.search("[;\t]", line) and all(re.search("[;\t]", one) for one in below)
    return is_unparted or bool(_ONE_CELL_OF_A_ROW.fullmatch(line))


class Synonyms:
    def __init__(self, rules: Sequence[Rule], keys: Keys) -> None:
        """The longest rule that fits wins."""
        self._by_first_word: dict[str, list[tuple[list[frozenset[str]], Rule]]] = defaultdict(list)
        for rule in rules:
            spelled = list(map(keys, rule.words))
            for key in spelled[0]:
                self._by_first_word[key].append((spelled, rule))

    def expand(self, query: Query, context: Context) -> Query:
        """A stop word outside a phrase gains nothing, or its synonyms would stay when it is left out."""
        added, wanted = 0, _entries(query, context.keys)

        def fitting(forms: Sequence[str]) -> Iterator[tuple[int, int, list[Words]]]:
            """The start and the end of each stretch that a rule fits, and what stands for it."""
            nonlocal added
            typed, at = list(map(context.keys, forms)), 0
            while at < len(forms):
                apart = (
                    n for n in range(at + 1, len(forms)) if (forms[n - 1], forms[n]) not in context.neighbours
                )
                rule = self._longest(typed[at : next(apart, None)])
                end = at + (len(rule.words) if rule else 1)
                if rule:
                    if (added := added + len(rule.others)) > MOST_ADDED:
                        raise InputError("synonyms may add {most} entries to a query", most=MOST_ADDED)
                    yield at, end, [tuple(forms[at:end]) if one == rule.words else one for one in rule.others]
                at = end

        def expanded(node: Query) -> Query:
            match node:
                case Not(child):
                    wider = expanded(child)  # But `galatasaray -cimbom` must not exclude `galatasaray`.
                    return negate(wider) if wanted.isdisjoint(_entries(wider, context.keys)) else node
                case Phrase(forms):
                    if wordings := (found := list(fitting(forms))) and _wordings(forms, found):
                        return combine(Either, (_leaf(one, forms, wordings) for one in wordings))
                case Word():
                    return expanded(Or((node,)))
                case And(children) | Or(children) if children:
                    # Only words that stand side by side can be a rule's; anything else is an empty form here.
                    forms = tuple(one.form if isinstance(one, Word) else "" for one in children)
                    parts = [[one] if isinstance(one, Word) else [expanded(one)] for one in children]
                    for start, end, others in fitting(forms):
                        if end - start == 1 and forms[start] in context.stop_words:
                            continue
                        as_typed = combine(type(node), children[start:end])
                        typed = forms[start:end]
                        choices = (as_typed if one == typed else _leaf(one, typed, others) for one in others)
                        parts[start:end] = [[combine(Either, choices)], *[[]] * (end - start - 1)]
                    return combine(type(node), [one for part in parts for one in part])
            return node

        return expanded(query)

    def _longest(self, typed: list[frozenset[str]]) -> Rule | None:
        """Of the rules that fit the start of these words."""
        candidates = (one for key in sorted(typed[0]) for one in self._by_first_word.get(key, ()))
        fits = (
            rule
            for spelled, rule in candidates
            if len(spelled) <= len(typed) and all(map(frozenset.__and__, spelled, typed))
        )
        return max(fits, key=lambda rule: len(rule.words), default=None)


def _entries(query: Query, keys: Keys) -> set[str]:
    """The keys of the words that it asks for."""
    return {key for leaf in wanted_text(query) if isinstance(leaf, Word) for key in keys(leaf.form)}


def _wordings(phrase: Words, found: list[tuple[int, int, list[Words]]]) -> list[Words]:
    """A phrase with every choice for the stretches that rules fit, the typed one first, within a bound."""
    parts: list[list[Words]] = [[(form,)] for form in phrase]
    for start, end, others in reversed(found):
        parts[start:end] = [sorted(others, key=phrase[start:end].__ne__)]
    most = max(1, min(MOST_IN_A_LINE, _MOST_WORDS_FOR_A_PHRASE // len(phrase)))
    return list(dict.fromkeys(tuple(chain(*choice)) for choice in islice(product(*parts), most)))


def _leaf(words: Words, typed: Words, others: Sequence[Words]) -> Word | Phrase:
    """Beside the typed words, a synonym weighs less than they do."""
    boost = _SYNONYM_SHARE if words != typed and typed in others else 1
    return Word(words[0], boost) if len(words) == 1 else Phrase(words, boost)
