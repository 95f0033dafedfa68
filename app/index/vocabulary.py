"""A collection's forms, and each normalizer's map from forms to terms. Their ids only grow."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from app.index.manifest import Arrays, Chunk, pack, unpack
from app.index.strings import StringTable, join_lines, split_lines
from app.jit import Bytes, Ints, Longs
from app.progress import Progress
from app.store.blobs import Blob, BlobStore
from app.text.normalizers import Normalizer

BREAK = 0
"""The id of the empty form. It ends each title and each text in the stream, and has no terms."""

_FORMS_PER_STEP = 400_000  # Bounds the Python strings that exist at once.


def load_forms(blobs: BlobStore, chunks: Sequence[Chunk]) -> StringTable:
    return StringTable(_load(blobs, chunks).get("forms", join_lines([""])))


class TermMap:
    """The terms of form `f` are `term_ids[starts[f] : starts[f + 1]]`."""

    def __init__(self, arrays: Arrays | None = None) -> None:
        arrays = arrays or {}
        self.lines: Bytes = arrays.get("terms", join_lines([]))
        self.term_ids: Ints = arrays.get("term_ids", np.zeros(0, np.int32))
        self._set_counts(arrays.get("counts", np.zeros(BREAK + 1, np.uint16)))

    @classmethod
    def load(cls, blobs: BlobStore, chunks: Sequence[Chunk]) -> "TermMap":
        return cls(_load(blobs, chunks))

    @cached_property
    def terms(self) -> StringTable:
        return StringTable(self.lines)

    @property
    def term_count(self) -> int:
        """Terms are numbered as they first occur in the map, so this needs no table of their strings."""
        return int(self.term_ids.max(initial=-1)) + 1

    def arrays(self) -> Arrays:
        return {"terms": self.lines, "term_ids": self.term_ids, "counts": self._counts}

    def terms_of(self, form: int) -> list[int]:
        return self.term_ids[self.starts[form] : self.starts[form + 1]].tolist()  # type: ignore[no-any-return]

    def forms_of(self, term: int) -> Ints:
        """In ascending order."""
        first, end = self._by_term.searchsorted([term << 32, term + 1 << 32])
        return self._by_term[first:end].astype(np.int32)

    def cover(self, forms: StringTable, normalizer: Normalizer, progress: Progress) -> None:
        """Normalize the forms that the map does not have yet."""
        new = split_lines(forms.lines(len(self._counts)))
        for start in range(0, len(new), _FORMS_PER_STEP):
            terms = normalizer.terms(new[start : start + _FORMS_PER_STEP], progress)
            self.term_ids = np.append(self.term_ids, self.terms.add(list(chain.from_iterable(terms))))
            self._set_counts(np.append(self._counts, np.fromiter(map(len, terms), np.uint16)))
            self.lines = self.terms.lines()

    @cached_property
    def _by_term(self) -> Longs:
        """The map's pairs in order, each as one number with the term above the form."""
        pairs = self.term_ids.astype(np.int64) << 32
        pairs |= np.repeat(np.arange(len(self._counts), dtype=np.int32), self._counts)
        pairs.sort()
        return pairs

    def _set_counts(self, counts: np.ndarray) -> None:
        vars(self).pop("_by_term", None)
        self._counts = counts
        self.starts: Ints = np.cumulative_sum(counts, dtype=np.int32, include_initial=True)


def extend_chunks(chunks: Sequence[Chunk], arrays: Arrays, write: Callable[[bytes], Blob]) -> list[Chunk]:
    """Store what the arrays have gained.

    The new chunk absorbs those before it that are not much larger, so any number of small commits leaves
    only a logarithmic number of chunks.
    """
    ends = {name: len(array) for name, array in arrays.items()}
    kept = list(chunks)
    if kept and kept[-1].ends == ends:
        return kept
    bounds = [0, *(sum(chunk.ends.values()) for chunk in kept)]
    while kept and bounds[-1] - bounds[-2] <= 2 * (sum(ends.values()) - bounds[-1]):
        del kept[-1], bounds[-1]
    tails = {name: array[kept[-1].ends[name] if kept else 0 :] for name, array in arrays.items()}
    return [*kept, Chunk(write(pack(tails)), ends)]


def _load(blobs: BlobStore, chunks: Sequence[Chunk]) -> Arrays:
    parts = [unpack(blobs.read(chunk.blob)) for chunk in chunks]
    return {name: np.concatenate([part[name] for part in parts]) for name in (parts[0] if parts else ())}
