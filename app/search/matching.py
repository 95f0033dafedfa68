"""The documents that match a query tree, and what they score by."""

from typing import NamedTuple, assert_never

import numpy as np

from app.index.segment import SegmentReader
from app.index.snapshot import Snapshot
from app.jit import Bits, Flags
from app.search import bitmaps
from app.search.query import And, Category, Dates, Not, Or, Phrase, Prefix, Query, Text, Word, wanted_text
from app.search.rankers import Ranker
from app.search.terms import Slot, Terms
from app.search.top_hits import WeightedPostings


class ScoringTerm(NamedTuple):
    leaf: Text
    """The first word or prefix that stands for it."""
    place: int
    """Its order in the query."""
    slot: Slot
    postings: WeightedPostings
    boost: float


class Matcher:
    """Serves one query, and holds that query's postings while the cache may drop them."""

    def __init__(self, snapshot: Snapshot, terms: Terms, ranker: Ranker) -> None:
        self._snapshot = snapshot
        self._ranker = ranker
        self._terms = terms
        self._held: dict[Slot, WeightedPostings] = {}

    def matches(self, query: Query, *, whole_words: bool = False) -> Bits:
        """A new bitmap. With `whole_words`, as under AND and NOT, a word needs all of its parts."""
        match query:
            case Or(children):
                bitmap = bitmaps.empty(self._snapshot.size)
                for child in children:
                    if isinstance(child, Word) and not whole_words:
                        for slot in self._terms.slots(child):
                            self._postings(slot).add_to(bitmap)
                    else:
                        bitmap |= self.matches(child, whole_words=whole_words)
                return bitmap
            case And(children):
                bitmap = self.matches(children[0], whole_words=True)
                for child in children[1:]:
                    bitmap &= self.matches(child, whole_words=True)
                return bitmap
            case Not(child):
                live = self._snapshot.cached("live", lambda: bitmaps.from_flags(self._snapshot.live))
                terms = self._terms.for_exclusions()
                excluding = self if terms is self._terms else Matcher(self._snapshot, terms, self._ranker)
                return live & ~excluding.matches(child, whole_words=True)
            case Word() if not whole_words:
                return self.matches(Or((query,)))
            case Word() | Prefix():
                first, *others = [self._documents(slot) for slot in self._terms.slots(query) or [frozenset()]]
                for other in others:
                    first &= other
                return first
            case Phrase():
                found = self._snapshot.postings_at(self._terms.phrase_starts(query))
                return bitmaps.of(found.documents, self._snapshot.size)
            case Category() | Dates():
                return self._snapshot.cached(query, lambda: bitmaps.from_flags(self._filter(query))).copy()
            case _:
                assert_never(query)

    def scoring_terms(self, query: Query) -> list[ScoringTerm]:
        """Of all wanted words, the commonest first."""
        counts: dict[Slot, float] = {}
        leaves: dict[Slot, tuple[Text, int]] = {}
        for leaf in wanted_text(query):
            for word in (
                [Word(form, leaf.boost) for form in leaf.forms] if isinstance(leaf, Phrase) else [leaf]
            ):
                for slot in self._terms.slots(word):
                    leaves.setdefault(slot, (word, len(leaves)))
                    counts[slot] = counts.get(slot, 0) + (word.boost if isinstance(word, Word) else 1)
        found = [(slot, postings) for slot in counts if (postings := self._postings(slot)).count]
        found.sort(key=lambda term: -term[1].count)
        terms = [(counts[slot], postings.count) for slot, postings in found]
        boosts = self._ranker.boosts(terms, self._snapshot.live_count)
        return [
            ScoringTerm(*leaves[slot], slot, postings, boost)
            for (slot, postings), boost in zip(found, boosts, strict=True)
        ]

    def _postings(self, slot: Slot) -> WeightedPostings:
        if slot not in self._held:
            key = "postings", self._terms.name, self._ranker.name, slot
            self._held[slot] = self._snapshot.cached(key, lambda: self._weigh(slot))
        return self._held[slot]

    def _weigh(self, slot: Slot) -> WeightedPostings:
        documents, weights, repeats = self._terms.weighed(slot, self._ranker)
        return WeightedPostings(documents, weights.astype(np.float32), self._snapshot.size, repeats)

    def _documents(self, slot: Slot) -> Bits:
        bitmap = bitmaps.empty(self._snapshot.size)
        self._postings(slot).add_to(bitmap)
        return bitmap

    def _filter(self, query: Category | Dates) -> Flags:
        snapshot = self._snapshot
        if isinstance(query, Dates):
            return snapshot.between(query.first, query.last)
        named: Flags = snapshot.column(lambda reader: _in_category(reader, query.key), np.bool_)
        return named & snapshot.live


def _in_category(reader: SegmentReader, key: str) -> Flags:
    named = np.array([bool(name) and Category.named(name).key == key for name in reader.category_names])
    return named.take(reader.columns["categories"])
