"""Searching one commit of a collection with one set of options."""

import datetime
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from app.errors import ChoiceError, InputError
from app.formats.document import Document
from app.index.segment import Stored
from app.index.snapshot import Snapshot
from app.search import bitmaps, snippets
from app.search.lexer import Note
from app.search.matching import Matcher
from app.search.parser import ParsedQuery, parse, plain_words
from app.search.query import And, Or, Query, Word, wanted_text, without_stop_words
from app.search.rankers import DEFAULT_RANKER, find_ranker
from app.search.snippets import Highlighter, Marked, Span
from app.search.terms import Terms
from app.search.top_hits import top_hits

MAX_LIMIT = 1000
MAX_DEPTH = 100_000

Match = Literal["any", "all"]
StopWords = Literal["drop", "keep"]


@dataclass(frozen=True)
class SearchOptions:
    normalizer: str | None = None
    ranker: str = DEFAULT_RANKER
    match: Match = "any"
    stop_words: StopWords = "drop"

    def __post_init__(self) -> None:
        for kind, value, choices in ("match", self.match, Match), ("stop_words", self.stop_words, StopWords):
            if value not in get_args(choices):
                raise ChoiceError(kind, value, get_args(choices))


class Ranking(NamedTuple):
    total: int
    ids: list[str]
    scores: list[float]


@dataclass(frozen=True)
class Hit:
    id: str
    score: float
    title: str
    url: str | None
    date: datetime.date | None
    category: str | None
    snippet: str
    highlights: list[Span]
    """The start and end of each matching word, in characters of the snippet."""
    title_highlights: list[Span]


@dataclass(frozen=True)
class SearchResult:
    total: int
    hits: list[Hit]
    query: str
    read_as: str
    notes: list[str]
    collection: str
    normalizer: str
    ranker: str
    match: Match
    stop_words: StopWords
    offset: int
    limit: int


class Searcher:
    def __init__(self, snapshot: Snapshot, options: SearchOptions, *, on_trial: bool = False) -> None:
        self.snapshot = snapshot
        self.options = options
        self.normalizer = snapshot.normalizer(options.normalizer, on_trial=on_trial)
        self.ranker = find_ranker(options.ranker)
        self._joiner: type[And | Or] = And if options.match == "all" else Or
        self._stop_words = snapshot.language.stop_words if options.stop_words == "drop" else frozenset()

    def parse(self, text: str) -> ParsedQuery:
        """The tree that will be searched, and how it departs from the text."""
        parsed = parse(text, self.snapshot.language, self._joiner)
        found = self._stop_words_in(parsed.tree)
        if not found:
            return parsed
        tree = without_stop_words(parsed.tree, self._stop_words)
        if dropped := [form for form in found if form not in self._stop_words_in(tree)]:
            parsed.notes.append(Note("Common words were left out: {text}.", ", ".join(dropped)))
        return ParsedQuery(tree, parsed.notes)

    def plain_words(self, text: str) -> Query:
        return without_stop_words(plain_words(text, self.snapshot.language, self._joiner), self._stop_words)

    def rank(self, query: Query, depth: int) -> Ranking:
        """The number of matching documents, and the best of them."""
        total, numbers, scores = self._rank(query, depth)
        ids = self.snapshot.ids
        return Ranking(total, [ids[number] for number in numbers], scores)

    def search(self, text: str, limit: int = 10, offset: int = 0) -> SearchResult:
        if not 0 <= limit <= MAX_LIMIT or offset < 0:
            raise InputError(f"the limit must be from 0 to {MAX_LIMIT}, and the offset not negative")
        tree, notes = self.parse(text)
        total, numbers, scores = self._rank(tree, offset + limit)
        page = zip(self.snapshot.stored(numbers[offset:]), scores[offset:], strict=True)
        highlighter = self._highlighter(tree)
        return SearchResult(
            total=total,
            hits=[_hit(stored, score, highlighter) for stored, score in page],
            query=text.encode(errors="replace").decode(),
            read_as=str(tree),
            notes=[str(note) for note in notes],
            collection=self.snapshot.collection.name,
            normalizer=self.normalizer.name,
            ranker=self.ranker.name,
            match=self.options.match,
            stop_words=self.options.stop_words,
            offset=offset,
            limit=limit,
        )

    def mark(self, document_id: str, query: Query) -> tuple[Document, Marked, Marked]:
        """A document, with its title and its whole text highlighted."""
        stored = self.snapshot.document(document_id)
        return stored.document, *self._highlighter(query).mark(stored)

    def _stop_words_in(self, query: Query) -> dict[str, None]:
        return {
            w.form: None for w in wanted_text(query) if isinstance(w, Word) and w.form in self._stop_words
        }

    def _rank(self, query: Query, depth: int) -> tuple[int, list[int], list[float]]:
        if not 0 <= depth <= MAX_DEPTH:
            raise InputError(f"only the first {MAX_DEPTH:,} hits can be listed; narrow the query")
        matcher = Matcher(self.snapshot, self.normalizer, self.ranker)
        matches = matcher.matches(query)
        total = bitmaps.count(matches)
        if not min(depth, total):
            return total, [], []
        id_ranks, scores = top_hits(
            *matcher.scoring_terms(query), matches, self.snapshot.id_ranks, min(depth, total)
        )
        return total, self.snapshot.by_id[id_ranks].tolist(), scores.tolist()

    def _highlighter(self, query: Query) -> Highlighter:
        return Highlighter([Terms(self.snapshot, self.normalizer)], query)


def _hit(stored: Stored, score: float, highlighter: Highlighter) -> Hit:
    document = stored.document
    in_title, in_text = highlighter.find(stored.forms)
    snippet = snippets.snippet(document.text, in_text)
    return Hit(
        id=document.id,
        score=float(f"{score:.9g}"),
        title=document.title,
        url=document.url,
        date=document.date,
        category=document.category,
        snippet=snippet.text,
        highlights=snippet.highlights,
        title_highlights=snippets.mark(document.title, in_title).highlights,
    )
