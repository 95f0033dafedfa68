"""Sets of documents as bitmaps. Boolean operators are then NumPy's, and a hit count is exact and cheap."""

import numpy as np
from numpy.typing import ArrayLike

from app.jit import Bits, Flags, Ints, Longs, brief, kernel
from app.jit.intrinsics import count_ones

WINDOW = 8192
"""Ranking goes through the documents this many at a time. A bitmap covers whole windows."""
WINDOW_WORDS = WINDOW // 64


def window_count(size: int) -> int:
    return -(-size // WINDOW)


def empty(size: int) -> Bits:
    return np.zeros(window_count(size) * WINDOW_WORDS, np.uint64)


def from_flags(flags: Flags) -> Bits:
    bitmap, packed = empty(len(flags)), np.packbits(flags, bitorder="little")
    bitmap.view(np.uint8)[: len(packed)] = packed
    return bitmap


def of(documents: ArrayLike, size: int) -> Bits:
    add(bitmap := empty(size), np.asarray(documents, np.int32))
    return bitmap


def has(bitmap: Bits, document: int) -> bool:
    return bool(int(bitmap[document >> 6]) >> (document & 63) & 1)


def have(bitmap: Bits, documents: Ints) -> Flags:
    return np.asarray(bitmap.view(np.uint8)[documents >> 3] >> (documents & 7) & 1, np.bool_)


def members(bitmap: Bits) -> Longs:
    return np.flatnonzero(np.unpackbits(bitmap.view(np.uint8), bitorder="little").view(np.bool_))


@kernel
def add(bitmap: Bits, documents: Ints) -> None:
    for document in documents:
        bitmap[document >> 6] |= np.uint64(1) << np.uint64(document & 63)


@brief
def count(bitmap: Bits) -> int:
    total = 0
    for word in range(len(bitmap)):
        total += count_ones(bitmap[word])
    return total
