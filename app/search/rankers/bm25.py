"""`bm25`, with Lucene's formula and exact document lengths."""

import math

from app.index.snapshot import Postings, Snapshot
from app.jit import Doubles
from app.search.rankers.base import Ranker

K1 = 1.2
B = 0.75


class BM25(Ranker):
    name = "bm25"
    label = "BM25"

    def weights(self, postings: Postings, snapshot: Snapshot, normalizer: str) -> Doubles:
        tf, df, n = postings.frequencies, len(postings.documents), snapshot.live_count
        idf = math.log(1 + (n - df + 0.5) / (df + 0.5))
        relative_length = snapshot.lengths[postings.documents] / (snapshot.total_length / n)
        return idf * tf / (tf + K1 * (1 - B + B * relative_length))
