"""Query trees. A tree prints as a query that parses back to it."""

import calendar
import datetime
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

QUOTES = '"“”„‟«»'


@dataclass(frozen=True, slots=True)
class Word:
    form: str
    boost: float = 1
    """Below 1 for a less likely reading of what was typed, and for a synonym. It is not printed."""
    is_exact: bool = False
    """Whether it stands for this form alone, and not for all that have its term."""

    def __str__(self) -> str:
        return self.form


@dataclass(frozen=True, slots=True)
class Phrase:
    forms: tuple[str, ...]
    boost: float = 1

    def __str__(self) -> str:
        return f'"{" ".join(self.forms)}"'


@dataclass(frozen=True, slots=True)
class Prefix:
    start: str
    boost: float = 1

    def __str__(self) -> str:
        return f"{self.start}*"


@dataclass(frozen=True, slots=True)
class Category:
    name: str

    @classmethod
    def named(cls, name: str) -> "Category":
        """A query has no way to write a quotation mark inside a name, so none counts."""
        return cls(" ".join(re.sub(f"[{QUOTES}]", " ", name).split()))

    @property
    def key(self) -> str:
        """`SAĞLIK`, `Sağlık` and `saglik` are one category."""
        letters = unicodedata.normalize("NFKD", self.name).casefold().replace("ı", "i")
        return "".join(letter for letter in letters if not unicodedata.combining(letter))

    def __str__(self) -> str:
        return f"category:{self.name}" if re.fullmatch(r"[\w-]+", self.name) else f'category:"{self.name}"'


@dataclass(frozen=True, slots=True)
class Dates:
    """Both ends are included."""

    first: datetime.date = datetime.date.min
    last: datetime.date = datetime.date.max

    def __str__(self) -> str:
        first, last = self.first.isoformat(), self.last.isoformat()
        if self.first.day == 1 and self.last.day == calendar.monthrange(self.last.year, self.last.month)[1]:
            whole_years = (self.first.month, self.last.month) == (1, 12)
            first, last = (first[:4], last[:4]) if whole_years else (first[:7], last[:7])
        if first == last:
            return f"date:{first}"
        return f"date:{first * (self.first != datetime.date.min)}..{last * (self.last != datetime.date.max)}"


@dataclass(frozen=True, slots=True)
class Not:
    child: "Query"

    def __str__(self) -> str:
        return f"NOT {_operand(self.child)}"


@dataclass(frozen=True, slots=True)
class And:
    children: tuple["Query", ...]

    def __str__(self) -> str:
        return " AND ".join(map(_operand, self.children))


@dataclass(frozen=True, slots=True)
class Or:
    children: tuple["Query", ...]

    def __str__(self) -> str:
        return " OR ".join(map(_operand, self.children))


@dataclass(frozen=True, slots=True)
class Either(Or):
    """Ways of saying one thing: spellings or synonyms. A document scores by the best of them alone."""

    def __str__(self) -> str:
        return " OR ".join(dict.fromkeys(map(_operand, self.children)))


Text = Word | Phrase | Prefix
Query = Text | Category | Dates | Not | And | Or

NOTHING = Or(())
"""The empty query, which matches no document."""


def combine(kind: type[And] | type[Or], children: Iterable[Query]) -> Query:
    """The flattest tree that means the same. Empty queries are left out."""
    flat: list[Query] = []
    for child in children:
        if type(child) is kind and isinstance(child, (And, Or)):
            flat += child.children
        elif child is not NOTHING:
            flat.append(child)
    return flat[0] if len(flat) == 1 else kind(tuple(flat)) if flat else NOTHING


def negate(query: Query) -> Query:
    return query if query is NOTHING else query.child if isinstance(query, Not) else Not(query)


def wanted_text(query: Query) -> Iterator[Text]:
    """The words, phrases and prefixes that are not excluded. These score and are highlighted."""
    if isinstance(query, Text):
        yield query
    elif isinstance(query, And | Or):
        for child in query.children:
            yield from wanted_text(child)


def with_leaves(query: Query, change: Callable[[Text], Query]) -> Query:
    """The tree with each word, phrase and prefix changed, the excluded ones too."""
    if isinstance(query, Text):
        return change(query)
    if isinstance(query, Not):
        return negate(with_leaves(query.child, change))
    if isinstance(query, And | Or):
        return combine(type(query), [with_leaves(child, change) for child in query.children])
    return query


def is_restriction(query: Query) -> bool:
    """Whether it only excludes or filters."""
    return not isinstance(query, Text) and next(wanted_text(query), None) is None


def without_stop_words(query: Query, stop_words: frozenset[str]) -> Query:
    """Phrases and exclusions keep theirs, and so does a query of nothing else."""

    def drop(node: Query) -> Query:
        if isinstance(node, Word):
            return NOTHING if node.form in stop_words else node
        if not isinstance(node, And | Or):
            return node
        rest = combine(type(node), map(drop, node.children))
        # Without its last word, `ve -futbol` would find nearly everything.
        return node if rest is not NOTHING and is_restriction(rest) else rest

    rest = drop(query)
    return query if rest is NOTHING else rest


def _operand(query: Query) -> str:
    text = str(query)
    return f"({text})" if isinstance(query, And | Or) and " " in text else text
