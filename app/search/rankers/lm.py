"""`lm`: query likelihood with Jelinek-Mercer smoothing.

The score is the log of the query's likelihood under the document, less its log under the collection alone.
That ranks the same, is zero for a term the document lacks, and is never negative (Zhai and Lafferty, 2001).
λ is the weight of the document's model, as in Kanis and Skorkovská's paper. Lucene's λ is one less this.
"""

from types import MappingProxyType

import numpy as np

from app.index.snapshot import Postings, Snapshot
from app.jit import Doubles
from app.parameters import Number
from app.search.rankers.base import Ranker


class QueryLikelihood(Ranker):
    family = "lm"
    label = "Language model"
    parameters = MappingProxyType({"lambda": Number(0.5, 0.001, 0.999)})

    def weights(self, postings: Postings, snapshot: Snapshot, normalizer: str) -> Doubles:
        in_document = postings.frequencies / snapshot.lengths[postings.documents]
        in_collection = int(postings.frequencies.sum()) / snapshot.total_length
        weight = self.values["lambda"]
        return np.log1p(weight * in_document / ((1 - weight) * in_collection))
