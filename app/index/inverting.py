"""From the stream to positions and postings. Each is one counting sort."""

from typing import NamedTuple

import numpy as np

from app.index import coding
from app.index.manifest import Arrays
from app.index.strings import StringTable
from app.index.vocabulary import BREAK, TermMap
from app.jit import Bytes, Ints, Longs, kernel
from app.jit.intrinsics import prefetch


class CodedLists(NamedTuple):
    directory: Arrays
    """For each list, by ascending key: the key's gap from the last, its count, and where its bytes are."""
    data: Bytes


def invert_positions(stream: Ints, forms: StringTable) -> CodedLists:
    """Lists lie in alphabetical order, so that the forms of one term, or of one prefix, share pages."""
    occurrences = _count(stream, len(forms))
    keys = np.flatnonzero(occurrences).astype(np.int32)
    keys = keys[np.argsort(forms.sort_keys(keys), kind="stable")]
    ends, cursors = _lay_out(keys, occurrences)
    return _code(keys, _sort_positions(stream, cursors, occurrences.sum()), ends, len(stream), False)


def invert_postings(stream: Ints, document_starts: Longs, term_map: TermMap) -> CodedLists:
    """Project the stream through a normalizer's map."""
    of_forms = _count(stream, len(term_map.starts) - 1)
    occurrences = _count_terms(of_forms, term_map.starts, term_map.term_ids, term_map.term_count)
    keys = np.flatnonzero(occurrences).astype(np.int32)
    ends, cursors = _lay_out(keys, occurrences)
    documents = _sort_documents(
        stream, document_starts, term_map.starts, term_map.term_ids, cursors, occurrences.sum()
    )
    return _code(keys, documents, ends, len(document_starts) - 1, True)


def _lay_out(keys: Ints, occurrences: np.ndarray) -> tuple[Longs, Ints]:
    """With the lists in the order of `keys`: where each ends, and, by key, where each starts."""
    ends = np.cumsum(occurrences[keys], dtype=np.int64)
    cursors = np.zeros(len(occurrences), np.int32)
    cursors[keys] = ends - occurrences[keys]
    return ends, cursors


def _code(keys: Ints, values: Ints, ends: Longs, universe: int, with_frequencies: bool) -> CodedLists:
    data, sizes, counts = coding.encode(values, ends, universe, with_frequencies)
    starts, by_key = np.cumsum(sizes, dtype=np.int32) - sizes, np.argsort(keys, kind="stable")
    gaps = np.diff(keys[by_key], prepend=np.int32(0))
    return CodedLists(
        {"gaps": gaps, "counts": counts[by_key], "starts": starts[by_key], "sizes": sizes[by_key]}, data
    )


@kernel
def _count(stream: Ints, forms: int) -> Ints:
    occurrences = np.zeros(forms, np.int32)
    for form in stream:
        occurrences[form] += 1
    occurrences[BREAK] = 0
    return occurrences


@kernel
def _count_terms(of_forms: Ints, map_starts: Ints, map_terms: Ints, terms: int) -> Ints:
    occurrences = np.zeros(terms, np.int32)
    for form, count in enumerate(of_forms):
        for place in range(map_starts[form], map_starts[form + 1] if count else 0):
            occurrences[map_terms[place]] += count
    return occurrences


@kernel
def _sort_positions(stream: Ints, cursors: Ints, total: int) -> Ints:
    positions = np.empty(total, np.int32)
    for position, form in enumerate(stream):
        if form != BREAK:
            positions[cursors[form]] = position
            cursors[form] += 1
    return positions


@kernel
def _sort_documents(
    stream: Ints, starts: Longs, map_starts: Ints, map_terms: Ints, cursors: Ints, total: int
) -> Ints:
    """The document of every occurrence, grouped by term. `cursors` says where each term's group starts."""
    documents = np.empty(total, np.int32)
    terms = np.empty((starts[1:] - starts[:-1]).max() * (map_starts[1:] - map_starts[:-1]).max(), np.int32)
    for document in range(len(starts) - 1):
        # In three short loops the cache misses overlap; in one, each would wait for the last.
        count = 0
        for form in stream[starts[document] : starts[document + 1]]:
            for place in range(map_starts[form], map_starts[form + 1]):
                terms[count] = place
                count += 1
        for index in range(count):
            terms[index] = map_terms[terms[index]]
            prefetch(cursors, terms[index])
        for term in terms[:count]:
            documents[cursors[term]] = document
            cursors[term] += 1
    return documents
