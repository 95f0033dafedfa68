"""The code of positions and postings: Elias-Fano, as in Vigna's quasi-succinct indices (2013).

A list holds `count` ascending values below `universe`, and starts on a byte. Its bits, lowest first:

1. The low `log2(universe / count)` bits of each value.
2. The remaining high parts: value `i` sets bit `i + high part`.
3. For postings only, each frequency in unary: one bit for each occurrence, set on a document's last.

A value takes about `2 + log2(universe / count)` bits, and decoding it takes hardly a branch.
"""

from typing import Any

import numpy as np

from app.jit import Bits, Bytes, Ints, Longs, inline, kernel
from app.jit.intrinsics import count_ones, load_eight, trailing_zeros

PADDING = bytes(8)
"""Decoders load eight bytes at a time, so their data must end with this."""

_BITS_PER_LOAD = 56


@inline
def _layout(at: int, count: int, universe: int) -> tuple[int, int, int]:
    """For a list that starts at bit `at`: the width of its low parts, and where its parts 2 and 3 start."""
    width = 0
    while count << (width + 1) <= universe:
        width += 1
    high_at = at + count * width
    return width, high_at, high_at + count + (universe >> width)


@inline
def _write(words: Bits, at: int, value: int) -> None:
    """Put a value into bits that are still zero."""
    shift = np.uint64(at & 63)
    words[at >> 6] |= np.uint64(value) << shift
    words[(at >> 6) + 1] |= np.uint64(value) >> np.uint64(1) >> (np.uint64(63) - shift)


@inline
def _read(data: Bytes, at: int, width: int) -> int:
    return int(np.int64(load_eight(data, at >> 3) >> np.uint64(at & 7)) & ((1 << width) - 1))


@inline
def _set_bits(data: Bytes, at: int, offsets: Ints) -> None:
    """Fill `offsets` with the distances from `at` of the set bits that follow it."""
    found = passed = 0
    while found < len(offsets):
        word = np.uint64(_read(data, at + passed, _BITS_PER_LOAD))
        own = offsets[found : found + count_ones(word)]
        for index in range(len(own)):
            own[index] = passed + trailing_zeros(word)
            word &= word - np.uint64(1)
        found, passed = found + len(own), passed + _BITS_PER_LOAD


@kernel
def encode(values: Ints, ends: Longs, universe: int, with_frequencies: bool) -> tuple[Bytes, Ints, Ints]:
    """Code the lists that lie end to end in `values`. A value repeats once for each occurrence.

    Returns the data, and each list's size in bytes and count of distinct values.
    """
    words = np.zeros(len(values) * 36 // 64 + len(ends) // 8 + 4, np.uint64)
    sizes, counts = np.empty(len(ends), np.int32), np.empty(len(ends), np.int32)
    start = at = 0
    for row, end in enumerate(ends):
        occurrences = values[start:end]
        count = 1
        for place in range(1, len(occurrences)):
            count += occurrences[place] != occurrences[place - 1]
        width, high_at, unary_at = _layout(at, count, universe)
        index = 0
        for place in range(len(occurrences)):  # Writing a repeated value again changes nothing.
            value = occurrences[place]
            is_last = place + 1 == len(occurrences) or occurrences[place + 1] != value
            _write(words, at + index * width, value & ((1 << width) - 1))
            high = high_at + index + (value >> width)
            words[high >> 6] |= np.uint64(1) << np.uint64(high & 63)
            if with_frequencies:
                words[(unary_at + place) >> 6] |= np.uint64(is_last) << np.uint64((unary_at + place) & 63)
            index += is_last
        size = (unary_at + with_frequencies * len(occurrences) - at + 7) // 8
        sizes[row], counts[row] = size, count
        start, at = end, at + 8 * size
    return words.view(np.uint8)[: at // 8], sizes, counts


def decode(
    data: Bytes, starts: Longs, counts: Longs, bases: Longs, universes: Longs, with_frequencies: bool
) -> tuple[Any, Ints]:
    """Several lists end to end, each raised by its base: documents with their frequencies, or positions."""
    values = np.empty(counts.sum(), np.int32 if with_frequencies else np.int64)
    frequencies = np.empty(len(values) * with_frequencies, np.int32)
    _decode(data, starts, counts, bases, universes, values, frequencies)
    return values, frequencies


@kernel
def _decode(
    data: Bytes, starts: Longs, counts: Longs, bases: Longs, universes: Longs, values: Ints, frequencies: Ints
) -> None:
    done = 0
    for row, count in enumerate(counts):
        at, base = 8 * starts[row], bases[row]
        width, high_at, unary_at = _layout(at, count, universes[row])
        own = values[done : done + count]
        _set_bits(data, high_at, own)
        for index in range(len(own)):
            own[index] = base + ((own[index] - index) << width | _read(data, at + index * width, width))
        if len(frequencies):
            repeats, previous = frequencies[done : done + count], -1
            _set_bits(data, unary_at, repeats)
            for index in range(len(repeats)):
                repeats[index], previous = repeats[index] - previous, repeats[index]
        done += count
