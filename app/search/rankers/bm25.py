"""`bm25`, with Lucene's formula and exact document lengths."""

import math
from types import MappingProxyType

import numpy as np

from app.index.snapshot import Postings, Snapshot
from app.jit import Doubles, Ints, kernel
from app.parameters import Number
from app.search.rankers.base import Ranker


def idf(df: float, n: int) -> float:
    return math.log(1 + (n - df + 0.5) / (df + 0.5))


class BM25(Ranker):
    family = "bm25"
    label = "BM25"
    parameters = MappingProxyType({"k1": Number(1.2, 0, 100), "b": Number(0.75, 0, 1)})

    def weights(self, postings: Postings, snapshot: Snapshot, normalizer: str) -> Doubles:
        n, k1, b = snapshot.live_count, self.values["k1"], self.values["b"]
        return _weights(
            *postings, snapshot.lengths, idf(len(postings.documents), n), snapshot.total_length / n, k1, b
        )


@kernel
def _weights(
    documents: Ints, frequencies: Ints, lengths: Ints, idf: float, mean_length: float, k1: float, b: float
) -> Doubles:
    weights = np.empty(len(documents))
    for at in range(len(documents)):
        weights[at] = lengths[np.uint32(documents[at])]
    for at in range(len(documents)):  # Apart from the look-ups, this loop is vectorized.
        tf, length = frequencies[at], weights[at]
        weights[at] = idf * tf / (tf + k1 * (1 - b + b * (length / mean_length)))
    return weights
