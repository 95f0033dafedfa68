"""Fit the weights of app/search/rescoring.py: one set for the three Turkish collections.

python -m benchmarks.tuning SETS_DIR

It also fits on every two collections and scores the third, which shows how much of the gain is overfitting.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from app.cli.output import print_table
from app.formats.files import Encoding
from app.formats.rankings import read_qrels
from app.formats.topics import topic_key
from app.index.snapshot import Snapshot
from app.jit import Doubles, Longs
from app.search.evidence import KINDS
from app.search.rescoring import DEPTH, POWERS, WEIGHTS, read_again
from app.search.searcher import Searcher, SearchOptions
from benchmarks.quality import SETS, open_sets, topics_of

_HOPELESS = 0.03
"""Added to the chance of the relevant hit, so that topics which no weights can win do not pull on them."""
_CAUTION = 2
"""A topic counts for 1 plus this over its rank without stemming, so that few right ones are spoilt."""
_KINDS = len(KINDS)


class Candidates(NamedTuple):
    """Parameters are the first score's weight, the weights of the evidence, and the powers."""

    first: Doubles
    """Topics × hits."""
    relevant: Doubles
    """Topics × hits. A topic has one relevant document."""
    importance: Doubles
    """Topics × 1."""
    topics: Longs
    """Of each word of all topics."""
    evidence: Doubles
    """Words × hits × kinds."""
    traits: Doubles
    """Words × powers."""

    def scores(self, parameters: Doubles) -> tuple[Doubles, Doubles]:
        """With each word's factor."""
        factors, scores = np.exp(self.traits @ parameters[1 + _KINDS :]), self.first * parameters[0]
        np.add.at(scores, self.topics, self.evidence @ parameters[1 : 1 + _KINDS] * factors[:, None])
        return scores, factors

    def ndcg(self, parameters: Doubles) -> float:
        best = np.argsort(-self.scores(parameters)[0], axis=1, kind="stable")[:, :10]
        gains = np.take_along_axis(self.relevant, best, 1) / np.log2(np.arange(10) + 2)
        return float(gains.sum(axis=1).mean())

    def loss(self, parameters: Doubles) -> tuple[float, Doubles]:
        """That of a softmax over each topic's hits, with its gradient."""
        (scores, factors), scale = self.scores(parameters), np.sqrt(self.first[:, :1].clip(0.001))
        chances = softmax(scores / scale, axis=1)
        right = (chances * self.relevant).sum(axis=1, keepdims=True)
        slopes = (
            self.importance * chances * (right - self.relevant) / (right + _HOPELESS) / scale / len(right)
        )
        by_word = np.einsum("wh,whk->wk", slopes[self.topics], self.evidence) * factors[:, None]
        gradient = [(slopes * self.first).sum(), *by_word.sum(axis=0)]
        gradient += list(by_word @ parameters[1 : 1 + _KINDS] @ self.traits)
        return -(self.importance * np.log(right + _HOPELESS)).mean(), np.array(gradient)


def candidates(snapshot: Snapshot, folder: Path) -> Candidates:
    searcher, unstemmed = Searcher(snapshot, SearchOptions()), Searcher(snapshot, SearchOptions("none"))
    topics, qrels = topics_of(folder), read_qrels(folder / "qrels.txt", Encoding())
    first, relevant = np.full((len(topics), DEPTH), -1000.0), np.zeros((len(topics), DEPTH))
    importance, findings = np.ones((len(topics), 1)), []
    for at, topic in enumerate(topics):
        hits, wanted = (
            searcher.hits(searcher.plain_words(topic.title), rescores=False),
            qrels[topic_key(topic.id)],
        )
        numbers, scores = hits.first(DEPTH)
        findings.append(read_again(snapshot, hits.terms, numbers))
        first[at, : len(numbers)] = scores
        relevant[at, : len(numbers)] = [snapshot.ids[one] in wanted for one in numbers]
        plain = unstemmed.rank(unstemmed.plain_words(topic.title), 1000).ids
        importance[at] += _CAUTION / next(
            (rank for rank, one in enumerate(plain, 1) if one in wanted), np.inf
        )
    padded = (np.pad(one.evidence, [(0, DEPTH - len(one.evidence)), (0, 0), (0, 0)]) for one in findings)
    return Candidates(
        first,
        relevant,
        importance,
        np.repeat(np.arange(len(topics)), [len(one.places) for one in findings]),
        np.concatenate([one.swapaxes(0, 1) for one in padded]),
        np.concatenate([one.traits for one in findings]),
    )


def fit(collections: list[Candidates]) -> Doubles:
    def loss(parameters: Doubles) -> tuple[float, Doubles]:
        values, gradients = zip(*(one.loss(parameters) for one in collections), strict=True)
        return sum(values), np.sum(gradients, axis=0)

    bounds = [(0.01, np.inf), *[(0.0, np.inf)] * _KINDS, *[(-1.0, 1.0)] * len(POWERS)]
    start = np.append(np.full(1 + _KINDS, 0.5), np.zeros(len(POWERS)))
    parameters: Doubles = minimize(loss, start, jac=True, bounds=bounds).x
    parameters[: 1 + _KINDS] /= parameters[0]
    return parameters


def main(sets: Path) -> None:
    catalog = open_sets(sets)
    every = [candidates(catalog.snapshot(name), sets / name) for name in SETS]
    fitted, in_use = fit(every), np.array([1, *(WEIGHTS[kind] for kind in KINDS), *POWERS.values()])
    named = (one for one in enumerate([*KINDS, *POWERS], 1) if one[1] != "title")
    print_table(
        ["", "fitted", "in use"], ([n, f"{fitted[at]:.2f}", f"{in_use[at]:.2f}"] for at, n in named), 1
    )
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
