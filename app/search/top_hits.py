"""The best hits among the matching documents, exactly, without scoring most of them.

This is MaxScore (Turtle and Flood, 1995) with a bound for each window of documents. A term's contribution
is a float32 and contributions add up in a float64, which holds such a sum exactly. So a score does not
depend on the order in which pruning happens to visit the terms.
"""

import math
import struct
from collections.abc import Sequence

import numpy as np

from app.jit import Bits, Doubles, Floats, Ints, Longs, brief, inline, kernel
from app.jit.intrinsics import count_ones, pointer, trailing_zeros
from app.search import bitmaps
from app.search.bitmaps import WINDOW

_COMMON = 64  # A term in one document of this many gets a bitmap.
_LOOKUP_COST = 3  # Of looking a document up in a bitmap, in postings scanned.
_WORDS = WINDOW // 64
_FLOORS = 12
_BUCKETS, _BUCKET_BITS = 512, 16  # Each has the weights whose bits are the same above these, within 1%.
_PLACES, _WEIGHTS, _WINDOW_STARTS, _WINDOW_MAXIMA, _BITMAP, _RANKS = range(6)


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
        sizes = np.diff(self._arrays[_WINDOW_STARTS])
        firsts = np.repeat(np.arange(len(sizes), dtype=np.int32) * WINDOW, sizes)
        return firsts + self._arrays[_PLACES], self._arrays[_WEIGHTS].astype(np.float64)

    def weight_of(self, document: int) -> np.float32:
        own = slice(*self._arrays[_WINDOW_STARTS][document // WINDOW :][:2])
        return np.float32(self._arrays[_WEIGHTS][own][self._arrays[_PLACES][own] == document % WINDOW].sum())


def union(terms: Sequence[WeightedPostings], size: int) -> Bits:
    """The documents that have any of the terms, as a new bitmap."""
    return _union(b"".join([term.addresses for term in terms]), bitmaps.window_count(size))


def top_hits(
    terms: Sequence[WeightedPostings],
    boosts: Sequence[float],
    matches: Bits,
    id_ranks: Ints,
    depth: int,
    is_union: bool,
) -> tuple[Ints, Floats]:
    """The id ranks and scores of the best `depth` matches, best first. There must be that many.

    A score is the sum of weight × boost over the terms. Give the commonest terms first. If the matches are
    the terms' `union`, each term's own best postings give a first threshold.
    """
    addresses = b"".join([term.addresses for term in terms])
    keys = _top_keys(addresses, struct.pack(f"{len(boosts)}f", *boosts), matches, id_ranks, depth, is_union)
    keys.sort()
    halves = keys.view(np.int32)
    return halves[-2::-2], halves[::-2].view(np.float32)


@kernel
def _lay_out(documents: Ints, weights: Doubles, windows: int, is_common: bool) -> tuple[np.ndarray, ...]:
    """Each posting's place in its window and its weight; where each window's start, and their highest weight,
    which the term's floors follow.

    A common term also gets a bitmap with ranks: a document's place among the postings is its word's rank
    plus the bits below it in that word.
    """
    places, own = np.empty(len(documents), np.uint16), weights.astype(np.float32)
    starts, maxima = np.zeros(windows + 1, np.int32), np.zeros(windows + _FLOORS, np.float32)
    bitmap, ranks = (
        np.zeros(is_common * windows * _WORDS, np.uint64),
        np.zeros(is_common * windows * _WORDS, np.int32),
    )
    at = 0
    for window in range(windows):
        highest = np.float32(0)
        while at < len(documents) and documents[at] < (window + 1) * WINDOW:
            places[at], highest = documents[at] & (WINDOW - 1), max(highest, own[at])
            at += 1
        starts[window + 1], maxima[window] = at, highest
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
    places: Ints, weights: Floats, starts: Ints, maxima: Floats, bitmap: Bits, ranks: Ints
) -> Longs:
    """Zero for a bitmap that it lacks. Outside a kernel, an address takes ten times as long to get."""
    own = places.ctypes.data, weights.ctypes.data, starts.ctypes.data, maxima.ctypes.data
    found = np.array((*own, bitmap.ctypes.data, ranks.ctypes.data)).astype(np.int64)
    found[_BITMAP] *= len(bitmap) > 0
    return found


@brief
def _union(addresses: bytes, windows: int) -> Bits:
    bitmap = np.zeros(windows * _WORDS, np.uint64)
    for term in np.frombuffer(addresses, np.int64).reshape(-1, 6):
        if term[_BITMAP]:
            own = pointer(term[_BITMAP], np.uint64)
            for word in range(len(bitmap)):
                bitmap[word] |= own[word]
            continue
        places, starts = pointer(term[_PLACES], np.uint16), pointer(term[_WINDOW_STARTS], np.int32)
        for window in range(windows):
            for at in range(starts[window], starts[window + 1]):
                bitmap[window * _WORDS + (places[at] >> 6)] |= np.uint64(1) << np.uint64(places[at] & 63)
    return bitmap


@kernel
def _top_keys(
    addresses: bytes, packed_boosts: bytes, matches: Bits, id_ranks: Ints, depth: int, is_union: bool
) -> Longs:
    """The best hits' keys, in no order. For each term there are six addresses of arrays, and a boost.

    A key holds a score's bits above an id rank, so keys compare as hits do. A document is passed over only
    if its bound is below the threshold: one that equals it may still win by its id.
    """
    terms, boosts = (
        np.frombuffer(addresses, np.int64).reshape(-1, 6),
        np.frombuffer(packed_boosts, np.float32),
    )
    keys, found, threshold = np.empty(depth + depth // 2 + 1, np.int64), 0, np.float32(0)
    scores, touched = np.zeros(WINDOW, np.float64), np.zeros(_WORDS, np.uint64)
    deferred, slacks = np.empty(len(terms), np.int64), np.zeros(len(terms) + 1, np.float64)
    bounds = np.zeros(len(matches) // _WORDS, np.float64)
    for term in range(len(terms)):
        maxima = pointer(terms[term, _WINDOW_MAXIMA], np.float32)
        for window in range(len(bounds)):
            bounds[window] += maxima[window] * boosts[term]
        if is_union and depth <= 1 << (_FLOORS - 1):
            threshold = max(threshold, maxima[len(bounds) + math.ceil(math.log2(depth))] * boosts[term])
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
                    keys[found] = np.int64(np.float32(score).view(np.int32)) << 32 | id_ranks[document]
                    if (found := found + 1) == len(keys):
                        found, threshold = depth, _keep_best(keys, found, depth)
        scores[:], touched[:] = 0, 0
    _keep_best(keys, found, depth)
    return keys[:depth]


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
def _keep_best(keys: Longs, count: int, wanted: int) -> np.float32:
    """Move the greatest `wanted` of the first `count` keys to the front, and return the least one's score.

    Hoare's selection, with a partition that has no branch. Keys differ from each other.
    """
    low, high = 0, count - 1
    while low < high:
        middle = (low + high) >> 1
        keys[middle], keys[high] = keys[high], keys[middle]
        pivot, split = keys[high], low
        for at in range(low, high):
            key = keys[at]
            keys[at] = keys[split]
            keys[split] = key
            split += key > pivot
        keys[high], keys[split] = keys[split], pivot
        low, high = (
            (split + 1, high) if split < wanted - 1 else (low, split - 1) if split >= wanted else (0, 0)
        )
    return np.int32(keys[wanted - 1] >> 32).view(np.float32)
