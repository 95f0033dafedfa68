"""`tfidf`: the cosine between vectors of tf × ln(N / df), as in section 2.3 of Uzun's paper on SET."""

import math
from collections.abc import Sequence

import numpy as np

from app.index.snapshot import Postings, Snapshot
from app.index.statistics import document_frequencies
from app.jit import Doubles, Ints, kernel
from app.search.rankers.base import Ranker


class TfIdf(Ranker):
    family = "tfidf"
    label = "tf-idf cosine"

    def weights(self, postings: Postings, snapshot: Snapshot, normalizer: str) -> Doubles:
        idf = math.log(snapshot.live_count / len(postings.documents))
        norms = snapshot.kept(("norms", normalizer), lambda: _norms(snapshot, normalizer))
        return postings.frequencies * idf / norms[postings.documents]

    def boosts(self, terms: Sequence[tuple[float, int]], documents: int) -> list[float]:
        weights = [tf * math.log(documents / df) for tf, df in terms]
        norm = math.hypot(*weights) or 1
        return [weight / norm for weight in weights]


def _norms(snapshot: Snapshot, normalizer: str) -> Doubles:
    """Every commit changes N, and so every norm: they are computed on first use, not stored."""
    idf = np.log(snapshot.live_count / np.maximum(document_frequencies(snapshot, normalizer), 1))
    squares = np.zeros(snapshot.size)
    for reader, base in zip(snapshot.readers, snapshot.document_bases, strict=False):
        directory, documents, frequencies = snapshot.all_postings(reader, normalizer)
        _add_squares(squares[base:], idf[directory.keys], directory.counts, documents, frequencies)
    return np.sqrt(np.where(squares > 0, squares, 1))  # A vector of zeros stays one under any norm.


@kernel
def _add_squares(squares: Doubles, idf: Doubles, counts: Ints, documents: Ints, frequencies: Ints) -> None:
    """`idf` and `counts` have a row for each list; the lists lie end to end in the other two."""
    start = 0
    for row in range(len(counts)):
        for at in range(start, start + counts[row]):
            squares[documents[at]] += (frequencies[at] * idf[row]) ** 2
        start += counts[row]
