"""Merging lists of documents with their weights."""

import numpy as np

from app.jit import Doubles, Ints, kernel


@kernel
def merged_lists(
    left: Ints, left_weights: Doubles, right: Ints, right_weights: Doubles, adds: bool
) -> tuple[Ints, Doubles]:
    """The union of two ascending lists. A document in both gets the sum of its weights, or the greater."""
    documents, weights = np.empty(len(left) + len(right), np.int32), np.empty(len(left) + len(right))
    count = at_left = at_right = 0
    while at_left < len(left) and at_right < len(right):
        document = min(left[at_left], right[at_right])
        in_left, in_right = left[at_left] == document, right[at_right] == document
        one, other = left_weights[at_left] * in_left, right_weights[at_right] * in_right
        documents[count], weights[count] = document, one + other if adds else max(one, other)
        count, at_left, at_right = count + 1, at_left + in_left, at_right + in_right
    return (
        np.concatenate((documents[:count], left[at_left:], right[at_right:])),
        np.concatenate((weights[:count], left_weights[at_left:], right_weights[at_right:])),
    )


def merged(lists: list[tuple[Ints, Doubles]], *, adds: bool) -> tuple[Ints, Doubles]:
    documents, weights = lists[0]
    for other in lists[1:]:
        documents, weights = merged_lists(documents, weights, *other, adds)
    return documents, weights
