"""A term's postings with their weights, laid out by windows of documents, as the cache keeps them."""

import struct
from collections.abc import Iterable

import numpy as np

from app.jit import Bits, Doubles, Floats, Ints, Longs, Shorts, brief, inline, kernel
from app.jit.intrinsics import count_ones, pointer
from app.search import bitmaps
from app.search.bitmaps import WINDOW, WINDOW_WORDS

PLACES, WEIGHTS, WINDOW_STARTS, WINDOW_MAXIMA, BITMAP, RANKS = range(6)
"""The order of a term's arrays, and of their addresses."""
FLOORS = 12

_COMMON = 64  # A term in one document of this many gets a bitmap.
_BUCKETS, _BUCKET_BITS = 512, 16  # Each has the weights whose bits are the same above these, within 1%.


class WeightedPostings:
    """A term's postings under one ranker, laid out for `top_hits`. Weights are never negative."""

    __slots__ = ("_arrays", "addresses", "count", "nbytes", "repeats")

    def __init__(self, documents: Ints, weights: Doubles, size: int, repeats: float) -> None:
        self.count, self.repeats = len(documents), repeats
        self._arrays = _lay_out(
            documents, weights, bitmaps.window_count(max(size, 1)), len(documents) * _COMMON >= size
        )
        # Passing a list of arrays to a kernel would take longer than most queries do.
        self.addresses = struct.pack("6q", *_addresses(*self._arrays))
        self.nbytes = sum(array.nbytes + 128 for array in self._arrays)

    def unpacked(self) -> tuple[Ints, Doubles]:
        """The documents and their weights."""
        sizes = np.diff(self._arrays[WINDOW_STARTS])
        firsts = np.repeat(np.arange(len(sizes), dtype=np.int32) * WINDOW, sizes)
        return firsts + self._arrays[PLACES], self._arrays[WEIGHTS].astype(np.float64)

    def weight_of(self, document: int) -> np.float32:
        own = slice(*self._arrays[WINDOW_STARTS][document // WINDOW :][:2])
        return np.float32(self._arrays[WEIGHTS][own][self._arrays[PLACES][own] == document % WINDOW].sum())


def union(terms: Iterable[WeightedPostings], size: int) -> Bits:
    """The documents that have any of the terms, as a new bitmap."""
    return _union(b"".join([term.addresses for term in terms]), bitmaps.window_count(size))


@inline
def extent(term: Longs, window: int) -> tuple[np.uint64, np.uint64]:
    """Of a window's postings, given a term's addresses. Unsigned indices spare a test for negative ones."""
    starts = pointer(term[WINDOW_STARTS], np.int32)
    return np.uint64(starts[window]), np.uint64(starts[window + 1])


@kernel
def _lay_out(documents: Ints, weights: Doubles, windows: int, is_common: bool) -> tuple[np.ndarray, ...]:
    """Each posting's place in its window and its weight; where each window's start, and their highest weight,
    which the term's floors follow.

    A common term also gets a bitmap with ranks: a document's place among the postings is its word's rank
    plus the bits below it in that word.
    """
    places, own = np.empty(len(documents), np.uint16), weights.astype(np.float32)
    starts, maxima = np.zeros(windows + 1, np.int32), np.zeros(windows + FLOORS, np.float32)
    bitmap, ranks = (
        np.zeros(is_common * windows * WINDOW_WORDS, np.uint64),
        np.zeros(is_common * windows * WINDOW_WORDS, np.int32),
    )
    for at in range(len(documents)):
        places[at] = documents[at] & (WINDOW - 1)
    for window in range(windows):
        starts[window + 1] = np.searchsorted(documents, (window + 1) * WINDOW)
        highest, bits = np.int32(0), own[starts[window] : starts[window + 1]].view(np.int32)
        for at in range(len(bits)):  # They order as their bits do, and a maximum of integers is vectorized.
            highest = max(highest, bits[at])
        maxima[window] = np.int32(highest).view(np.float32)
    _find_floors(own, maxima.max(), maxima[windows:])
    if is_common:
        bitmaps.add(bitmap, documents)
        for word in range(1, len(bitmap)):
            ranks[word] = ranks[word - 1] + count_ones(bitmap[word - 1])
    return places, own, starts, maxima, bitmap, ranks


@kernel
def _find_floors(weights: Floats, highest: np.float32, floors: Floats) -> None:
    """Floor `n` is a weight that at least 2 ** n postings reach, or zero. A histogram comes close enough."""
    counts, top = np.zeros(_BUCKETS, np.int32), int(np.float32(highest).view(np.int32)) >> _BUCKET_BITS
    for bits in weights.view(np.int32):
        counts[min(top - (bits >> _BUCKET_BITS), _BUCKETS - 1)] += 1
    reaching = floor = 0
    for bucket in range(min(_BUCKETS - 1, top)):
        reaching += counts[bucket]
        while floor < len(floors) and reaching >= 1 << floor:
            floors[floor] = np.int32((top - bucket) << _BUCKET_BITS).view(np.float32)
            floor += 1


@brief
def _addresses(
    places: Shorts, weights: Floats, starts: Ints, maxima: Floats, bitmap: Bits, ranks: Ints
) -> Longs:
    """Zero for a bitmap that it lacks. Outside a kernel, an address takes ten times as long to get."""
    own = places.ctypes.data, weights.ctypes.data, starts.ctypes.data, maxima.ctypes.data
    found = np.array((*own, bitmap.ctypes.data, ranks.ctypes.data)).astype(np.int64)
    found[BITMAP] *= len(bitmap) > 0
    return found


@brief
def _union(addresses: bytes, windows: int) -> Bits:
    bitmap = np.zeros(windows * WINDOW_WORDS, np.uint64)
    for term in np.frombuffer(addresses, np.int64).reshape(-1, 6):
        if term[BITMAP]:
            own = pointer(term[BITMAP], np.uint64)
            for word in range(len(bitmap)):
                bitmap[word] |= own[word]
            continue
        places = pointer(term[PLACES], np.uint16)
        for window in range(windows):
            words, (first, end) = bitmap[window * WINDOW_WORDS :], extent(term, window)
            for at in range(first, end):
                words[places[at] >> np.uint64(6)] |= np.uint64(1) << (places[at] & np.uint64(63))
    return bitmap
