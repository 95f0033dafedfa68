"""Turkish morphology as arrays: a trie of stems, and an automaton of suffixes.

A *node* is a state of Zemberek's suffix graph after certain sounds, so that each of its *arcs* has one
spelling. What else an arc asks about the path so far, the path carries along as bits, its *facts*.
Letters are code points.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.jit import Bits, Bytes, Ints, inline

Records = NDArray[np.void]

FACT_WORDS = 3
FACTS = np.dtype((np.uint64, FACT_WORDS))

# The prefixes of all stems, shortest first. Children and stems run up to those of the next record.
PREFIX = np.dtype([("letter", "i4"), ("first_child", "i4"), ("first_stem", "i4")])
# `bits` is the part of the stem's cost that is a whole number.
STEM = np.dtype(
    [("rank_bits", "f8"), ("root", "i4"), ("target", "i4"), ("rule", "i4"), ("bits", "i2"), ("is_name", "?")]
)
# Arcs run up to those of the next record.
NODE = np.dtype([("first_arc", "i4"), ("may_end", "?")])
# `lookahead` has the bit of each letter that the rest of a word can begin with, if it is to take this arc.
ARC = np.dtype(
    [("lookahead", "i8"), ("target", "i4"), ("rule", "i4"), ("start", "i4"), ("length", "i2"), ("bits", "i2")]
)
# The facts that a step demands of a path, and what it does to them.
RULE = np.dtype([("required", FACTS), ("forbidden", FACTS), ("sets", FACTS), ("clears", FACTS)])

END_OF_WORD = 1
ANY_LETTER = ~END_OF_WORD


class Tables(NamedTuple):
    prefixes: Records
    stems: Records
    nodes: Records
    arcs: Records
    rules: Records
    first_links: Bits  # the facts that begin a pattern
    suffix_letters: Ints  # an arc's are `length` from `start`
    roots: Bytes  # lines of UTF-8, the winner of a tie first


@inline
def lookahead_bit(letter: int) -> int:
    """Letters may share a bit, since the lookahead only spares work."""
    return 2 << letter % 62
