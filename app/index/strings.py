"""A set of strings that numbers them in order of arrival, held in three arrays."""

from collections.abc import Sequence

import numpy as np

from app.jit import Bits, Bytes, Ints, Longs, as_array, brief, inline, kernel
from app.jit.intrinsics import load_eight, prefetch

_NEWLINE = ord("\n")
_STRINGS_PER_STEP = 1 << 17
_AHEAD = 8
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_LOW_HALF = np.uint64(0xFFFFFFFF)


def join_lines(strings: Sequence[str]) -> Bytes:
    """Strings in the form they are stored in: UTF-8, each ended by a line break."""
    return as_array("\n".join([*strings, ""]).encode())


def split_lines(lines: Bytes) -> list[str]:
    return lines.tobytes().decode().split("\n")[:-1]


@brief
def chosen_lines(lines: Bytes, starts: Longs, numbers: Ints) -> Bytes:
    chosen, at = np.empty((starts[numbers + 1] - starts[numbers]).sum(), np.uint8), 0
    for number in numbers:
        for byte in lines[starts[number] : starts[number + 1]]:
            chosen[at] = byte
            at += 1
    return chosen


class StringTable:
    """A million words take 35 MB here, and 120 MB as a dict. No string may hold a line break."""

    def __init__(self, lines: Bytes | None = None) -> None:
        self._count = 0
        self._text = np.zeros(64, np.uint8)
        self._starts = np.zeros(16, np.int64)
        self._slots = np.zeros(32, np.uint64)
        if lines is not None:
            self.add_spans(as_array(lines.tobytes()), _line_spans(lines))

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, number: int) -> str:
        return self._text[self._starts[number] : self._starts[number + 1] - 1].tobytes().decode()

    def lines(self, first: int = 0) -> Bytes:
        """The strings from number `first` on."""
        return self._text[self._starts[first] : self._starts[self._count]]

    def add(self, strings: Sequence[str]) -> Ints:
        lines = join_lines(strings)
        return self.add_spans(lines, _line_spans(lines))

    def add_spans(self, data: Bytes, spans: Ints) -> Ints:
        """The number of each `data[start:end]`. New strings get the next numbers."""
        numbers = np.empty(len(spans), np.int32)
        for first in range(0, len(spans), _STRINGS_PER_STEP):
            some = spans[first : first + _STRINGS_PER_STEP]
            self._reserve(len(some), int(some[-1, 1] - some[0, 0]) + len(some))
            self._count = _intern(
                data, some, self._text, self._starts, self._slots, self._count, numbers[first:]
            )
        return numbers

    def find(self, string: str) -> int | None:
        data = as_array(string.encode())
        number = _find(data, self._text, self._starts, self._slots)
        return None if number < 0 else number

    def starting_with(self, prefix: str) -> Ints:
        return _starting_with(as_array(prefix.encode()), self._text, self._starts, self._count)

    def sort_keys(self, numbers: Ints) -> Bits:
        """Numbers that order like the first eight bytes of these strings."""
        return _heads(numbers, self._text, self._starts).byteswap()

    def _reserve(self, strings: int, size: int) -> None:
        self._text = _at_least(self._text, int(self._starts[self._count]) + size + 8)
        self._starts = _at_least(self._starts, self._count + strings + 1)
        if len(self._slots) < 2 * (self._count + strings):
            slots = np.zeros(1 << (2 * (self._count + strings)).bit_length(), np.uint64)
            _move_slots(self._slots, slots)
            self._slots = slots


def _at_least(array: np.ndarray, length: int) -> np.ndarray:
    if len(array) >= length:
        return array
    longer = np.zeros(2 * length, array.dtype)
    longer[: len(array)] = array
    return longer


def _line_spans(lines: Bytes) -> Ints:
    ends = np.flatnonzero(lines == _NEWLINE)
    return np.column_stack([np.append(0, ends + 1)[:-1], ends]).astype(np.int32)


@inline
def _chunk(data: Bytes, at: int, end: int) -> np.uint64:
    """Up to eight bytes of `data[at:end]`, the first in the lowest place."""
    size = min(end - at, 8)
    if size > 0 and at + 8 <= len(data):
        unwanted = np.uint64(64 - 8 * size)
        return np.uint64(load_eight(data, at) << unwanted >> unwanted)
    chunk = np.uint64(0)
    for offset in range(size):
        chunk |= np.uint64(data[at + offset]) << np.uint64(8 * offset)
    return chunk


