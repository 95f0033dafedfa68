"""`bm25`, with Lucene's formula and exact document lengths."""

import math
from types import MappingProxyType

from app.index.snapshot import Postings, Snapshot
from app.jit import Doubles
from app.parameters import Number
from app.search.rankers.base import Ranker


def idf(df: float, n: int) -> float:
    return math.log(1 + (n - df + 0.5) / (df + 0.5))


class BM25(Ranker):
    family = "bm25"
    label = "BM25"
    parameters = MappingProxyType({"k1": Number(1.2, 0, 100), "b": Number(0.75, 0, 1)})

    def weights(self, postings: Postings, snapshot: Snapshot, normalizer: str) -> Doubles:
        tf, df, n = postings.frequencies, len(postings.documents), snapshot.live_count
        relative_length = snapshot.lengths[postings.documents] / (snapshot.total_length / n)
        k1, b = self.values["k1"], self.values["b"]
        return idf(df, n) * tf / (tf + k1 * (1 - b + b * relative_length))
