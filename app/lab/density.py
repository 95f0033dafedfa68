"""Stein and Potthast's expected density: how much more alike the documents of one category are."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from app.index.snapshot import Snapshot
from app.jit import Doubles, Longs
from app.lab import matrix, sampling
from app.lab.designs import DensityDesign
from app.lab.fitting import check_fits
from app.lab.matrix import Matrix, Weighting
from app.progress import Progress, silent

_STEPS = 10
_ROUNDING_ERROR = 1e-9


class Density(NamedTuple):
    observed: float
    chance: float
    """Its mean over all shuffles of the labels. It rises when a normalizer makes all documents more alike."""


_WEIGHTLESS = Density(1.0, 1.0)


@dataclass(frozen=True)
class Densities:
    categories: int
    uncategorized: int
    sizes: list[int]
    values: dict[str, list[list[Density]]]
    """By normalizer, size and sample."""


def expected_density(vectors: Matrix, labels: Longs) -> Density:
    """ρ̄ = Σ |Vᵢ|/|V| · w(Gᵢ)/|Vᵢ|^θ, where w(G) = |V|^θ and an edge weighs its ends' cosine.

    In a graph without any weight no category is denser than the whole, which makes 1.
    """
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    count, (whole,) = len(labels), _edge_weights(vectors, np.zeros_like(labels))
    if whole < _ROUNDING_ERROR:
        return _WEIGHTLESS
    theta = np.log(whole) / np.log(count)
    shares_of_edges = sizes * (sizes - 1) / (count * (count - 1))
    within = _edge_weights(vectors, labels), whole * shares_of_edges
    return Density(*(float(np.sum(sizes / count * weights / sizes**theta)) for weights in within))


def _edge_weights(vectors: Matrix, labels: Longs) -> Doubles:
    """Within each label. The products of all pairs sum to (‖Σx‖² − Σ‖x‖²) / 2, so no graph is built."""
    own = np.bincount(labels, matrix.row_norms(vectors) ** 2)
    return np.maximum(matrix.row_norms(matrix.sums_by(labels, len(own), vectors)) ** 2 - own, 0) / 2


def check_density(snapshot: Snapshot, design: DensityDesign) -> sampling.Categorized:
    found = sampling.categorized(snapshot)
    total = len(found.numbers)
    check_fits(
        min(design.sample or total, total),
        lambda size: matrix.matrix_bytes(
            snapshot, design.normalizers, size + min(size * design.samples, total)
        ),
    )
    return found


def measure_density(snapshot: Snapshot, design: DensityDesign, progress: Progress = silent) -> Densities:
    found = check_density(snapshot, design)
    groups = sampling.text_groups(snapshot, found.numbers)
    largest = min(design.sample or len(groups), len(groups))
    sizes = sorted({max(largest * step // _STEPS, 2) for step in range(1, _STEPS + 1)})
    drawn = [sampling.draw_several(groups, size, design.seed, design.samples) for size in sizes]
    sampling.check_texts(groups[drawn[-1][0]], 2)
    used = np.unique(np.concatenate([places for samples in drawn for places in samples]))
    forms = matrix.form_matrix(snapshot, found.numbers[used])
    values: dict[str, list[list[Density]]] = {name: [] for name in design.normalizers}
    for at, (name, curve) in enumerate(values.items()):
        counts = forms @ matrix.projection(snapshot, name, design.stop_words)
        for samples in drawn:
            progress("Measuring density", at * len(sizes) + len(curve), len(values) * len(sizes))
            curve.append([_of_sample(counts[used.searchsorted(one)], found.labels[one]) for one in samples])
    progress("Measuring density", 1, 1)
    return Densities(len(found.names), snapshot.live_count - len(groups), sizes, values)


def _of_sample(counts: Matrix, labels: Longs) -> Density:
    return expected_density(Weighting.of(counts).vectors(counts), labels) if counts.nnz else _WEIGHTLESS
