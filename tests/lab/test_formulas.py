"""Each formula on a case small enough to work by hand, or against a library."""

from math import log, sqrt

import numpy as np
import pytest
from scipy.cluster.hierarchy import inconsistent, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist, squareform
from scipy.stats import binomtest
from sklearn.decomposition import PCA

from app.errors import InputError
from app.evaluation.significance import mcnemar
from app.lab import fitting, hierarchy, sampling
from app.lab.classification import category_scores, confusion, guess
from app.lab.cluster_search import Found, effectiveness, search_clusters
from app.lab.density import expected_density
from app.lab.matrix import Weighting, unit_rows

approx = pytest.approx


def rows(*values):
    return csr_array(np.array(values, float))


def on_a_line(*places, method="single"):
    return linkage(hierarchy.distances(np.array(places, float)[:, None]), method)


def test_weights_are_tf_idf_of_unit_length_without_the_rare_terms():
    counts = rows([2, 1, 7], [0, 1, 0], [1, 1, 0], [0, 0, 0])
    first, second = 2 * log(4 / 2), log(4 / 3)
    length = sqrt(first**2 + second**2)
    vectors = Weighting.of(counts, min_documents=2).vectors(counts).toarray()
    assert vectors[[0, 1, 3]] == approx(np.array([[first / length, second / length], [0, 1], [0, 0]]))


@pytest.mark.parametrize(("share", "kept"), [(0.8, 1), (0.81, 2), (1, 2)])
def test_components_are_the_fewest_that_explain_the_share(share, kept):
    """Around (5, 5), the squares sum to 8 across and 2 up."""
    points = hierarchy.principal_components(rows([3, 5], [7, 5], [5, 4], [5, 6]), share)
    assert np.abs(points) == approx(np.array([[2, 0], [2, 0], [0, 1], [0, 1]])[:, :kept], abs=1e-7)


@pytest.mark.parametrize("shape", [(60, 200), (600, 30)])
def test_components_and_distances_equal_scikit_learns(shape):
    dense = np.random.default_rng(1).poisson(0.3, shape) * np.linspace(1, 3, shape[1])
    theirs = PCA(0.8, svd_solver="full").fit_transform(dense)
    ours = hierarchy.principal_components(csr_array(dense), 0.8)
    np.testing.assert_allclose(np.abs(ours), np.abs(theirs), atol=1e-7)
    np.testing.assert_allclose(hierarchy.distances(ours), pdist(theirs), atol=1e-6)


@pytest.mark.parametrize(
    ("method", "height"), [("single", 3), ("complete", 4), ("average", 3.5), ("ward", 3.5 * sqrt(4 / 3))]
)
def test_each_method_joins_a_pair_and_a_point(method, height):
    assert on_a_line(0, 1, 4, method=method)[:, 2] == approx([1, height])


def test_the_cut_takes_the_most_inconsistent_links_and_all_above():
    """The links have the heights 1, 2, 7 over both of these, and 10 over that."""
    links = on_a_line(0, 1, 8, 10, 20)
    coefficients = [0, 0, (7 - 10 / 3) / sqrt(31 / 3), (10 - 8.5) / sqrt(4.5)]
    assert inconsistent(links, 2)[:, 3] == approx(coefficients)
    assert hierarchy.cut(links, 2, 0.25).tolist() == [1, 1, 2, 2, 0]
    assert hierarchy.cut(links, 2, 1).tolist() == [1, 1, 2, 2, 0]
    # At depth 3, the last link of 0, 1, 8, 10, 40 has 20 / √(554/3) = 1.47, above the other's 1.14.
    assert hierarchy.cut(on_a_line(0, 1, 8, 10, 40), 3, 0.25).tolist() == [1, 1, 1, 1, 0]


def test_equal_points_are_never_parted():
    points = np.repeat(np.random.default_rng(1).random((6, 40)), 5, axis=0)
    reduced = hierarchy.principal_components(csr_array(points), 0.8)
    clusters = hierarchy.cut(linkage(hierarchy.distances(reduced), "average"), 3, 1).reshape(6, 5)
    assert (clusters == clusters[:, :1]).all()


def test_effectiveness():
    assert effectiveness(0.5, 0.25, 2) == approx(1 - 5 * 0.125 / (4 * 0.5 + 0.25))
    assert effectiveness(0.5, 0.25, 0.5) == approx(1 - 1.25 * 0.125 / (0.25 * 0.5 + 0.25))
    assert (effectiveness(0, 0, 2), effectiveness(1, 1, 2)) == (1, 0)


def test_the_three_searches():
    """The query is nearest to the mean of the first cluster, but its second neighbour is in another."""
    vectors = unit_rows(rows([1, 0, 0], [1, 2, 0], [3, 0, 1], [0, 0, 1], [0, 0, 1], [0, 1, 0]))
    relevant = {"liberal": np.array([0, 2, 3, 5]), "stringent": np.array([3, 5])}
    clusters, queries = np.array([0, 0, 1, 1, 1, 2]), rows([1, 0, 0], [0, 0, 0])
    known, unknown = search_clusters(vectors, clusters, queries, [relevant] * 2)
    assert (known.optimal, known.optimal_size, known.nearest, known.nearest_size) == (2, 1, 0, 2)
    assert known.found == {
        "liberal": Found(4, {"optimal": 1, "cluster": 1, "neighbours": 2}, rank=2),
        "stringent": Found(2, {"optimal": 1, "cluster": 0, "neighbours": 0}, rank=None),
    }
    assert list(known.measures("cluster", "liberal").values()) == approx([1 / 4, 1 / 2, 7 / 12, 13 / 18])
    assert unknown.nearest is None
    assert list(unknown.measures("neighbours", "liberal").values()) == [0, 0, 1, 1]


