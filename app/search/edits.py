"""The forms that are a few edits from a word: letters added, dropped, changed, or swapped with the next."""

import numpy as np

from app.jit import Bits, Bytes, Ints, Longs, inline, kernel
from app.search.lexicon import HEAD_LETTERS, Lexicon


def forms_near(lexicon: Lexicon, key: Bytes, most: int) -> tuple[Ints, Ints]:
    """With each one's number of edits. Accents and apostrophes do not count."""
    return _near(key, most, lexicon.order, lexicon.sorted_heads, lexicon.letters, lexicon.starts)


@kernel
def _near(
    key: Bytes, most: int, order: Ints, heads: Bits, letters: Bytes, starts: Longs
) -> tuple[Ints, Ints]:
    """Walks the sorted forms as a trie. Row `n` of the table is for a form's first `n` letters.

    Rows are kept for the letters that a form shares with the one before, and all forms are passed over that
    begin with letters which are too far off already.
    """
    table = np.empty((len(key) + most + 2, len(key) + 1), np.int32)
    table[0] = np.arange(len(key) + 1)
    forms, edits = np.empty(len(order), np.int32), np.empty(len(order), np.int32)
    before, found, at = letters[:0], 0, 0
    while at < len(order):
        word = letters[starts[order[at]] : starts[order[at] + 1]]
        depth = 0
        while depth < min(len(word), len(before)) and word[depth] == before[depth]:
            depth += 1
        is_near = True
        while is_near and depth < len(word):
            depth += 1
            is_near = _fill_row(table, key, word, depth) <= most
        if is_near and table[depth, -1] <= most:
            forms[found], edits[found] = order[at], table[depth, -1]
            found += 1
        before = word[: depth if is_near else depth - 1]
        if is_near or depth >= HEAD_LETTERS:
            at += 1
        else:
            last_alike = heads[at] | (np.uint64(1) << np.uint64(8 * (HEAD_LETTERS - depth))) - np.uint64(1)
            at += np.searchsorted(heads[at:], last_alike, side="right")
    return forms[:found].copy(), edits[:found].copy()


@inline
def _fill_row(table: Ints, key: Bytes, word: Bytes, row: int) -> int:
    """Returns its least value, below which no later row can fall."""
    table[row, 0] = least = row
    for column in range(1, len(key) + 1):
        cost = table[row - 1, column - 1] + (key[column - 1] != word[row - 1])
        cost = min(cost, table[row - 1, column] + 1, table[row, column - 1] + 1)
        if row > 1 and column > 1 and key[column - 1] == word[row - 2] and key[column - 2] == word[row - 1]:
            cost = min(cost, table[row - 2, column - 2] + 1)
        table[row, column] = cost
        least = min(least, cost)
    return least
