"""Pruning over several windows, against adding up every score."""

import numpy as np
import pytest

from app.search import bitmaps
from app.search.top_hits import top_hits
from app.search.weighted import WeightedPostings, union

SIZE = 4 * bitmaps.WINDOW + 77


def random_term(rng):
    """Rare or common, perhaps in a stretch of the documents only, and with many equal weights or few."""
    first, last = sorted(rng.integers(SIZE, size=2)) if rng.random() < 0.3 else (0, SIZE - 1)
    share = rng.choice([0.0005, 0.01, 0.02, 0.3, 1])
    documents = np.union1d(first + np.flatnonzero(rng.random(last - first) < share), [last])
    weights = rng.random(len(documents)) * -np.log(share * 0.9)
    return documents.astype(np.int32), weights.round(rng.choice([0, 1, 9]))


@pytest.mark.parametrize("seed", range(40))
def test_the_best_hits_are_those_of_scoring_every_document(seed):
    rng = np.random.default_rng(seed)
    lists = sorted((random_term(rng) for _ in range(rng.integers(1, 7))), key=lambda one: -len(one[0]))
    terms = [WeightedPostings(*one, SIZE, 1) for one in lists]
    boosts = rng.choice([1, 1, 0.3, 2], len(terms)).astype(np.float32)
    id_ranks, sums, has_any = rng.permutation(SIZE).astype(np.int32), np.zeros(SIZE), np.zeros(SIZE, bool)
    for (documents, weights), boost in zip(lists, boosts, strict=True):
        sums[documents] += weights.astype(np.float32) * boost
        has_any[documents] = True
    assert np.array_equal(union(terms, SIZE), bitmaps.from_flags(has_any))
    for term, (documents, weights) in zip(terms, lists, strict=True):
        np.testing.assert_equal(term.unpacked(), (documents, weights.astype(np.float32)))
        assert term.weight_of(int(documents[-1])) == np.float32(weights[-1])

    scores = sums.astype(np.float32)
    for matches in has_any, rng.random(SIZE) < 0.002, rng.random(SIZE) < 0.7:
        ordered = [one for one in np.lexsort((id_ranks, scores))[::-1].tolist() if matches[one]]
        for depth in {min(one, len(ordered)) for one in (1, 10, 1000, SIZE)}:
            found = top_hits(
                terms, boosts.tolist(), bitmaps.from_flags(matches), id_ranks, depth, matches is has_any
            )
            assert np.array_equal(found[0], id_ranks[ordered[:depth]])
            assert np.array_equal(found[1], scores[ordered[:depth]])
