"""The documents that match a query tree, and what they score by."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple, assert_never

import numpy as np

from app.index.segment import SegmentReader
from app.index.snapshot import Snapshot
from app.jit import Bits, Flags
from app.search import bitmaps
from app.search.merging import merged
from app.search.query import And, Category, Dates, Either, Not, Or, Phrase, Prefix, Query, Text, Word
from app.search.rankers import Ranker
from app.search.rankers.bm25 import idf
from app.search.terms import USUAL_REPEATS, Slot, Terms
from app.search.weighted import WeightedPostings, union

_COUNT = attrgetter("postings.count")
_ALONE_ENOUGH = frozenset({Word, Prefix, Either})


@dataclass(slots=True)
class ScoringTerm:
    leaf: Text | Either
    """The first in the query that stands for it."""
    place: int
    """Its order in the query."""
    slot: Slot | Either
    postings: WeightedPostings
    boost: float
    ways: Sequence["Way"] = ()
    """Of an `Either`."""


class Way(NamedTuple):
    """One child of an `Either`."""

    terms: list[ScoringTerm]
    among: Bits | None
    """The only documents in which it counts, if it has several words that must all be there."""


class Matcher:
    """Serves one query, and holds that query's postings while the cache may drop them."""

    def __init__(self, snapshot: Snapshot, terms: Terms, ranker: Ranker) -> None:
        self._snapshot = snapshot
        self._ranker = ranker
        self._terms = terms
        self._kind = f"postings {terms.name} {ranker.name}"
        self._held: dict[Slot, WeightedPostings] = {}

    def evaluate(self, query: Query) -> tuple[Bits | None, list[ScoringTerm]]:
        """Its `matches` and its `scoring_terms`. Where any term will do, None stands for their union."""
        terms = self.scoring_terms(query)
        if _ALONE_ENOUGH.issuperset(map(type, query.children if type(query) is Or else [query])):
            return None, terms
        return self.matches(query), terms

    def matches(self, query: Query, *, whole_words: bool = False) -> Bits:
        """A new bitmap. With `whole_words`, as under AND and NOT, a word needs all of its parts."""
        match query:
            case Word() if not whole_words:
                return self._having_any(self._terms.slots(query))
            case Word() | Prefix():
                slots = self._terms.slots(query)
                bitmap = self._having_any(slots[:1])
                for slot in slots[1:]:
                    bitmap &= self._having_any([slot])
                return bitmap
            case And():
                bitmap = self.matches(query.children[0], whole_words=True)
                for child in query.children[1:]:
                    bitmap &= self.matches(child, whole_words=True)
                return bitmap
            case Or(children):
                words = [] if whole_words else [child for child in children if isinstance(child, Word)]
                bitmap = self._having_any([slot for word in words for slot in self._terms.slots(word)])
                for child in children:
                    if whole_words or not isinstance(child, Word):
                        bitmap |= self.matches(child, whole_words=whole_words)
                return bitmap
            case Not(child):
                live = self._snapshot.cached("live", lambda: bitmaps.from_flags(self._snapshot.live))
                terms = self._terms.for_exclusions()
                excluding = self if terms is self._terms else Matcher(self._snapshot, terms, self._ranker)
                return live & ~excluding.matches(child, whole_words=True)
            case Phrase():
                found = self._snapshot.postings_at(self._terms.phrase_positions(query))
                return bitmaps.of(found.documents, self._snapshot.size)
            case Category() | Dates():
                return self._snapshot.cached(query, lambda: bitmaps.from_flags(self._filter(query))).copy()
            case _:
                assert_never(query)

    def scoring_terms(self, query: Query) -> list[ScoringTerm]:
        """Of all wanted words, the commonest first."""
        terms = sorted(self._terms_of(query), key=_COUNT, reverse=True)
        boosts = self._ranker.boosts(
            [(one.boost, one.postings.count) for one in terms], self._snapshot.live_count
        )
        for term, boost in zip(terms, boosts, strict=True):
            term.boost = boost
        return terms

    def _terms_of(self, query: Query) -> list[ScoringTerm]:
        """Those that occur, each with its frequency in the query for its boost."""
        terms: dict[Slot | Either, ScoringTerm] = {}
        for leaf in _scoring_leaves(query):
            slots: Sequence[Slot | Either] = [leaf] if isinstance(leaf, Either) else self._terms.slots(leaf)
            boost = 1 if isinstance(leaf, Either) else leaf.boost
            for slot in slots:
                if earlier := terms.get(slot):
                    earlier.boost += boost
                elif isinstance(slot, Either):
                    terms[slot] = self._best_of(slot, len(terms))
                else:
                    terms[slot] = ScoringTerm(leaf, len(terms), slot, self._postings(slot), boost)
        return [term for term in terms.values() if term.postings.count]

    def _best_of(self, either: Either, place: int) -> ScoringTerm:
        """No way counts as rarer than all of them together, or a stray spelling would beat the usual."""
        size, ways = self._snapshot.live_count, []
        rarity = idf(bitmaps.count(self.matches(either)), size)
        for child in either.children:
            if terms := self._terms_of(child):
                share = min(rarity / sum(idf(one.postings.count, size) for one in terms), 1)
                among = self.matches(child) if isinstance(child, Phrase | And) else None
                ways.append(Way([replace(one, boost=one.boost * share) for one in terms], among))
        return ScoringTerm(
            either,
            place,
            either,
            self._snapshot.cached((self._kind, either), self._weigh_ways, ways),
            1,
            ways,
        )

    def _weigh_ways(self, ways: list[Way]) -> WeightedPostings:
        lists = [(np.zeros(0, np.int32), np.zeros(0))]
        for terms, among in ways:
            parts = ((one.postings.unpacked(), one.boost) for one in terms)
            documents, weights = merged(
                [(documents, own * boost) for (documents, own), boost in parts], adds=True
            )
            kept = slice(None) if among is None else bitmaps.have(among, documents)
            lists.append((documents[kept], weights[kept]))
        documents, weights = merged(lists, adds=False)
        return WeightedPostings(documents, weights, self._snapshot.size, USUAL_REPEATS)

    def _postings(self, slot: Slot) -> WeightedPostings:
        if (postings := self._held.get(slot)) is None:
            postings = self._held[slot] = self._snapshot.cached((self._kind, slot), self._weigh, slot)
        return postings

    def _weigh(self, slot: Slot) -> WeightedPostings:
        documents, weights, repeats = self._terms.weighed(slot, self._ranker)
        return WeightedPostings(documents, weights, self._snapshot.size, repeats)

    def _having_any(self, slots: Sequence[Slot]) -> Bits:
        return union(map(self._postings, slots), self._snapshot.size)

    def _filter(self, query: Category | Dates) -> Flags:
        snapshot = self._snapshot
        if isinstance(query, Dates):
            return snapshot.between(query.first, query.last)
        named: Flags = snapshot.column(lambda reader: _in_category(reader, query.key), np.bool_)
        return named & snapshot.live


def _scoring_leaves(query: Query) -> Sequence[Word | Prefix | Either]:
    if isinstance(query, (Word, Prefix, Either)):
        return [query]
    if isinstance(query, (And, Or)):
        return [
            leaf
            for child in query.children
            for leaf in ((child,) if type(child) is Word else _scoring_leaves(child))
        ]
    return [Word(form, query.boost) for form in query.forms] if isinstance(query, Phrase) else []


def _in_category(reader: SegmentReader, key: str) -> Flags:
    named = np.array([bool(name) and Category.named(name).key == key for name in reader.category_names])
    return named.take(reader.columns["categories"])
