"""The three coded structures of a segment, each with its writer and its reader.

All are varints: seven bits a byte, low bits first, the high bit set on every byte but the last.

- The stream: form ids, in the order of the text.
- A form's positions: the gaps between its places in the stream.
- A term's postings: for each document, twice the gap from the last one, plus one if the term occurs once.
  Otherwise its frequency follows.

Inverting is a counting sort in two passes: the first measures every list, the second writes it in place.
"""

from typing import NamedTuple

import numpy as np

from app.index.manifest import Arrays
from app.index.strings import StringTable
from app.index.vocabulary import BREAK, TermMap
from app.jit import Bytes, Ints, Longs, inline, kernel

# The columns of the tally that inverting keeps, with one row (a quarter of a cache line) for each list.
_CURSOR, _LAST, _COUNT, _FREQUENCY = range(4)


class CodedLists(NamedTuple):
    directory: Arrays
    """For each list, by ascending key: the key's gap, its entries, and where its bytes are."""
    data: Bytes


def encode_stream(stream: Ints, document_starts: Longs) -> tuple[Bytes, Longs]:
    """The coded stream, and the byte at which each document starts, plus the end."""
    data, starts = np.empty(5 * len(stream), np.uint8), np.zeros(len(document_starts), np.int64)
    _write_stream(stream, document_starts, data, starts)
    return data[: starts[-1]], starts


def invert_positions(stream: Ints, forms: StringTable) -> CodedLists:
    """Lists lie in alphabetical order, so that the forms of one term, or of one prefix, share pages."""
    tally = np.zeros((len(forms), 4), np.int32)
    _pass_over_positions(stream, tally, np.empty(0, np.uint8))
    keys = np.flatnonzero(tally[:, _COUNT]).astype(np.int32)
    lists = _lay_out(tally, keys, np.argsort(forms.sort_keys(keys), kind="stable"))
    _pass_over_positions(stream, tally, lists.data)
    return lists


def invert_postings(stream: Ints, document_starts: Longs, term_map: TermMap) -> CodedLists:
    """Project the stream through a normalizer's map."""
    tally = np.zeros((term_map.term_count, 4), np.int32)
    source = stream, document_starts, term_map.starts, term_map.term_ids
    _pass_over_postings(*source, tally, np.empty(0, np.uint8))
    keys = np.flatnonzero(tally[:, _COUNT]).astype(np.int32)
    lists = _lay_out(tally, keys, np.arange(len(keys)))
    _pass_over_postings(*source, tally, lists.data)
    return lists


def _lay_out(tally: Ints, keys: Ints, order: Longs) -> CodedLists:
    """Give each measured list its place, and reset the tally for the pass that writes."""
    sizes, counts = tally[keys, _CURSOR], tally[keys, _COUNT]
    starts = np.empty_like(sizes)
    starts[order] = np.cumsum(sizes[order]) - sizes[order]
    tally[:] = 0
    tally[keys, _CURSOR] = starts
    directory = {"gaps": np.diff(keys, prepend=np.int32(0)), "counts": counts, "starts": starts, "sizes": sizes}
    return CodedLists(directory, np.empty(sizes.sum(), np.uint8))


@inline
def _put(data: Bytes, at: int, value: int) -> int:
    """Write a varint and return its end. With no `data`, only measure it."""
    size = 1 + (value >= 1 << 7) + (value >= 1 << 14) + (value >= 1 << 21) + (value >= 1 << 28)
    if len(data):
        for offset in range(size - 1):
            data[at + offset] = value & 0x7F | 0x80
            value >>= 7
        data[at + size - 1] = value
    return at + size


@inline
def _get(data: Bytes, at: int) -> tuple[int, int]:
    """Read a varint: its value and its end."""
    value = shift = 0
    while data[at] >= 0x80:
        value |= (int(data[at]) & 0x7F) << shift
        at, shift = at + 1, shift + 7
    return value | int(data[at]) << shift, at + 1


@kernel
def _write_stream(stream: Ints, document_starts: Longs, data: Bytes, byte_starts: Longs) -> None:
    at = 0
    for document in range(len(document_starts) - 1):
        for position in range(document_starts[document], document_starts[document + 1]):
            at = _put(data, at, np.int64(stream[position]))  # type: ignore[arg-type]
        byte_starts[document + 1] = at


@kernel
def decode_stream(data: Bytes, count: int) -> Ints:
    stream = np.empty(count, np.int32)
    at = 0
    for position in range(count):
        stream[position], at = _get(data, at)
    return stream


@kernel
def _pass_over_positions(stream: Ints, tally: Ints, data: Bytes) -> None:
    for position in range(len(stream)):
        form = stream[position]
        if form != BREAK:
            tally[form, _CURSOR] = _put(data, tally[form, _CURSOR], position - tally[form, _LAST])
            tally[form, _LAST] = position
            tally[form, _COUNT] += 1


@kernel
def decode_positions(data: Bytes, starts: Longs, counts: Longs, bases: Longs) -> Longs:
    """Several lists one after the other: list `i` has `counts[i]` entries at `starts[i]`, plus `bases[i]`."""
    positions = np.empty(counts.sum(), np.int64)
    done = 0
    for row in range(len(starts)):
        at, position = starts[row], bases[row]
        for entry in range(done, done + counts[row]):
            gap, at = _get(data, at)
            position += gap
            positions[entry] = position
        done += counts[row]
    return positions


@kernel
def _pass_over_postings(
    stream: Ints, document_starts: Longs, map_starts: Ints, map_terms: Ints, tally: Ints, data: Bytes
) -> None:
    """Count each document's terms, then append one posting to the list of each."""
    seen = np.empty(len(tally) + 1, np.int32)
    for document in range(len(document_starts) - 1):
        distinct = 0
        for position in range(document_starts[document], document_starts[document + 1]):
            form = stream[position]
            for place in range(map_starts[form], map_starts[form + 1]):
                term = map_terms[place]
                seen[distinct] = term  # Kept only if new: no branch to mispredict.
                distinct += tally[term, _FREQUENCY] == 0
                tally[term, _FREQUENCY] += 1
        for index in range(distinct):
            term = seen[index]
            frequency = tally[term, _FREQUENCY]
            at = _put(data, tally[term, _CURSOR], (document - tally[term, _LAST]) << 1 | (frequency == 1))
            tally[term, _CURSOR] = at if frequency == 1 else _put(data, at, frequency + 0)
            tally[term, _LAST], tally[term, _FREQUENCY] = document, 0
            tally[term, _COUNT] += 1


@kernel
def decode_postings(data: Bytes, starts: Longs, counts: Longs, bases: Longs) -> tuple[Ints, Ints]:
    """Documents and frequencies. The arguments are those of `decode_positions`."""
    documents, frequencies = np.empty(counts.sum(), np.int32), np.ones(counts.sum(), np.int32)
    done = 0
    for row in range(len(starts)):
        at, document = starts[row], bases[row]
        for entry in range(done, done + counts[row]):
            code, at = _get(data, at)
            document += code >> 1
            documents[entry] = document
            if not code & 1:
                frequencies[entry], at = _get(data, at)
        done += counts[row]
    return documents, frequencies
