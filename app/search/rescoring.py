"""The second step of `auto`: the best hits are read again, and gain for what only their text can show."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from app.index.snapshot import Snapshot
from app.jit import Doubles, Ints
from app.search import evidence
from app.search.blend import Blend
from app.search.evidence import BEGINNING_LETTERS, KINDS, MOST_WORDS, RELATIVE_LETTERS
from app.search.lexicon import Lexicon, head_of, key_of
from app.search.matching import ScoringTerm
from app.search.query import Word

DEPTH = 64
"""So many are rescored, whatever page is asked for. They only gain, and so stay above the rest."""

# In units of BM25, from `python -m benchmarks.tuning`. Its collections lack titles: that one is a guess.
WEIGHTS = {
    "exact": 3.0,
    "beginning": 2.0,
    "relative": 4.3,
    "present": 1.1,
    "pair": 0.5,
    "close": 1.5,
    "passage": 2.1,
    "early": 1.3,
    "title": 0.7,
}

_WEIGHTS = np.array([WEIGHTS[kind] for kind in KINDS])
_OCCURRENCES_PER_DOCUMENT = 1.5
_NO_TERM_OF_A_FORM, _NO_TERM_OF_A_WORD = -1, -2


class _Described(NamedTuple):
    row: list[int]
    rarities: list[float]
    """By kind of evidence."""
    nbytes: int = 400


def gains(
    snapshot: Snapshot, terms: Sequence[ScoringTerm], documents: Sequence[int]
) -> tuple[list[Word], Doubles]:
    """The words that count, and what each adds: documents × words × kinds."""
    words, found = weighed_evidence(snapshot, terms, documents)
    return words, found * _WEIGHTS


def weighed_evidence(
    snapshot: Snapshot, terms: Sequence[ScoringTerm], documents: Sequence[int]
) -> tuple[list[Word], Doubles]:
    """`terms` are of a blend, the commonest first. Of a long query, only the rarest words count."""
    chosen = sorted(
        [one for one in terms if isinstance(one.leaf, Word)][-MOST_WORDS:], key=lambda one: one.place
    )
    words = [one.leaf for one in chosen if isinstance(one.leaf, Word)]
    if not words:
        return [], np.zeros((len(documents), 0, len(KINDS)))
    described = [
        snapshot.cached(("described", word.form), partial(_describe, snapshot, word.form, term))
        for word, term in zip(words, chosen, strict=True)
    ]
    rarities = np.array([one.rarities for one in described])
    if any(one.boost != 1 for one in chosen):
        rarities *= np.array([[min(one.boost, 1)] for one in chosen])
    found = evidence.gather(
        snapshot.streams(documents),
        len(documents),
        snapshot.kept("described forms", lambda: _describe_forms(snapshot)),
        np.array([one.row for one in described], np.int32),
        rarities[:, evidence.PRESENT].copy(),
        snapshot.total_length / snapshot.live_count,
    )
    return words, found * rarities


def _describe(snapshot: Snapshot, form: str, term: ScoringTerm) -> _Described:
    lexicon, key, size = Lexicon.of(snapshot), key_of(form.partition("'")[0]), snapshot.live_count

    def idf(documents: float) -> float:
        return math.log(1 + (size - documents + 0.5) / (documents + 0.5))

    def estimated_idf(occurrences: int) -> float:
        """Counting the documents would take decoding the positions."""
        return idf(size * occurrences / (occurrences + _OCCURRENCES_PER_DOCUMENT * size))

    rarities = [idf(term.postings.count)] * len(KINDS)
    rarities[evidence.EXACT] = estimated_idf(lexicon.count(form))
    for kind, letters in (evidence.BEGINNING, BEGINNING_LETTERS), (evidence.RELATIVE, RELATIVE_LETTERS):
        rarities[kind] = estimated_idf(lexicon.count_starting(key[:letters])) if len(key) >= letters else 0
    assert isinstance(term.slot, tuple)
    ids = [next((one for one in own if isinstance(one, int)), _NO_TERM_OF_A_WORD) for own in term.slot]
    head = np.array([head_of(key)], np.uint64).view(np.int32).tolist()
    return _Described([ids[0], ids[-1], *head, snapshot.forms.find(form) or -1], rarities)


def _describe_forms(snapshot: Snapshot) -> Ints:
    """All that the kernel needs of a form lies in one line of the processor's cache."""
    parts, rows = Blend.of(snapshot).parts, np.full((len(snapshot.forms), 4), _NO_TERM_OF_A_FORM, np.int32)
    for column, part in (evidence.TERM, parts[0]), (evidence.OTHER_TERM, parts[-1]):
        term_map = snapshot.term_map(part.name)
        having = np.flatnonzero(np.diff(term_map.starts))
        rows[having, column] = term_map.term_ids[term_map.starts[having]]
    rows[:, evidence.FIRST_FOUR :] = Lexicon.of(snapshot).heads.view(np.int32).reshape(-1, 2)
    return rows
