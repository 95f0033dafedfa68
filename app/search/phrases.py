"""Words that stand at given distances from each other, found by their positions in the stream."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from app.jit import Ints, Longs, Shorts, kernel

_BLOCK_BITS = 16


class Positions(NamedTuple):
    """Two bytes each. Those of block `b` have the low bits `lows[starts[b] : starts[b + 1]]`."""

    lows: Shorts
    starts: Ints

    @classmethod
    def of(cls, ascending: Longs) -> "Positions":
        blocks = (int(ascending[-1]) >> _BLOCK_BITS) + 1 if len(ascending) else 0
        starts = ascending.searchsorted(np.arange(blocks + 1) << _BLOCK_BITS)
        return cls(ascending.astype(np.uint16), starts.astype(np.int32))

    @property
    def nbytes(self) -> int:
        return self.lows.nbytes + self.starts.nbytes


def together(words: Iterable[tuple[Positions, int]]) -> Longs:
    """Given each word's offset: the rarest one's positions that have all the others in their places."""
    (rarest, own_offset), *others = sorted(words, key=lambda word: len(word[0].lows))
    found = _spelled_out(*rarest)
    for positions, offset in others:
        found = _followed(found, *positions, offset - own_offset)
    return found


@kernel
def _spelled_out(lows: Shorts, starts: Ints) -> Longs:
    positions = np.empty(len(lows), np.int64)
    for block in range(len(starts) - 1):
        for at in range(np.uint64(starts[block]), np.uint64(starts[block + 1])):
            positions[at] = block << _BLOCK_BITS | lows[at]
    return positions


@kernel
def _followed(positions: Longs, lows: Shorts, starts: Ints, distance: int) -> Longs:
    """Those of the ascending positions that have one of the others so far after them.

    Block by block, it marks the places that are wanted, and goes through the others without a branch.
    """
    kept, is_wanted = np.empty(len(positions) + 1, np.int64), np.zeros(1 << _BLOCK_BITS, np.uint8)
    count, end = np.uint64(0), 0
    while end < len(positions):
        first, block = end, (positions[end] + distance) >> _BLOCK_BITS
        while end < len(positions) and (positions[end] + distance) >> _BLOCK_BITS == block:
            is_wanted[np.uint16(positions[end] + distance)] = 1
            end += 1
        if 0 <= block < len(starts) - 1:
            own, base = lows[starts[block] : starts[block + 1]], (block << _BLOCK_BITS) - distance
            for at in range(len(own)):
                kept[count] = base + own[at]
                count += is_wanted[own[at]]
        for position in positions[first:end]:
            is_wanted[np.uint16(position + distance)] = 0
    return kept[:count]
