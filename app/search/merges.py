"""Which forms a normalizer merges into a word. This shows why `işsizlik` drowns when it becomes `iş`."""

from dataclasses import dataclass

import numpy as np

from app.index.snapshot import Snapshot
from app.jit import Ints, Longs
from app.search.query import Word
from app.search.terms import Terms, contains
from app.text.normalizers import Normalizer

LISTED_FORMS = 12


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


def merged_forms(snapshot: Snapshot, normalizer: Normalizer, word: str) -> Merge:
    terms = Terms(snapshot, normalizer)
    slots = terms.slots(Word(word))
    forms = np.unique(np.concatenate([np.zeros(0, np.int32), *map(terms.forms, slots)]))
    occurrences = _occurrences(snapshot, forms)
    forms, occurrences = forms[occurrences > 0], occurrences[occurrences > 0]
    listed = set(forms[np.argsort(-occurrences, kind="stable")[:LISTED_FORMS]].tolist())
    listed |= {snapshot.forms.find(word)} & set(forms.tolist())
    counted = (MergedForm(snapshot.forms[form], _documents(snapshot, form)) for form in listed)
    documents = np.unique(
        np.concatenate([np.zeros(0, np.int32), *(terms.postings(s).documents for s in slots)])
    )
    return Merge(
        word=word,
        normalizer=normalizer.name,
        terms=terms.texts(word),
        documents=len(documents),
        form_count=len(forms),
        forms=sorted((one for one in counted if one.documents), key=lambda one: (-one.documents, one.form)),
    )


def _occurrences(snapshot: Snapshot, forms: Ints) -> Longs:
    """From the directories alone, so deleted documents count until their segment is rewritten."""
    counts = np.zeros(len(forms), np.int64)
    for reader in snapshot.readers:
        directory = reader.directory(reader.segment.positions)
        counts[contains(directory.keys, forms)] += directory.counts[directory.rows(forms)]
    return counts


def _documents(snapshot: Snapshot, form: int) -> int:
    return len(snapshot.postings_at(snapshot.positions(np.array([form], np.int32))).documents)
