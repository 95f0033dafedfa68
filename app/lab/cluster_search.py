"""Searching by clusters, as in sections 4.2 and 4.3 of Korenius, Laurikkala, Järvelin and Juhola."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from app.evaluation.experiment import Scale
from app.index.snapshot import Snapshot
from app.jit import Doubles, Longs
from app.lab.matrix import Matrix, sparse, sums_by, unit_rows
from app.search.searcher import StopWords
from app.text.tokenizer import tokenize

Search = Literal["optimal", "cluster", "neighbours"]
Relevant = Mapping[Scale, Longs]
"""One topic's relevant documents, as places in the sample. A scale on which it has none is absent."""

_COSINE_DIGITS = 12


@dataclass(frozen=True)
class Found:
    """For one topic on one scale."""

    relevant: int
    retrieved: dict[Search, int]
    """How many of the relevant documents each search gave."""
    rank: int | None
    """Of the nearest cluster among all, by their relevant documents. None if it has none."""


@dataclass(frozen=True)
class TopicOutcome:
    optimal: int
    optimal_size: int
    nearest: int | None
    """None if no cluster has a term of the query. Then nothing is retrieved."""
    nearest_size: int
    found: dict[Scale, Found]

    def measures(self, search: Search, scale: Scale) -> dict[str, float]:
        found = self.found[scale]
        size = self.optimal_size if search == "optimal" else self.nearest_size
        recall, precision = found.retrieved[search] / found.relevant, found.retrieved[search] / max(size, 1)
        by_beta = {f"e_{beta:g}": effectiveness(precision, recall, beta) for beta in (0.5, 2)}
        return {"recall": recall, "precision": precision, **by_beta}


def effectiveness(precision: float, recall: float, beta: float) -> float:
    """E, which is best at 0. Recall counts `beta` times as much as precision."""
    return 1 - (1 + beta**2) * precision * recall / (beta**2 * precision + recall) if recall else 1.0


def query_counts(snapshot: Snapshot, name: str, texts: Sequence[str], stop_words: StopWords) -> Matrix:
    """Queries × terms. Only a form that the collection has never seen goes to the normalizer."""
    normalizer, term_map = snapshot.normalizer(name, on_trial=True), snapshot.term_map(name)
    dropped = normalizer.stop_words if stop_words == "drop" else frozenset()
    queries = [[t.form for t in tokenize(text, snapshot.language) if t.form not in dropped] for text in texts]
    numbers = {form: snapshot.forms.find(form) for query in queries for form in query}
    terms = {form: term_map.terms_of(number) for form, number in numbers.items() if number is not None}
    if new := [form for form in numbers if form not in terms]:
        for form, spelled in zip(new, normalizer.terms(new), strict=True):
            terms[form] = [term for term in map(term_map.terms.find, spelled) if term is not None]
    rows = [[term for form in query for term in terms[form]] for query in queries]
    columns = np.array([term for row in rows for term in row])
    counts = sparse(
        np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)]), max(term_map.term_count, 1)
    )
    counts.sum_duplicates()
    return counts


def search_clusters(
    vectors: Matrix, clusters: Longs, queries: Matrix, topics: Sequence[Relevant]
) -> Iterator[TopicOutcome]:
    """The rows of `vectors` and `queries` have unit length. A mean points where its sum does."""
    sizes = np.bincount(clusters)
    to_means = queries @ unit_rows(sums_by(clusters, len(sizes), vectors)).T.tocsr()
    by_term = vectors.T.tocsr()
    for at, relevant in enumerate(topics):
        held = {scale: np.bincount(clusters[one], minlength=len(sizes)) for scale, one in relevant.items()}
        # The highest recall, on the stringent scale if the topic has one; then the highest precision.
        optimal = int(np.lexsort((-held["liberal"], sizes, -held.get("stringent", held["liberal"])))[0])
        cosines = _row(to_means[[at]])
        nearest = int(cosines.argmax()) if cosines.any() else None
        size = 0 if nearest is None else int(sizes[nearest])
        # The sample is in the order of ids, so ties go to the higher id, as in any ranking.
        neighbours = np.argsort(_row(queries[[at]] @ by_term), kind="stable")[::-1][:size]
        found = {}
        for scale, counts in held.items():
            in_nearest = 0 if nearest is None else int(counts[nearest])
            retrieved: dict[Search, int] = {
                "optimal": int(counts[optimal]),
                "cluster": in_nearest,
                "neighbours": int(np.isin(neighbours, relevant[scale]).sum()),
            }
            rank = 1 + int((counts > in_nearest).sum()) if in_nearest else None
            found[scale] = Found(len(relevant[scale]), retrieved, rank)
        yield TopicOutcome(optimal, int(sizes[optimal]), nearest, size, found)


def _row(cosines: Matrix) -> Doubles:
    return np.round(cosines.toarray().ravel(), _COSINE_DIGITS)
