"""The best hits among the matching documents, exactly, without scoring most of them.

This is MaxScore (Turtle and Flood, 1995) with a bound for each window of documents. Within a window it goes a
term at a time, in loops that have no branch to mispredict.

A term's contribution is a float32 and contributions add up in a float64, which holds such a sum exactly. So a
score does not depend on the order in which pruning happens to visit the terms.
"""

import math
import struct
from collections.abc import Sequence

import numpy as np

from app.jit import Bits, Doubles, Floats, Ints, Longs, Shorts, inline, kernel
from app.jit.intrinsics import count_ones, pointer, trailing_zeros
from app.search.bitmaps import WINDOW, WINDOW_WORDS
from app.search.weighted import (
    BITMAP,
    FLOORS,
    PLACES,
    RANKS,
    WEIGHTS,
    WINDOW_MAXIMA,
    WeightedPostings,
    extent,
)

_LOOKUP_COST = 2  # Of looking a document up in a bitmap, in postings scanned.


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
    width = min(WINDOW, len(id_ranks))
    sums, places, scores = np.zeros(width), np.empty(width + 1, np.uint16), np.empty(width + 1)
    order, slacks = np.empty(len(terms), np.int64), np.zeros(len(terms) + 1, np.float64)
    bounds = np.zeros(len(matches) // WINDOW_WORDS, np.float64)
    for term in range(len(terms)):
        maxima = pointer(terms[term, WINDOW_MAXIMA], np.float32)
        for window in range(len(bounds)):
            bounds[window] += maxima[window] * boosts[term]
        if is_union and depth <= 1 << (FLOORS - 1):
            threshold = max(threshold, maxima[len(bounds) + math.ceil(math.log2(depth))] * boosts[term])
    for window in range(len(bounds)):
        if np.float32(bounds[window]) < threshold:
            continue
        deferred = _plan(terms, boosts, matches, window, threshold, order, slacks)
        if deferred < 0:
            continue
        scanned = order[deferred:]
        _add_up(terms, boosts, scanned, window, sums)
        if np.float32(slacks[deferred]) < threshold:
            count = _take_scanned(
                terms, scanned, matches, window, sums, slacks[deferred], threshold, places, scores
            )
        else:
            count = _take_matching(matches, window, sums, places, scores)
            if len(scanned):
                sums[:] = 0
        for left in range(deferred - 1, -1, -1):
            term = order[left]
            count = _look_up(
                terms[term], boosts[term], window, slacks[left], threshold, places[:count], scores
            )
        for at in range(count):
            if np.float32(scores[at]) >= threshold:
                bits = np.int64(np.float32(scores[at]).view(np.int32))
                keys[found] = bits << 32 | id_ranks[window * WINDOW + places[at]]
                if (found := found + 1) == len(keys):
                    found, threshold = depth, _keep_best(keys, found, depth)
    _keep_best(keys, found, depth)
    return keys[:depth]


@inline
def _plan(
    terms: Longs,
    boosts: Floats,
    matches: Bits,
    window: int,
    threshold: np.float32,
    order: Longs,
    slacks: Doubles,
) -> int:
    """Put the deferred terms first in `order`, and return how many they are, or -1 if nothing matches.

    A deferred term is looked up for each candidate, and the others are scanned. It has a bitmap, and either
    cannot lift a document to the threshold along with those deferred before it, or has many more postings
    than there are matches. `slacks[n]` is the most that the first `n` deferred terms can add.
    """
    matching = deferred = 0
    for word in range(window * WINDOW_WORDS, (window + 1) * WINDOW_WORDS):
        matching += count_ones(matches[word])
    for term in range(len(terms) if matching else 0):
        first, end = extent(terms[term], window)
        slack = slacks[deferred] + pointer(terms[term, WINDOW_MAXIMA], np.float32)[window] * boosts[term]
        outnumbers = matching * _LOOKUP_COST < np.int64(end - first)
        if terms[term, BITMAP] and (np.float32(slack) < threshold or outnumbers):
            order[deferred], slacks[deferred + 1] = term, slack
            deferred += 1
        else:
            order[len(terms) - 1 - term + deferred] = term
    return deferred if matching else -1


@inline
def _add_up(terms: Longs, boosts: Floats, scanned: Longs, window: int, sums: Doubles) -> None:
    for term in scanned:
        places = pointer(terms[term, PLACES], np.uint16)
        weights, boost = pointer(terms[term, WEIGHTS], np.float32), boosts[term]
        first, end = extent(terms[term], window)
        for at in range(first, end):
            sums[places[at]] += weights[at] * boost


@inline
def _take_scanned(
    terms: Longs,
    scanned: Longs,
    matches: Bits,
    window: int,
    sums: Doubles,
    slack: float,
    threshold: np.float32,
    places: Shorts,
    scores: Doubles,
) -> int:
    """List the matches that the slack may lift to the threshold, zero the sums, and return the count.

    The slack alone falls short, so a document that is met again, with its sum gone, is not listed again.
    """
    count, words = np.uint64(0), matches[window * WINDOW_WORDS :]
    for term in scanned:
        own = pointer(terms[term, PLACES], np.uint16)
        first, end = extent(terms[term], window)
        for at in range(first, end):
            place = np.uint64(own[at])
            score, sums[place] = sums[place], 0
            places[count], scores[count] = place, score
            is_match = words[place >> np.uint64(6)] >> (place & np.uint64(63))
            count += is_match & np.uint64(np.float32(score + slack) >= threshold)
    return int(np.int64(count))


@inline
def _take_matching(matches: Bits, window: int, sums: Doubles, places: Shorts, scores: Doubles) -> int:
    """List all matches, where even one without a scanned term may reach the threshold."""
    count = 0
    for word in range(WINDOW_WORDS):
        left = matches[window * WINDOW_WORDS + word]
        while left:
            places[count] = word * 64 + trailing_zeros(left)
            scores[count] = sums[places[count]]
            count, left = count + 1, left & (left - np.uint64(1))
    return count


@inline
def _look_up(
    term: Longs,
    boost: np.float32,
    window: int,
    slack: float,
    threshold: np.float32,
    places: Shorts,
    scores: Doubles,
) -> int:
    """Add a deferred term to the listed scores, keep those that may still do, and return their count.

    Without a branch, the loads of many documents overlap.
    """
    bitmap, ranks = pointer(term[BITMAP], np.uint64), pointer(term[RANKS], np.int32)
    weights, count = pointer(term[WEIGHTS], np.float32), np.uint64(0)
    for at, place in enumerate(places):
        word = window * WINDOW_WORDS + (place >> 6)
        up_to_it = bitmap[word] << np.uint64(63 - (place & 63))
        has_it = np.int64(up_to_it >> np.uint64(63))
        weight = weights[(ranks[word] + count_ones(up_to_it) - 1) * has_it] * np.float32(has_it)
        score = scores[at] + weight * boost
        places[count], scores[count] = place, score
        count += np.uint64(np.float32(score + slack) >= threshold)
    return int(np.int64(count))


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