def test_f_measures():
    """Against one cluster of five, the categories have F1 4/7 and 6/8. In the tree, 1 and 4/5."""
    flat, tree = hierarchy.f_measures(on_a_line(0, 1, 8, 10, 20), np.zeros(5, int), np.array([3, 3, 7, 7, 7]))
    assert (flat, tree) == approx((2 / 5 * 4 / 7 + 3 / 5 * 6 / 8, 2 / 5 + 3 / 5 * 4 / 5))


def test_expected_density():
    """Two edges of weight 1 make w(G) = 2 = 4^½. By chance, a category would have a sixth of that."""
    vectors = rows([1, 0], [1, 0], [0, 1], [0, 1])
    assert expected_density(vectors, np.array([0, 0, 1, 1])) == approx((1 / sqrt(2), 1 / 3 / sqrt(2)))
    assert expected_density(vectors, np.array([0, 1, 0, 1])).observed == approx(0)
    assert expected_density(rows([1, 0], [0, 1]), np.array([0, 1])) == (1, 1)


def test_expected_density_equals_that_of_the_whole_graph():
    random = np.random.default_rng(1)
    vectors, labels = unit_rows(rows(*random.poisson(0.3, (40, 9)))), random.integers(0, 3, 40)
    graph = np.triu(squareform(np.nan_to_num(1 - pdist(vectors.toarray(), "cosine"))))
    theta = log(graph.sum()) / log(40)
    parts = [labels == one for one in range(3)]
    expected = sum(part.mean() * graph[part][:, part].sum() / part.sum() ** theta for part in parts)
    assert expected_density(vectors, labels).observed == approx(expected)


def test_naive_bayes_smooths_over_the_training_terms_only():
    """Trained on the first two, P(a) is 2/3 for the first label and 4/7 for the second.

    If the other six terms counted too, they would be 2/9 and 4/13, and the guess would be the second.
    """
    counts = rows([1, 0, *[0] * 6], [3, 2, *[0] * 6], [1, 0, *[1] * 6])
    assert guess(counts, np.array([0, 1, 1]), np.array([0, 0, 1]))[2] == 0


def test_scores_of_categories():
    confused = confusion(np.array([0, 0, 0, 1, 1, 2]), np.array([0, 0, 1, 1, 0, 0]), 3)
    assert confused.tolist() == [[2, 1, 0], [1, 1, 0], [1, 0, 0]]
    expected = [[2 / 4, 1 / 2, 0], [2 / 3, 1 / 2, 0], [4 / 7, 1 / 2, 0]]
    assert np.array(category_scores(confused)) == approx(np.array(expected))


def test_mcnemar():
    """One loss or none in six tosses has the chance 7/64."""
    differences = np.array([[1, 1, 1, 1, 1, -1, 0], [1, -1, 0, 0, 0, 0, 0], [0] * 7], float)
    assert mcnemar(differences) == approx([14 / 64, 1, 1])
    assert mcnemar(np.repeat([[1.0, -1]], [640, 560], axis=1))[0] == approx(binomtest(640, 1200).pvalue)


def test_folds_are_seeded_and_even_and_keep_copies_together():
    groups = np.append(np.arange(80), [0, 0, 41, 79])
    labels = np.append(np.arange(80) // 40, [0, 1, 1, 1])
    folds = sampling.deal_folds(groups, labels, 4, seed=1)
    assert folds[80:].tolist() == folds[[0, 0, 41, 79]].tolist()
    assert np.bincount(folds[:80] * 2 + labels[:80]).tolist() == [10] * 8
    assert (folds == sampling.deal_folds(groups, labels, 4, seed=1)).all()
    assert (folds != sampling.deal_folds(groups, labels, 4, seed=2)).any()


def test_samples_are_seeded_and_take_the_relevant_first_with_their_copies():
    groups, first = np.arange(100) // 2, np.isin(np.arange(100), [7, 50])
    places = sampling.draw(groups, 11, [1], first)
    assert {6, 7, 50, 51} <= set(places)
    assert np.bincount(groups[places])[groups[places]].tolist() == [2] * 10
    assert places.tolist() == sampling.draw(groups, 11, [1], first).tolist()
    assert places.tolist() != sampling.draw(groups, 11, [2], first).tolist()


def test_the_size_that_is_said_to_fit_does(monkeypatch):
    assert fitting.free_bytes() > 10**6
    monkeypatch.setattr(fitting, "free_bytes", lambda: 10**9)
    fitting.check_fits(5163, lambda size: 30 * size**2)
    with pytest.raises(
        InputError, match="needs 3000 MB of memory, and 800 MB can be had; a sample of 5100 fits"
    ):
        fitting.check_fits(10_000, lambda size: 30 * size**2)
