"""Searching one commit of a collection with one set of options."""

import datetime
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from app.errors import ChoiceError, InputError
from app.formats.document import Document
from app.index.segment import Stored
from app.index.snapshot import Snapshot
from app.search import restoring, snippets
from app.search.blend import AUTO, Blend, BlendedTerms
from app.search.facets import Facets, count_facets
from app.search.highlighting import Highlighter, Marked, Span, mark
from app.search.lexer import Note, forms_in
from app.search.lexicon import Lexicon, plain
from app.search.matching import Matcher
from app.search.parser import ParsedQuery, parse, parse_period, plain_words
from app.search.query import And, Category, Or, Query, Word, combine, wanted_text, without_stop_words
from app.search.rankers import find_ranker
from app.search.ranking import Hits, Sort
from app.search.synonym_rules import read_rules
from app.search.synonyms import Context, Synonyms
from app.search.terms import Terms
from app.text.normalizers import Normalizer

MAX_LIMIT = 1000

Match = Literal["any", "all"]
StopWords = Literal["drop", "keep"]
Switch = Literal["on", "off"]

_CHOICES = {
    "match": get_args(Match),
    "stop_words": get_args(StopWords),
    "synonyms": (*get_args(Switch), None),
    "sort": get_args(Sort),
}


@dataclass(frozen=True)
class SearchOptions:
    normalizer: str | None = None
    ranker: str | None = None
    """For both, None is the collection's default."""
    match: Match = "any"
    stop_words: StopWords = "drop"
    synonyms: Switch | None = None
    """By default they are on under `auto` and under the collection's default normalizer."""
    sort: Sort = "relevance"
    category: str | None = None
    date: str | None = None
    """Both restrict the whole query."""

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise ChoiceError(name, value, filter(None, choices))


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
    sort: Sort
    offset: int
    limit: int
    facets: Facets | None


def find_reading(snapshot: Snapshot, name: str | None, *, on_trial: bool = False) -> Normalizer | Blend:
    name = name or snapshot.collection.search.normalizer
    if name != AUTO:
        return snapshot.normalizer(name, on_trial=on_trial)
    blend = Blend.of(snapshot)
    # With nothing to blend but one that gives a word several terms, `auto` is that one.
    return blend.parts[0] if blend.parts[0].several_terms else blend


