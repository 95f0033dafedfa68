"""Reading synonyms in Solr's format, or as a spreadsheet saves them."""

import re
from collections import defaultdict
from typing import NamedTuple

from app.errors import InputError
from app.formats.records import plain_name
from app.search.lexer import forms_in
from app.text.languages import Language

MAX_LENGTH = 1_000_000
MOST_IN_A_LINE = 100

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
