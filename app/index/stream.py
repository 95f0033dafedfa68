"""The stream: a segment's form ids in the order of the text.

It is stored as varints: seven bits a byte, low bits first, the high bit set on every byte but the last.
Forms are numbered as they first occur, so the common ones take few bytes.
"""

import numpy as np

from app.index.vocabulary import BREAK
from app.jit import Bytes, Ints, Longs, brief, inline, kernel


def document_starts(stream: Ints) -> Longs:
    """Where each document starts in a stream, plus the end."""
    return np.append(0, np.flatnonzero(stream == BREAK)[1::2] + 1)


@kernel
def encode_stream(stream: Ints, starts: Longs) -> tuple[Bytes, Longs]:
    """The coded stream, and the byte at which each document starts, plus the end."""
    data, byte_starts = np.empty(5 * len(stream) + 5, np.uint8), np.zeros(len(starts), np.int64)
    at = 0
    for document in range(len(starts) - 1):
        for form in stream[starts[document] : starts[document + 1]]:
            size = 1 + (form >= 1 << 7) + (form >= 1 << 14) + (form >= 1 << 21) + (form >= 1 << 28)
            for offset in range(5):  # Writing too much is cheaper than a branch on the size.
                data[at + offset] = form >> 7 * offset | 0x80
            at += size
            data[at - 1] = form >> 7 * (size - 1)
        byte_starts[document + 1] = at
    return data[:at], byte_starts


@brief
def decode_stream(data: Bytes) -> Ints:
    stream = np.empty(len(data), np.int32)
    count = form = shift = 0
    for byte in data:
        form |= (byte & 0x7F) << shift
        stream[count] = form
        goes_on = int(byte >= 0x80)
        count, form, shift = count + 1 - goes_on, form * goes_on, (shift + 7) * goes_on
    return stream[:count]


@kernel
def documents_at(positions: Longs, starts: Longs) -> tuple[Ints, Ints]:
    """The documents that have these ascending positions, and how many each has."""
    documents, counts = np.empty(len(positions), np.int32), np.empty(len(positions), np.int32)
    found = document = 0
    for position in positions:
        if not found or position >= starts[document + 1]:
            document = _gallop(starts, document, position + 1) - 1
            documents[found], counts[found] = document, 0
            found += 1
        counts[found - 1] += 1
    return documents[:found], counts[:found]


@inline
def _gallop(ascending: Longs, at: int, value: int) -> int:
    """The first place from `at` on that has at least the value, or the length. The nearer, the sooner."""
    step = 1
    while at + step < len(ascending) and ascending[at + step] < value:
        at, step = at + step, 2 * step
    end = min(at + step, len(ascending))
    while at < end:
        middle = (at + end) >> 1
        at, end = (middle + 1, end) if ascending[middle] < value else (at, middle)
    return at
