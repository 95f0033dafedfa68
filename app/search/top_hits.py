"""The best hits among the matching documents, exactly, without scoring most of them.

This is MaxScore (Turtle and Flood, 1995) with a bound for each window of documents. A term's contribution
is a float32 and contributions add up in a float64, which holds such a sum exactly. So a score does not
depend on the order in which pruning happens to visit the terms.
"""

from collections.abc import Sequence

import numpy as np

from app.jit import Bits, Doubles, Floats, Ints, Longs, inline, kernel
from app.jit.intrinsics import count_ones, pointer, trailing_zeros
from app.search import bitmaps
from app.search.bitmaps import WINDOW

_COMMON = 64  # A term in one document of this many gets a bitmap.
_LOOKUP_COST = 3  # Of looking a document up in a bitmap, in postings scanned.
_WORDS = WINDOW // 64
_PLACES, _WEIGHTS, _WINDOW_STARTS, _WINDOW_MAXIMA, _BITMAP, _RANKS = range(6)


class WeightedPostings:
    """A term's postings under one ranker, laid out for `top_hits`. Weights are never negative."""

    __slots__ = ("_arrays", "addresses", "bitmap", "count", "nbytes", "repeats")

    def __init__(self, documents: Ints, weights: Floats, size: int, repeats: float) -> None:
        self.count, self.repeats = len(documents), repeats
        self.bitmap: Bits | None = None
        self._arrays: list[np.ndarray] = [
            (documents & (WINDOW - 1)).astype(np.uint16),  # Each one's place in its window.
            weights,
            *_windows(documents, weights, bitmaps.window_count(size)),
        ]
        if len(documents) * _COMMON >= size:
            self.bitmap = bitmaps.of(documents, size)
            counts = np.bitwise_count(self.bitmap)
            # A document's place among the postings is its word's rank plus the bits below it in that word.
            self._arrays += [self.bitmap, np.cumsum(counts, dtype=np.int32) - counts]
        # Passing a list of arrays to a kernel would take longer than most queries do.
        self.addresses = [array.ctypes.data for array in self._arrays] + [0] * (6 - len(self._arrays))
        self.nbytes = sum(array.nbytes + 128 for array in self._arrays)

    def add_to(self, bitmap: Bits) -> None:
        if self.bitmap is None:
            _add_places(bitmap, self._arrays[_PLACES], self._arrays[_WINDOW_STARTS])
        else:
            bitmap |= self.bitmap

    def unpacked(self) -> tuple[Ints, Doubles]:
        """The documents and their weights."""
        sizes = np.diff(self._arrays[_WINDOW_STARTS])
        firsts = np.repeat(np.arange(len(sizes), dtype=np.int32) * WINDOW, sizes)
        return firsts + self._arrays[_PLACES], self._arrays[_WEIGHTS].astype(np.float64)

    def weight_of(self, document: int) -> np.float32:
        own = slice(*self._arrays[_WINDOW_STARTS][document // WINDOW :][:2])
        return np.float32(self._arrays[_WEIGHTS][own][self._arrays[_PLACES][own] == document % WINDOW].sum())


def top_hits(
    terms: Sequence[WeightedPostings], boosts: Sequence[float], matches: Bits, id_ranks: Ints, depth: int
) -> tuple[Ints, Floats]:
    """The id ranks and scores of the best `depth` matches, best first. There must be that many.

    A score is the sum of weight × boost over the terms. Give the commonest terms first.
    """
    addresses = np.array([term.addresses for term in terms], np.int64).reshape(-1, 6)
    keys = _top_keys(addresses, np.array(boosts, np.float32), matches, id_ranks, depth)
    keys.sort()
    halves = keys.view(np.int32)
    return halves[-2::-2], halves[::-2].view(np.float32)


@kernel
def _windows(documents: Ints, weights: Floats, count: int) -> tuple[Ints, Floats]:
    """Where each window's postings start (plus the end), and their highest weight."""
    starts, maxima = np.zeros(count + 1, np.int32), np.zeros(count, np.float32)
    at = 0
    for window in range(count):
        while at < len(documents) and documents[at] < (window + 1) * WINDOW:
            maxima[window] = max(maxima[window], weights[at])
            at += 1
        starts[window + 1] = at
    return starts, maxima


@kernel
def _add_places(bitmap: Bits, places: np.ndarray, starts: Ints) -> None:
    for window in range(len(starts) - 1):
        for at in range(starts[window], starts[window + 1]):
            bitmap[window * _WORDS + (places[at] >> 6)] |= np.uint64(1) << np.uint64(places[at] & 63)


@kernel
def _top_keys(terms: Longs, boosts: Floats, matches: Bits, id_ranks: Ints, depth: int) -> Longs:
    """The best hits' keys, in no order. `terms` has a row of array addresses for each term.

    A key holds a score's bits above an id rank, so keys compare as hits do. A document is passed over only
    if its bound is below the threshold: one that equals it may still win by its id.
    """
    heap = np.full(depth, -1, np.int64)
    threshold = np.float32(0)
    scores, touched = np.zeros(WINDOW, np.float64), np.zeros(_WORDS, np.uint64)
    deferred, slacks = np.empty(len(terms), np.int64), np.zeros(len(terms) + 1, np.float64)
    bounds = np.zeros(len(matches) // _WORDS, np.float64)
    for term in range(len(terms)):
        maxima = pointer(terms[term, _WINDOW_MAXIMA], np.float32)
        for window in range(len(bounds)):
            bounds[window] += maxima[window] * boosts[term]
    for window in _promising_first(bounds):
        if np.float32(bounds[window]) < threshold:
            continue
        count = _scan_window(terms, boosts, matches, window, threshold, scores, touched, deferred, slacks)
        if count < 0:
            continue
        for word in range(window * _WORDS, (window + 1) * _WORDS):
            candidates = matches[word]
            if np.float32(slacks[count]) < threshold:
                candidates &= touched[word % _WORDS]
            while candidates:
                document = word * 64 + trailing_zeros(candidates)
                candidates &= candidates - np.uint64(1)
                score, left = scores[document % WINDOW], count
                while left and np.float32(score + slacks[left]) >= threshold:
                    left -= 1
                    score += _look_up(terms, deferred[left], document) * boosts[deferred[left]]
                if not left and np.float32(score) >= threshold:
                    _offer(heap, np.int64(np.float32(score).view(np.int32)) << 32 | id_ranks[document])
                    threshold = np.int32(max(heap[0], 0) >> 32).view(np.float32)
        scores[:], touched[:] = 0, 0
    return heap


@kernel
def _promising_first(bounds: Doubles) -> Longs:
    """The windows, roughly by falling bound, so that the threshold rises early. One pass of a bucket sort."""
    buckets = (63.9 * (1 - bounds / max(bounds.max(), 1e-30))).astype(np.int64)
    starts, order = np.zeros(65, np.int64), np.empty(len(bounds), np.int64)
    for bucket in buckets:
        starts[bucket + 1] += 1
    for bucket in range(64):
        starts[bucket + 1] += starts[bucket]
    for window, bucket in enumerate(buckets):
        order[starts[bucket]] = window
        starts[bucket] += 1
    return order


@inline
def _scan_window(
    terms: Longs,
    boosts: Floats,
    matches: Bits,
    window: int,
    threshold: np.float32,
    scores: Doubles,
    touched: Bits,
    deferred: Longs,
    slacks: Doubles,
) -> int:
    """Add up the terms that must be scanned, and return how many are deferred, or -1 if nothing matches.

    A deferred term is looked up for each candidate. It has a bitmap, and either cannot lift a document to the
    threshold along with those deferred before it, or has many more postings than there are matches.
    `slacks[n]` is the most that the first `n` deferred terms can add.
    """
    matching = count = 0
    for word in range(window * _WORDS, (window + 1) * _WORDS):
        matching += count_ones(matches[word])
    for term in range(len(terms) if matching else 0):
        starts = pointer(terms[term, _WINDOW_STARTS], np.int32)
        first, end = starts[window], starts[window + 1]
        slack = slacks[count] + pointer(terms[term, _WINDOW_MAXIMA], np.float32)[window] * boosts[term]
        if terms[term, _BITMAP] and (np.float32(slack) < threshold or matching * _LOOKUP_COST < end - first):
            deferred[count], slacks[count + 1] = term, slack
            count += 1
            continue
        places = pointer(terms[term, _PLACES], np.uint16)
        weights, boost = pointer(terms[term, _WEIGHTS], np.float32), boosts[term]
        for at in range(first, end):
            place = np.uint64(places[at])
            scores[place] += weights[at] * boost
            touched[place >> np.uint64(6)] |= np.uint64(1) << (place & np.uint64(63))
    return count if matching else -1


@inline
def _look_up(terms: Longs, term: int, document: int) -> np.float32:
    """A document's weight in a term that has a bitmap."""
    word = pointer(terms[term, _BITMAP], np.uint64)[document >> 6] << np.uint64(63 - (document & 63))
    if not word >> np.uint64(63):
        return np.float32(0)
    place = pointer(terms[term, _RANKS], np.int32)[document >> 6] + count_ones(word) - 1
    return np.float32(pointer(terms[term, _WEIGHTS], np.float32)[place])


@inline
def _offer(heap: Longs, key: np.int64) -> None:
    """Put a key in the place of the least one of a min-heap, if it is greater."""
    if key < heap[0]:
        return
    parent, child = 0, 1
    while child < len(heap):
        child += child + 1 < len(heap) and heap[child + 1] < heap[child]
        if heap[child] >= key:
            break
        heap[parent] = heap[child]
        parent, child = child, 2 * child + 1
    heap[parent] = key
