"""`lm`: query likelihood with Jelinek-Mercer smoothing.

The score is the log of the query's likelihood under the document, less its log under the collection alone.
That ranks the same, is zero for a term the document lacks, and is never negative (Zhai and Lafferty, 2001).
"""

import numpy as np

from app.index.snapshot import Postings, Snapshot
from app.jit import Doubles
from app.search.rankers.base import Ranker

LAMBDA = 0.5


class QueryLikelihood(Ranker):
    name = "lm"
    label = "Language model"

    def weights(self, postings: Postings, snapshot: Snapshot, normalizer: str) -> Doubles:
        in_document = postings.frequencies / snapshot.lengths[postings.documents]
        in_collection = int(postings.frequencies.sum()) / snapshot.total_length
        return np.log1p((1 - LAMBDA) * in_document / (LAMBDA * in_collection))
