"""Why a document has its score: the parts that add up to it."""

from dataclasses import dataclass

import numpy as np

from app.search import bitmaps, rescoring
from app.search.evidence import KINDS
from app.search.searcher import Searcher


@dataclass(frozen=True)
class Part:
    word: str
    kind: str
    """`match` for the ranker's own weight, or a kind of evidence that `auto` found."""
    score: float
    documents: int
    """How many the word matches."""


@dataclass(frozen=True)
class Explanation:
    id: str
    read_as: str
    normalizer: str
    ranker: str
    is_hit: bool
    score: float
    parts: list[Part]


def explain(searcher: Searcher, text: str, document_id: str) -> Explanation:
    snapshot, tree = searcher.snapshot, searcher.parse(text).tree
    number, hits = snapshot.find(document_id), searcher.hits(tree)
    is_hit, parts = bitmaps.has(hits.matches, number), []
    again = rescoring.read_again(snapshot, hits.terms if number in hits.rescored else [], [number])
    for term in sorted(hits.terms, key=lambda one: one.place) if is_hit else ():
        weight = term.postings.weight_of(number) * np.float32(term.boost)
        found = {"match": float(weight)}
        own = again.gains()[0, [place == term.place for place in again.places]]
        found |= dict(zip(KINDS, own.sum(axis=0).tolist(), strict=True))
        parts += [
            Part(str(term.leaf), kind, score, term.postings.count)
            for kind, score in found.items()
            if score or kind == "match"
        ]
    score = float(f"{hits.scores_of([number])[0]:.9g}") if is_hit else 0.0
    return Explanation(
        document_id, str(tree), searcher.normalizer.name, searcher.ranker.name, is_hit, score, parts
    )
