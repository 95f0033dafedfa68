"""What a query's words stand for under one normalizer: terms, forms, postings and positions."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from app.errors import InputError
from app.index.snapshot import Postings, Snapshot
from app.jit import Doubles, Ints, Longs
from app.search.phrases import Positions, together
from app.search.query import Phrase, Prefix, Text, Word
from app.search.rankers import Ranker
from app.text.normalizers import Normalizer

MAX_PREFIX_FORMS = 200_000
USUAL_REPEATS = 1.5

Slot = frozenset[int | str] | Prefix | str | tuple[frozenset[int | str], ...]
"""What scores as one: a term, a word's alternative terms, a prefix, a form, or a word's terms in a blend.

A term is its id, or its text if the collection has never had it.
"""

_NO_FORMS = np.zeros(0, np.int32)


class Weighed(NamedTuple):
    """The documents that have a term, and its weight in each."""

    documents: Ints
    weights: Doubles
    repeats: float
    """Its mean frequency in them, drawn towards that of a usual word where they are few."""


class _Slots(NamedTuple):
    slots: tuple[Slot, ...]
    nbytes: int = 0


class Terms:
    """Serves one query."""

    def __init__(
        self, snapshot: Snapshot, normalizer: Normalizer, prefixes: dict[Prefix, int] | None = None
    ) -> None:
        """`prefixes` has the query's so far, each with its number of forms."""
        self._snapshot = snapshot
        self._normalizer = normalizer
        self.name = normalizer.name
        self._prefix_forms = {} if prefixes is None else prefixes

    def for_exclusions(self) -> "Terms":
        return self

    def slots(self, leaf: Text) -> Sequence[Slot]:
        """A word has one slot, or one for each of its parts."""
        if isinstance(leaf, Word):
            if leaf.is_exact:
                return [leaf.form]
            return self._snapshot.cached(("slots", self.name, leaf.form), self._slots_of, leaf.form).slots
        if isinstance(leaf, Phrase):
            return [slot for form in leaf.forms for slot in self.slots(Word(form))]
        leaf = Prefix(leaf.start)
        self._prefix_forms[leaf] = len(self.forms(leaf))
        if sum(self._prefix_forms.values()) > MAX_PREFIX_FORMS:
            raise InputError(f"a query's prefixes may match {MAX_PREFIX_FORMS:,} words; give more of {leaf}")
        return [leaf]

    def texts(self, form: str) -> list[str]:
        """A word's terms, spelled out."""
        spelled = self._snapshot.term_map(self.name).terms
        terms = (term for slot in self.slots(Word(form)) if isinstance(slot, frozenset) for term in slot)
        return sorted(term if isinstance(term, str) else spelled[term] for term in terms)

    def postings(self, slot: Slot) -> Postings:
        if isinstance(slot, frozenset) and len(terms := _known(slot)) == 1:
            return self._snapshot.postings(self.name, terms[0])
        return self._snapshot.postings_at(self._snapshot.positions(self.forms(slot)))

    def weighed(self, slot: Slot, ranker: Ranker) -> Weighed:
        documents, frequencies = postings = self.postings(slot)
        weights = ranker.weights(postings, self._snapshot, self.name) if len(documents) else np.zeros(0)
        return Weighed(
            documents, weights, (int(frequencies.sum()) + 3 * USUAL_REPEATS) / (len(documents) + 3)
        )

    def forms(self, slot: Slot) -> Ints:
        """The ids of the forms that count as an occurrence of it, ascending."""
        return self._snapshot.cached(("forms", self.name, slot), lambda: self._find_forms(slot))

    def phrase_forms(self, form: str) -> Ints:
        """The forms that can stand for a word in a phrase: those with all of its parts."""
        parts = [self.forms(slot) for slot in self.slots(Word(form))]
        return reduce(np.intersect1d, parts) if parts else _NO_FORMS

    def phrase_positions(self, phrase: Phrase) -> Longs:
        """A position inside each occurrence of a phrase. A break in the stream ends every title and text."""
        return together([(self._positions(form), offset) for offset, form in enumerate(phrase.forms)])

    def _positions(self, form: str) -> Positions:
        key = "positions", self.name, self.slots(Word(form))
        return self._snapshot.cached(
            key, lambda: Positions.of(self._snapshot.positions(self.phrase_forms(form)))
        )

    def _slots_of(self, form: str) -> _Slots:
        return _Slots(self._resolve(form))

    def _resolve(self, form: str) -> tuple[Slot, ...]:
        """A known form goes through the stored map. Only a new one loads the normalizer's library."""
        term_map, number = self._snapshot.term_map(self.name), self._snapshot.forms.find(form)
        terms: Sequence[int | str]
        if number is None:
            found = {term: term_map.terms.find(term) for term in self._normalizer.terms([form])[0]}
            terms = [term if term_id is None else term_id for term, term_id in found.items()]
        else:
            terms = term_map.terms_of(number)
        if self._normalizer.several_terms == "parts":
            return tuple(frozenset([term]) for term in terms)
        return (frozenset(terms),)

    def _find_forms(self, slot: Slot) -> Ints:
        if isinstance(slot, str):
            return np.array(_known([self._snapshot.forms.find(slot)]), np.int32)
        if isinstance(slot, Prefix):
            found = [
                self._snapshot.forms.starting_with(one) for one in self._normalizer.spellings(slot.start)
            ]
        else:
            found = [self._snapshot.term_map(self.name).forms_of(term) for term in _known(slot)]
        return reduce(np.union1d, found) if found else _NO_FORMS


def _known(terms: Iterable[object]) -> list[int]:
    return [term for term in terms if isinstance(term, int)]
