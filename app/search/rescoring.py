"""The second step of `auto`: the best hits are read again, and gain for what only their text can show."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from app.index.snapshot import Snapshot
from app.jit import Doubles, Ints
from app.search import bitmaps, evidence
from app.search.blend import Blend
from app.search.evidence import BEGINNING_LETTERS, KINDS, MOST_WORDS, RELATIVE_LETTERS
from app.search.lexicon import Lexicon, head_of, key_of
from app.search.matching import ScoringTerm
from app.search.rankers.bm25 import idf
from app.search.terms import USUAL_REPEATS

DEPTH = 64
"""So many are rescored, whatever page is asked for. They only gain, and so stay above the rest."""

# In units of BM25, from `python -m benchmarks.tuning`. Its collections lack titles: that one is a guess.
WEIGHTS = {
    "exact": 1.01,
    "beginning": 0.65,
    "relative": 1.48,
    "present": 0.43,
    "pair": 0.34,
    "close": 0.32,
    "passage": 1.44,
    "early": 0.66,
    "title": 0.5,
}

# A word counts for more if the documents that have it repeat it, as they do a subject and not a verb; if it
# is not very rare, since idf overrates those; if it is long; and if it is a number. Each trait has a power.
POWERS = {"repeats": 0.18, "rarity": -0.27, "length": 0.17, "number": 0.46}

_WEIGHTS = np.array([WEIGHTS[kind] for kind in KINDS])
_POWERS = np.array(list(POWERS.values()))
_USUAL_LETTERS = 7
_NO_TERM_OF_A_FORM, _NO_TERM_OF_A_WORD = -1, -2


class Findings(NamedTuple):
    places: list[int]
    """For each word that counts, that of its term in the query."""
    evidence: Doubles
    """Documents × words × kinds, each times its idf."""
    traits: Doubles
    """Words × `POWERS`, as logarithms."""

    def gains(self) -> Doubles:
        """Documents × words × kinds."""
        return np.asarray(self.evidence * (np.exp(self.traits @ _POWERS)[:, None] * _WEIGHTS))


class _Row(NamedTuple):
    term: ScoringTerm
    """A word under the blend."""
    boost: float
    owner: ScoringTerm
    way: int
    """Of its owner, if that is an `Either`."""


class _Described(NamedTuple):
    row: list[int]
    figures: list[float]
    """Its idf for each kind of evidence, and then its traits."""
    nbytes: int = 400


def read_again(snapshot: Snapshot, terms: Sequence[ScoringTerm], documents: Sequence[int]) -> Findings:
    """`terms` are of a blend, the commonest first. Of a long query, only the rarest words count."""
    rows = sorted(
        [row for term in terms for row in _rows(term)][-MOST_WORDS:], key=lambda row: row.owner.place
    )
    if not rows:
        return Findings([], np.zeros((len(documents), 0, len(KINDS))), np.zeros((0, len(POWERS))))
    described = [
        snapshot.cached(("described", str(row.term.leaf)), partial(_describe, snapshot, row.term))
        for row in rows
    ]
    figures = np.array([one.figures for one in described])
    rarities, traits = figures[:, : len(KINDS)], figures[:, len(KINDS) :]
    if any(row.boost != 1 for row in rows):
        rarities *= np.array([[min(row.boost, 1)] for row in rows])
    found = evidence.gather(
        snapshot.streams(documents),
        len(documents),
        snapshot.kept("described forms", lambda: _describe_forms(snapshot)),
        np.array([[*one.row, bits] for one, bits in zip(described, _followers(rows), strict=True)], np.int32),
        rarities[:, evidence.PRESENT].copy(),
        snapshot.total_length / snapshot.live_count,
    )
    findings = Findings([row.owner.place for row in rows], found * rarities, traits)
    for term in terms:
        if term.ways:
            _keep_best_way(
                findings, np.array([row.way if row.owner is term else -1 for row in rows]), term, documents
            )
    return findings


def _rows(term: ScoringTerm) -> list[_Row]:
    """An `Either` within a way counts by its first."""
    if not term.ways:
        return [_Row(term, term.boost, term, 0)] if isinstance(term.slot, tuple) else []
    return [
        _Row(row.term, row.boost * (one.boost if one.ways else 1), term, number)
        for number, way in enumerate(term.ways)
        for one in way.terms
        for row in _rows(one)
        if not row.way
    ]


def _followers(rows: list[_Row]) -> list[int]:
    """A word is followed by the next of its way, or else by the first of each way of the next term."""
    followers, firsts, next_firsts = [0] * len(rows), 0, 0
    for at in reversed(range(len(rows) - 1)):
        row, after = rows[at], rows[at + 1]
        if row.owner is not after.owner:
            firsts, next_firsts = 0, firsts | 2 << at
        elif row.way != after.way:
            firsts |= 2 << at
        followers[at] = 2 << at if row.owner is after.owner and row.way == after.way else next_firsts
    return followers


def _keep_best_way(findings: Findings, ways: Ints, term: ScoringTerm, documents: Sequence[int]) -> None:
    """`ways` has each row's way, or -1 for the rows of other terms."""
    for number, way in enumerate(term.ways):
        if way.among is not None:
            findings.evidence[
                np.ix_(~bitmaps.have(way.among, np.array(documents, np.int32)), ways == number)
            ] = 0
    best = (findings.gains().sum(axis=2) @ (ways[:, None] == np.arange(len(term.ways)))).argmax(axis=1)
    findings.evidence[(ways >= 0) & (ways != best[:, None])] = 0


def _describe(snapshot: Snapshot, term: ScoringTerm) -> _Described:
    form = str(term.leaf)
    lexicon, key, size = Lexicon.of(snapshot), key_of(form.partition("'")[0]), snapshot.live_count

    def estimated_idf(occurrences: int) -> float:
        """Counting the documents would take decoding the positions."""
        return idf(size * occurrences / (occurrences + USUAL_REPEATS * size), size)

    rarity = idf(term.postings.count, size)
    rarities = [rarity] * len(KINDS)
    rarities[evidence.EXACT] = estimated_idf(lexicon.count(form))
    for kind, letters in (evidence.BEGINNING, BEGINNING_LETTERS), (evidence.RELATIVE, RELATIVE_LETTERS):
        rarities[kind] = estimated_idf(lexicon.count_starting(key[:letters])) if len(key) >= letters else 0
    ratios = term.postings.repeats, rarity / idf(0, size), len(form) / _USUAL_LETTERS
    traits = [*map(math.log, ratios), form[0].isdigit()]
    assert isinstance(term.slot, tuple)
    ids = [next((one for one in own if isinstance(one, int)), _NO_TERM_OF_A_WORD) for own in term.slot]
    head = np.array([head_of(key)], np.uint64).view(np.int32).tolist()
    return _Described([ids[0], ids[-1], *head, snapshot.forms.find(form) or -1], rarities + traits)


def _describe_forms(snapshot: Snapshot) -> Ints:
    """All that the kernel needs of a form lies in one line of the processor's cache."""
    parts, rows = Blend.of(snapshot).parts, np.full((len(snapshot.forms), 4), _NO_TERM_OF_A_FORM, np.int32)
    for column, part in (evidence.TERM, parts[0]), (evidence.OTHER_TERM, parts[-1]):
        term_map = snapshot.term_map(part.name)
        having = np.flatnonzero(np.diff(term_map.starts))
        rows[having, column] = term_map.term_ids[term_map.starts[having]]
    rows[:, evidence.FIRST_FOUR :] = Lexicon.of(snapshot).heads.view(np.int32).reshape(-1, 2)
    return rows
