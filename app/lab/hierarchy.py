"""From vectors to clusters: principal components, distances, and the cut of a tree.

`links` is SciPy's linkage matrix. Of `n` documents, link `i` is node `n + i`.
"""

import math

import numpy as np

from app.jit import Doubles, Longs
from app.lab.matrix import Matrix

BYTES_PER_PAIR = 32
"""The Gram matrix and the eigensolver's workspace make 24, and the components up to 8."""

_ROWS_AT_ONCE = 500
_DISTANCE_DIGITS = 6
_COEFFICIENT_DIGITS = 9


def principal_components(vectors: Matrix, share: float) -> Doubles:
    """Documents × the fewest components that explain this share of the variance.

    There are more terms than documents, so they come from the centred Gram matrix.
    """
    from scipy.linalg import eigh

    count, by_term = vectors.shape[0], vectors.T.tocsr()
    gram = np.empty((count, count))
    for start in range(0, count, _ROWS_AT_ONCE):
        gram[start : start + _ROWS_AT_ONCE] = (vectors[start : start + _ROWS_AT_ONCE] @ by_term).toarray()
    gram -= gram.mean(axis=0)
    gram -= gram.mean(axis=1, keepdims=True)
    # The transpose is the same matrix in Fortran's order, which LAPACK takes without a copy.
    variances, axes = eigh(gram.T, overwrite_a=True, check_finite=False, driver="evd")
    variances = np.maximum(variances[::-1], 0)
    explained = np.cumsum(variances)
    kept = int(explained.searchsorted(share * explained[-1] * (1 - 1e-12))) + 1
    return np.asarray(axes[:, ::-1][:, :kept] * np.sqrt(variances[:kept]), np.float64)


def distances(points: Doubles) -> Doubles:
    """Euclidean and condensed. Rounded, or the coefficient, which has no scale, would part equal texts."""
    from scipy.spatial.distance import squareform
    from sklearn.metrics.pairwise import euclidean_distances

    square: Doubles = euclidean_distances(points)
    return squareform(square, checks=False).round(_DISTANCE_DIGITS)


def cut(links: Doubles, depth: int, share: float) -> Longs:
    """Each document's cluster. This share of the links, the most inconsistent, is cut, with all above them.

    Links that tie with the last one are cut too, unless their coefficient is 0. Clusters are numbered in the
    order of the tree's leaves.
    """
    from scipy.cluster import hierarchy

    statistics = hierarchy.inconsistent(links, depth)
    # SciPy's deviation of equal heights can be a rounding error, and is no reason to cut.
    statistics[statistics[:, 1] < 10.0**-_DISTANCE_DIGITS / 10, 3] = 0
    coefficients = statistics[:, 3] = statistics[:, 3].round(_COEFFICIENT_DIGITS)
    least_cut = np.sort(coefficients)[-math.ceil(round(share * len(links), _COEFFICIENT_DIGITS))]
    threshold = max(least_cut - 10.0**-_COEFFICIENT_DIGITS / 2, 0)
    flat, leaves = (
        hierarchy.fcluster(links, threshold, "inconsistent", R=statistics),
        hierarchy.leaves_list(links),
    )
    clusters = np.empty(len(flat), np.int64)
    clusters[leaves] = np.cumsum(np.diff(flat[leaves], prepend=flat[leaves[0]]) != 0)
    return clusters


def f_measure(members: Longs, sizes: Longs) -> float:
    """Σ |category|/N · its best F1 with any cluster. `members` is clusters × categories."""
    scores = 2 * members / (members.sum(axis=1, keepdims=True) + sizes)
    return float(scores.max(axis=0) @ sizes / sizes.sum())


def f_measures(links: Doubles, clusters: Longs, labels: Longs) -> tuple[float, float]:
    """Of the clusters; and of all the tree's branches, which does not depend on the cut."""
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    in_clusters = np.zeros((clusters.max() + 1, len(sizes)), np.int64)
    np.add.at(in_clusters, (clusters, labels), 1)
    in_nodes = np.zeros((len(labels) + len(links), len(sizes)), np.int64)
    in_nodes[np.arange(len(labels)), labels] = 1
    for node, (left, right) in enumerate(links[:, :2].astype(int), len(labels)):
        in_nodes[node] = in_nodes[left] + in_nodes[right]
    return f_measure(in_clusters, sizes), f_measure(in_nodes, sizes)
