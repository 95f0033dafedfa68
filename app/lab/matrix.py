"""Document-term matrices: the stream, projected through a term map."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from app.index.snapshot import Snapshot
from app.index.vocabulary import BREAK
from app.jit import Doubles, Ints, Longs
from app.search.searcher import StopWords

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Matrix: TypeAlias = "csr_array[np.float64, tuple[int, int]]"

_BYTES_PER_WORD = 64
"""Of the matrices that exist at once, under a normalizer with one term for a form."""


def sparse(values: np.ndarray, columns: np.ndarray, starts: np.ndarray, width: int) -> Matrix:
    """Row `r` has the entries from `starts[r]` to `starts[r + 1]`. Those in one column add up."""
    from scipy.sparse import csr_array

    index = np.int32 if len(columns) < 2**31 else np.int64
    arrays: tuple[Doubles, np.ndarray, np.ndarray]
    arrays = np.asarray(values, np.float64), np.asarray(columns, index), np.asarray(starts, index)
    return csr_array(arrays, shape=(len(starts) - 1, width))


def sums_by(labels: np.ndarray, count: int, matrix: Matrix) -> Matrix:
    """Row `k` is the sum of the rows that have the label `k`."""
    starts = np.append(0, np.cumsum(np.bincount(labels, minlength=count)))
    return sparse(np.ones(len(labels)), np.argsort(labels, kind="stable"), starts, len(labels)) @ matrix


def document_streams(snapshot: Snapshot, numbers: Ints) -> Iterator[tuple[int, Ints]]:
    """Each document's place in `numbers`, and its part of the stream. One segment is read at a time."""
    for reader, base in zip(snapshot.readers, snapshot.document_bases, strict=False):
        places = np.flatnonzero((base <= numbers) & (numbers < base + reader.segment.documents))
        if len(places):
            stream, starts = reader.stream(), reader.columns["token_starts"].tolist()
            for place, local in zip(places.tolist(), (numbers[places] - base).tolist(), strict=True):
                yield place, stream[starts[local] : starts[local + 1]]


def form_matrix(snapshot: Snapshot, numbers: Ints) -> Matrix:
    """Documents × forms, with an entry for each occurrence."""
    starts = np.append(0, np.cumsum(np.diff(snapshot.token_starts)[numbers]))
    forms = np.empty(starts[-1], np.int32)
    for place, stream in document_streams(snapshot, numbers):
        forms[starts[place] : starts[place + 1]] = stream
    return sparse(np.ones(len(forms)), forms, starts, len(snapshot.forms))


def projection(snapshot: Snapshot, normalizer: str, stop_words: StopWords) -> Matrix:
    """Forms × terms. A stop word goes as a form, so that a word with the same stem stays."""
    term_map, kept = snapshot.term_map(normalizer), np.ones(len(snapshot.forms))
    if stop_words == "drop":
        kept[[snapshot.forms.find(word) or BREAK for word in snapshot.language.stop_words]] = 0
    values = np.repeat(kept, np.diff(term_map.starts))
    # Copies, since dropping the zeros works in place and the term map is shared.
    matrix = sparse(values, term_map.term_ids.copy(), term_map.starts.copy(), max(term_map.term_count, 1))
    matrix.eliminate_zeros()
    return matrix


def matrix_bytes(snapshot: Snapshot, normalizers: list[str], documents: int) -> float:
    """An estimate. Parts, such as n-grams, make several entries of a word."""
    has_several = any(snapshot.normalizer(one, on_trial=True).several_terms for one in normalizers)
    words = documents * snapshot.total_length / max(snapshot.live_count, 1)
    return words * _BYTES_PER_WORD * (4 if has_several else 1)


def document_frequencies(counts: Matrix) -> Longs:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def row_norms(matrix: Matrix) -> Doubles:
    return np.sqrt(np.asarray(matrix.power(2).sum(axis=1), np.float64))


def unit_rows(matrix: Matrix) -> Matrix:
    """An empty row stays empty."""
    norms = np.repeat(row_norms(matrix), np.diff(matrix.indptr))
    return sparse(matrix.data / np.where(norms, norms, 1), matrix.indices, matrix.indptr, matrix.shape[1])


@dataclass(frozen=True)
class Weighting:
    """Length-normalized tf × ln(N/df), with N and df from a sample."""

    terms: Longs
    """The term of each column."""
    idf: Doubles

    @classmethod
    def of(cls, counts: Matrix, min_documents: int = 1) -> "Weighting":
        frequencies = document_frequencies(counts)
        terms = np.flatnonzero(frequencies >= min_documents)
        return cls(terms, np.log(counts.shape[0] / frequencies[terms]))

    def vectors(self, counts: Matrix) -> Matrix:
        kept = counts[:, self.terms]
        kept.data *= self.idf[kept.indices]
        return unit_rows(kept)
