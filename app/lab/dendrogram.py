"""A tree from its cut upwards, with the words that tell its branches apart."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from app.index.strings import StringTable
from app.jit import Doubles, Longs
from app.lab.matrix import Matrix, sums_by

_WORDS = 4
_TERMS_TRIED = 12
"""Several terms may stand for one word, as its n-grams do."""

_is_word = re.compile(r"[^\W\d]{2}").search


@dataclass(frozen=True)
class Branch:
    start: int
    size: int
    """Its documents are `leaves[start : start + size]`."""
    height: float
    words: list[str]
    children: tuple[int, int] | None
    """None for a cluster."""


@dataclass(frozen=True)
class Dendrogram:
    leaves: list[int]
    """Places in the sample."""
    branches: list[Branch]
    """The clusters, and then the links above them. The last is the root."""

    @property
    def clusters(self) -> list[Branch]:
        return self.branches[: (len(self.branches) + 1) // 2]


class Labeller:
    """Finds the terms that weigh more in a branch than in the sample, and spells each as a real word."""

    def __init__(self, names: StringTable, forms: Matrix, projection: Matrix, vectors: Matrix) -> None:
        """`forms` is documents × forms, `projection` forms × columns, and `vectors` documents × columns."""
        self.vectors, self._names = vectors, names
        self._mean: Doubles = np.asarray(vectors.mean(axis=0))
        self._by_form, self._by_column = forms.T.tocsr(), projection.T.tocsr()
        self._occurrences = cache(self._find_occurrences)

    def words(self, weights: Doubles, places: Longs, start: int, size: int) -> list[str]:
        """For the documents with these summed vectors, whose `places` are the `size` from `start` on."""
        present = np.flatnonzero(weights)
        excess = weights[present] - size * self._mean[present] * (size < len(places))
        words: dict[str, None] = {}
        for column in present[np.argsort(-excess, kind="stable")[:_TERMS_TRIED]].tolist():
            forms, of_form, documents = self._occurrences(column)
            offsets = places[documents] - start
            commonest = np.bincount(of_form, (offsets >= 0) & (offsets < size)).argmax()
            if _is_word(form := self._names[forms[commonest]]):
                words[form] = None
            if len(words) == _WORDS:
                break
        return list(words)

    def _find_occurrences(self, column: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A term's forms; and for each occurrence, its form's place among them and its document."""
        forms = self._by_column.indices[slice(*self._by_column.indptr[column : column + 2])]
        found = self._by_form[forms]
        return forms, np.repeat(np.arange(len(forms), dtype=np.int32), np.diff(found.indptr)), found.indices


def make_dendrogram(links: Doubles, clusters: Longs, labeller: Labeller) -> Dendrogram:
    """`clusters` must be numbered in the order of the tree's leaves."""
    leaves, sizes = np.argsort(clusters, kind="stable"), np.bincount(clusters)
    places, sums = np.argsort(leaves), sums_by(clusters, len(sizes), labeller.vectors)
    of_links: dict[int, Doubles] = {}

    def weights(branch: int) -> Doubles:
        if branch >= len(sizes):
            return of_links.pop(branch)
        row = slice(*sums.indptr[branch : branch + 2])
        return np.bincount(sums.indices[row], sums.data[row], sums.shape[1]).astype(np.float64)

    heights, joins, branch_of = np.zeros(len(sizes)), list[tuple[int, int, float]](), clusters.tolist()
    for left_node, right_node, height, _ in links.tolist():
        left, right = branch_of[int(left_node)], branch_of[int(right_node)]
        if left == right:
            heights[left] = height
        else:
            joins.append((left, right, height))
        branch_of.append(left if left == right else len(sizes) + len(joins) - 1)
    branches = [
        Branch(start, size, float(heights[at]), labeller.words(weights(at), places, start, size), None)
        for at, (start, size) in enumerate(np.column_stack([np.cumsum(sizes) - sizes, sizes]).tolist())
    ]
    for left, right, height in joins:
        start, size = branches[left].start, branches[left].size + branches[right].size
        of_links[len(branches)] = joined = weights(left) + weights(right)
        branches.append(
            Branch(start, size, height, labeller.words(joined, places, start, size), (left, right))
        )
    return Dendrogram(leaves.tolist(), branches)
