"""Fit the weights of app/search/rescoring.py: one set for the three Turkish collections.

python -m benchmarks.tuning SETS_DIR

It also fits on every two collections and scores the third, which shows how much of the gain is overfitting.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from app.cli.output import print_table
from app.formats.files import Encoding
from app.formats.rankings import read_qrels
from app.formats.topics import topic_key
from app.index.snapshot import Snapshot
from app.jit import Doubles
from app.search import rescoring
from app.search.evidence import KINDS
from app.search.matching import Matcher
from app.search.ranking import Hits
from app.search.searcher import Searcher, SearchOptions
from benchmarks.quality import SETS, open_sets, topics_of

_HOPELESS = 0.03
"""Added to the chance of the relevant hit, so that topics which no weights can win do not pull on them."""
_CAUTION = 3.5
"""A topic counts for 1 plus this over its rank without stemming, so that few right ones are spoilt."""


class Candidates(NamedTuple):
    features: Doubles
    """Topics × hits × (the first score, then each kind of evidence)."""
    relevant: Doubles
    """Topics × hits. A topic has one relevant document."""
    importance: Doubles
    """Topics × 1."""

    def ndcg(self, weights: Doubles) -> float:
        best = np.argsort(-self.features @ weights, axis=1, kind="stable")[:, :10]
        return float(
            (np.take_along_axis(self.relevant, best, 1) / np.log2(np.arange(10) + 2)).sum(axis=1).mean()
        )

    def loss(self, weights: Doubles) -> tuple[float, Doubles]:
        """That of a softmax over each topic's hits, with its gradient."""
        scaled = self.features / np.sqrt(self.features[:, :1, :1].clip(0.001))
        scores = scaled @ weights
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        right = (chances * self.relevant).sum(axis=1, keepdims=True)
        slopes = self.importance * chances * (right - self.relevant) / (right + _HOPELESS)
        return -(self.importance * np.log(right + _HOPELESS)).mean(), np.einsum(
            "th,thk->k", slopes, scaled
        ) / len(scaled)


def candidates(snapshot: Snapshot, folder: Path) -> Candidates:
    searcher, topics = Searcher(snapshot, SearchOptions()), topics_of(folder)
    qrels = read_qrels(folder / "qrels.txt", Encoding())
    features, relevant = (
        np.zeros((len(topics), rescoring.DEPTH, 1 + len(KINDS))),
        np.zeros((len(topics), rescoring.DEPTH)),
    )
    features[:, :, 0] = -1000
    unstemmed, importance = Searcher(snapshot, SearchOptions("none")), np.ones((len(topics), 1))
    for at, topic in enumerate(topics):
        matcher = Matcher(snapshot, searcher.terms(), searcher.ranker)
        hits = Hits(snapshot, matcher, searcher.plain_words(topic.title), rescores=False)
        numbers, scores = hits.first(rescoring.DEPTH)
        evidence = rescoring.weighed_evidence(snapshot, hits.terms, numbers)[1].sum(axis=1)
        features[at, : len(numbers)] = np.column_stack([scores, evidence])
        relevant[at, : len(numbers)] = [snapshot.ids[one] in qrels[topic_key(topic.id)] for one in numbers]
        plain = unstemmed.rank(unstemmed.plain_words(topic.title), 1000).ids
        ranks = (rank for rank, one in enumerate(plain, 1) if one in qrels[topic_key(topic.id)])
        importance[at] += _CAUTION / next(ranks, np.inf)
    return Candidates(features, relevant, importance)


def fit(collections: list[Candidates]) -> Doubles:
    def loss(weights: Doubles) -> tuple[float, Doubles]:
        values, gradients = zip(*(one.loss(weights) for one in collections), strict=True)
        return sum(values), np.sum(gradients, axis=0)

    bounds = [(0.01, np.inf), *[(0.0, np.inf)] * len(KINDS)]
    weights = minimize(loss, np.full(len(bounds), 0.5), jac=True, bounds=bounds).x
    return np.asarray(weights / weights[0])


def main(sets: Path) -> None:
    catalog = open_sets(sets)
    every = [candidates(catalog.snapshot(name), sets / name) for name in SETS]
    fitted, in_use = fit(every), np.array([1, *(rescoring.WEIGHTS[kind] for kind in KINDS)])
    weights = ([kind, f"{fitted[at]:.1f}", f"{in_use[at]:.1f}"] for at, kind in enumerate(KINDS[:-1], 1))
    print_table(["weight", "fitted", "in use"], weights, 1)
    rows = (
        [
            name,
            *(
                f"{one.ndcg(w):.4f}"
                for w in (np.eye(len(in_use))[0], in_use, fit([o for o in every if o is not one]))
            ),
        ]
        for name, one in zip(SETS, every, strict=True)
    )
    print_table(["nDCG@10", "not rescored", "in use", "fitted on the others"], rows, 1)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
