"""Which forms a normalizer merges into a word. This shows why `işsizlik` drowns when it becomes `iş`."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from app.index.snapshot import Snapshot
from app.search.lexicon import Lexicon
from app.search.query import Phrase, Query, Word, wanted_text
from app.search.terms import Terms

LISTED_FORMS = 12
LISTED_WORDS = 12


@dataclass(frozen=True)
class MergedForm:
    form: str
    documents: int


@dataclass(frozen=True)
class Merge:
    word: str
    normalizer: str
    terms: list[str]
    documents: int
    """How many the word matches."""
    form_count: int
    forms: list[MergedForm]
    """The most frequent, and the word itself."""


def words_of(queries: Iterable[Query]) -> list[str]:
    """The first few, with those of phrases."""
    leaves = (leaf for query in queries for leaf in wanted_text(query))
    forms = (
        [one.form] if isinstance(one, Word) else one.forms if isinstance(one, Phrase) else ()
        for one in leaves
    )
    return list(dict.fromkeys(chain.from_iterable(forms)))[:LISTED_WORDS]


def merged_forms(snapshot: Snapshot, terms: Terms, word: str) -> Merge:
    slots = terms.slots(Word(word))
    forms = np.unique(np.concatenate([np.zeros(0, np.int32), *map(terms.forms, slots)]))
    occurrences = Lexicon.of(snapshot).counts[forms]
    forms, occurrences = forms[occurrences > 0], occurrences[occurrences > 0]
    listed = set(forms[np.argsort(-occurrences, kind="stable")[:LISTED_FORMS]].tolist())
    listed |= {snapshot.forms.find(word)} & set(forms.tolist())
    counted = (MergedForm(snapshot.forms[form], _documents(snapshot, form)) for form in listed)
    documents = np.unique(
        np.concatenate([np.zeros(0, np.int32), *(terms.postings(s).documents for s in slots)])
    )
    return Merge(
        word=word,
        normalizer=terms.name,
        terms=terms.texts(word),
        documents=len(documents),
        form_count=len(forms),
        forms=sorted((one for one in counted if one.documents), key=lambda one: (-one.documents, one.form)),
    )


def _documents(snapshot: Snapshot, form: int) -> int:
    return len(snapshot.postings_at(snapshot.positions(np.array([form], np.int32))).documents)