@inline
def _hash(data: Bytes, start: int, end: int) -> np.uint64:
    """Thirty-two bits."""
    mixed = np.uint64(end - start)
    for at in range(start, end, 8):
        mixed = (mixed ^ _chunk(data, at, end)) * _MIXER
        mixed ^= mixed >> np.uint64(32)
    return np.uint64(mixed * _MIXER >> np.uint64(32))


@inline
def _number(slot: np.uint64) -> int:
    """The number of the string in a slot, or -1."""
    return int(np.int64(slot & _LOW_HALF) - 1)


@inline
def _probe(
    data: Bytes, start: int, end: int, hashed: np.uint64, text: Bytes, starts: Longs, slots: Bits
) -> int:
    """The slot of `data[start:end]`, or else the empty slot where it belongs.

    A slot holds a string's hash in its high half and its number plus one in its low half, or is zero.
    `slots` has a power of two for its length, and is at most half full.
    """
    mask = len(slots) - 1
    slot = int(np.int64(hashed)) & mask
    while slots[slot]:
        if slots[slot] >> np.uint64(32) == hashed:
            number = _number(slots[slot])
            other, other_end = starts[number], starts[number + 1] - 1
            same = other_end - other == end - start
            at = 0
            while same and start + at < end:
                same = _chunk(data, start + at, end) == _chunk(text, other + at, other_end)
                at += 8
            if same:
                break
        slot = (slot + 1) & mask
    return slot


@kernel
def _intern(
    data: Bytes, spans: Ints, text: Bytes, starts: Longs, slots: Bits, count: int, numbers: Ints
) -> int:
    """Fill `numbers` for the spans, and return the new count. The table has room for all of them.

    A look-up is three loads that wait for each other, so each is started some rows before it is needed.
    """
    hashes = np.zeros(len(spans) + 2 * _AHEAD, np.uint64)
    for row in range(len(spans)):
        hashes[row] = _hash(data, spans[row, 0], spans[row, 1])
    mask = np.uint64(len(slots) - 1)
    for row in range(len(spans)):
        prefetch(slots, hashes[row + 2 * _AHEAD] & mask)
        prefetch(starts, slots[hashes[row + _AHEAD] & mask] & _LOW_HALF)
        prefetch(text, starts[max(_number(slots[hashes[row + _AHEAD // 2] & mask]), 0)])
        start, end, hashed = spans[row, 0], spans[row, 1], hashes[row]
        slot = _probe(data, start, end, hashed, text, starts, slots)
        if not slots[slot]:
            for offset in range(end - start):
                text[starts[count] + offset] = data[start + offset]
            starts[count + 1] = starts[count] + end - start + 1
            text[starts[count + 1] - 1] = _NEWLINE
            count += 1
            slots[slot] = hashed << np.uint64(32) | np.uint64(count)
        numbers[row] = _number(slots[slot])
    return count


@brief
def _find(data: Bytes, text: Bytes, starts: Longs, slots: Bits) -> int:
    slot = _probe(data, 0, len(data), _hash(data, 0, len(data)), text, starts, slots)
    return _number(slots[slot])


@kernel
def _move_slots(old: Bits, new: Bits) -> None:
    for entry in old:
        if entry:
            slot = np.int64(entry >> np.uint64(32)) & (len(new) - 1)
            while new[slot]:
                slot = (slot + 1) & (len(new) - 1)
            new[slot] = entry


@kernel
def _starting_with(prefix: Bytes, text: Bytes, starts: Longs, count: int) -> Ints:
    """A shorter string fails at its line break, so no comparison runs past the text."""
    numbers = np.empty(count, np.int32)
    found = 0
    head, head_size = _chunk(prefix, 0, len(prefix)), min(len(prefix), 8)
    for number in range(count):
        start = starts[number]
        if _chunk(text, start, start + head_size) == head:
            at = head_size
            while at < len(prefix) and text[start + at] == prefix[at]:
                at += 1
            numbers[found] = number
            found += at == len(prefix)
    return numbers[:found].copy()


@kernel
def _heads(numbers: Ints, text: Bytes, starts: Longs) -> Bits:
    heads = np.empty(len(numbers), np.uint64)
    for row, number in enumerate(numbers):
        heads[row] = _chunk(text, starts[number], starts[number + 1] - 1)
    return heads