class Searcher:
    def __init__(self, snapshot: Snapshot, options: SearchOptions, *, on_trial: bool = False) -> None:
        self.snapshot = snapshot
        self.options = options
        settings = snapshot.collection.search
        self.normalizer = find_reading(snapshot, options.normalizer, on_trial=on_trial)
        self.ranker = find_ranker(options.ranker or settings.ranker)
        is_usual = self._is_auto or self.normalizer.name == settings.normalizer
        self._has_synonyms = bool(settings.synonyms) and (
            options.synonyms == "on" if options.synonyms else is_usual
        )
        self._joiner: type[And | Or] = And if options.match == "all" else Or
        self._filters: list[Query] = [Category.named(options.category)] if options.category else []
        self._filters += [parse_period(options.date, snapshot.language)] if options.date else []

    @property
    def _is_auto(self) -> bool:
        return self.normalizer.name == AUTO

    @property
    def _stop_words(self) -> frozenset[str]:
        if self.options.stop_words == "keep":
            return frozenset()
        return (
            restoring.stop_spellings(self.snapshot)
            if isinstance(self.normalizer, Blend)
            else self.normalizer.stop_words
        )

    def terms(self) -> Terms:
        if isinstance(self.normalizer, Blend):
            return BlendedTerms(self.snapshot, self.normalizer)
        return Terms(self.snapshot, self.normalizer)

    def parse(self, text: str) -> ParsedQuery:
        """The tree that will be searched, and how it departs from the text."""
        typed, notes = parse(text, self.snapshot.language, self._joiner)
        tree = self._understood(typed, text)
        if self.options.stop_words == "drop" and (found := self._stop_words_in(tree)):
            tree = without_stop_words(tree, self._stop_words)
            if dropped := [form for form in found if form not in self._stop_words_in(tree)]:
                notes.append(Note("Common words were left out: {text}.", ", ".join(dropped)))
        if self._filters:
            return ParsedQuery(combine(And, [tree, *self._filters]), notes if text.strip() else [])
        return ParsedQuery(tree, notes)

    def plain_words(self, text: str) -> Query:
        typed = plain_words(text, self.snapshot.language, self._joiner)
        return without_stop_words(self._understood(typed, text), self._stop_words)

    def matcher(self) -> Matcher:
        return Matcher(self.snapshot, self.terms(), self.ranker)

    def hits(self, query: Query, *, rescores: bool = True) -> Hits:
        # What rescoring adds is in the units of BM25.
        matcher, rescores = self.matcher(), rescores and self._is_auto and self.ranker.family == "bm25"
        return Hits(self.snapshot, *matcher.evaluate(query), rescores)

    def rank(self, query: Query, depth: int) -> Ranking:
        """The number of matching documents, and the best of them."""
        hits = self.hits(query)
        numbers, scores = hits.best(depth)
        return Ranking(hits.total, self.snapshot.ids_of(numbers), scores.tolist())

    def search(self, text: str, limit: int = 10, offset: int = 0, facets: bool = False) -> SearchResult:
        parsed = self.parse(text)
        return self.result(text, parsed, self.hits(parsed.tree), limit, offset, facets)

    def result(
        self, text: str, parsed: ParsedQuery, hits: Hits, limit: int, offset: int = 0, facets: bool = False
    ) -> SearchResult:
        if not 0 <= limit <= MAX_LIMIT or offset < 0:
            raise InputError(f"the limit must be from 0 to {MAX_LIMIT}, and the offset not negative")
        numbers, scores = hits.first(offset + limit, self.options.sort)
        return SearchResult(
            total=hits.total,
            hits=self.shown(parsed.tree, numbers[offset:], scores[offset:]),
            query=text.encode(errors="replace").decode(),
            read_as=str(parsed.tree),
            notes=[str(note) for note in parsed.notes],
            collection=self.snapshot.collection.name,
            normalizer=self.normalizer.name,
            ranker=self.ranker.name,
            match=self.options.match,
            stop_words=self.options.stop_words,
            sort=self.options.sort,
            offset=offset,
            limit=limit,
            facets=count_facets(self.snapshot, hits.matches) if facets else None,
        )

    def shown(self, query: Query, numbers: list[int], scores: list[float]) -> list[Hit]:
        highlighter = Highlighter([self.terms()], query)
        return [_hit(*one, highlighter) for one in zip(self.snapshot.stored(numbers), scores, strict=True)]

    def mark(self, document_id: str, query: Query, *, whole: bool = True) -> tuple[Document, Marked, Marked]:
        """A document, with its title and its text highlighted: the whole of it, or a snippet."""
        stored = self.snapshot.document(document_id)
        in_title, in_text = Highlighter([self.terms()], query).find(stored.forms)
        document = stored.document
        text = mark(document.text, in_text) if whole else snippets.snippet(stored.text, in_text)
        return document, mark(stored.title, in_title), text

    def _understood(self, query: Query, text: str) -> Query:
        if self._has_synonyms:
            neighbours = set(pairwise(forms_in(text, self.snapshot.language)))
            context = Context(self._keys, self._stop_words, neighbours)
            query = self.snapshot.kept(("synonyms", self.normalizer.name), self._synonyms).expand(
                query, context
            )
        return restoring.restore(self.snapshot, query, text) if self._is_auto else query

    def _synonyms(self) -> Synonyms:
        return Synonyms(
            read_rules(self.snapshot.collection.search.synonyms, self.snapshot.language), self._keys
        )

    def _keys(self, form: str) -> frozenset[str]:
        """A rule fits a word in any of its forms. `auto` goes by lemma, since a prefix fits too much."""
        if not form:
            return frozenset()
        if not isinstance(self.normalizer, Blend):
            return frozenset(self.terms().texts(form))
        lemmas = Terms(self.snapshot, self.normalizer.parts[0]).texts(
            restoring.likeliest(self.snapshot, form)
        )
        # Accents count where the collection tells the words apart, as it does `acı` and `açı`.
        name = restoring.likeliest(self.snapshot, form.partition("'")[0])
        return frozenset(
            [*lemmas, "typed " + (name if Lexicon.of(self.snapshot).count(name) else plain(name))]
        )

    def _stop_words_in(self, query: Query) -> dict[str, None]:
        stop_words = self.snapshot.language.stop_words if self._is_auto else self._stop_words
        return {w.form: None for w in wanted_text(query) if isinstance(w, Word) and w.form in stop_words}


def _hit(stored: Stored, score: float, highlighter: Highlighter) -> Hit:
    in_title, in_text = highlighter.find(stored.forms)
    snippet = snippets.snippet(stored.text, in_text)
    return Hit(
        id=stored.id,
        score=float(f"{score:.9g}"),
        title=stored.title,
        url=stored.url,
        date=stored.date,
        category=stored.category,
        snippet=snippet.text,
        highlights=snippet.highlights,
        title_highlights=mark(stored.title, in_title).highlights,
    )
