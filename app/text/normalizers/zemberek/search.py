"""The search of the tables for each word's cheapest analysis."""

from typing import Any

import numpy as np

from app.jit import Bits, Ints, Longs, inline, kernel
from app.text.normalizers.zemberek.tables import (
    END_OF_WORD,
    FACT_WORDS,
    FACTS,
    Records,
    Tables,
    lookahead_bit,
)

# Far beyond any real word. A chain such as -lerindeki-lerindeki multiplies its analyses at every link.
MAX_LETTERS = 100
MAX_STEPS = 20_000

NO_ROOT = -1
_NO_ENDING = 1 << 30

_PATH = np.dtype([("facts", FACTS), ("node", "i4"), ("at", "i4"), ("bits", "i4")], align=True)


@kernel
def best_roots(tables: Tables, text: Ints, ends: Longs) -> Ints:
    """The number of each word's root, or `NO_ROOT`. The words lie in a row in `text`, up to their `ends`."""
    roots = np.full(len(ends), NO_ROOT, np.int32)
    paths = np.empty(MAX_STEPS + 2, _PATH)
    start = 0
    for number, end in enumerate(ends):
        if end - start <= MAX_LETTERS:
            roots[number] = _best_root(tables, text[start:end], paths)
        start = end
    return roots


@inline
def _best_root(tables: Tables, word: Ints, paths: Records) -> int:
    """Tries each stem that the word begins with. The least (is a suffixed name, cost, root) wins."""
    prefixes = tables.prefixes
    best = True, np.inf, np.int32(NO_ROOT)
    prefix = 0
    for length in range(1, len(word) + 1):
        prefix = _child(prefixes, prefix, word[length - 1])
        if prefix == 0:
            break
        for number in range(prefixes[prefix]["first_stem"], prefixes[prefix + 1]["first_stem"]):
            stem = tables.stems[number]
            is_suffixed_name = stem["is_name"] and length < len(word)
            if (is_suffixed_name, stem["rank_bits"] + stem["bits"]) > best[:2]:
                continue
            bits = _cheapest_ending(tables, stem, word[length:], paths)
            candidate = is_suffixed_name, stem["rank_bits"] + bits, stem["root"]
            if bits != _NO_ENDING and candidate < best:
                best = candidate
    return int(best[2])


@inline
def _child(prefixes: Records, prefix: int, letter: int) -> int:
    """The prefix that is longer by this letter. If no stem has it, 0: the empty prefix is nobody's child."""
    for child in range(prefixes[prefix]["first_child"], prefixes[prefix + 1]["first_child"]):
        if prefixes[child]["letter"] == letter:
            return child
    return 0


@inline
def _cheapest_ending(tables: Tables, stem: Any, ending: Ints, paths: Records) -> int:
    """The least bits of a path from the stem that spells the ending, or `_NO_ENDING`. Depth first.

    `paths[0]` is the path being extended, and `paths[1 : top + 1]` wait their turn. A step adds one, and
    there are at most `MAX_STEPS`, so `MAX_STEPS + 2` records are enough. Bits only grow along a path.
    """
    path = paths[0]
    for word in range(FACT_WORDS):
        path["facts"][word] = 0
    path["at"] = path["bits"] = 0
    _step(tables, path, stem, 0, paths[1])
    least, top, steps = _NO_ENDING, 1, 0
    while top:
        paths[0] = paths[top]
        top -= 1
        at, node = path["at"], path["node"]
        if path["bits"] >= least:
            continue
        if at == len(ending) and tables.nodes[node]["may_end"]:
            least = path["bits"]
            continue
        ahead = lookahead_bit(ending[at]) if at < len(ending) else END_OF_WORD
        for number in range(tables.nodes[node]["first_arc"], tables.nodes[node + 1]["first_arc"]):
            arc = tables.arcs[number]
            if not arc["lookahead"] & ahead or not _spells(arc, tables.suffix_letters, ending, at):
                continue
            if steps < MAX_STEPS and _allows(tables.rules[arc["rule"]], path["facts"]):
                top, steps = top + 1, steps + 1
                _step(tables, path, arc, arc["length"], paths[top])
    return least


@inline
def _spells(arc: Any, suffix_letters: Ints, ending: Ints, at: int) -> bool:
    if at + arc["length"] > len(ending):
        return False
    offset = 0
    while offset < arc["length"] and suffix_letters[arc["start"] + offset] == ending[at + offset]:
        offset += 1
    return bool(offset == arc["length"])


@inline
def _allows(rule: Any, facts: Bits) -> bool:
    broken = np.uint64(0)
    for word in range(FACT_WORDS):
        broken |= rule["required"][word] & ~facts[word] | rule["forbidden"][word] & facts[word]
    return not broken


@inline
def _step(tables: Tables, path: Any, arc: Any, length: int, longer: Any) -> None:
    """Write into `longer` the path after an arc or a stem. `facts.py` explains the shift."""
    longer["node"] = arc["target"]
    longer["at"] = path["at"] + length
    longer["bits"] = path["bits"] + arc["bits"]
    rule = tables.rules[arc["rule"]]
    carry = np.uint64(0)
    for word in range(FACT_WORDS):
        facts = path["facts"][word]
        ready = facts << np.uint64(1) | carry | tables.first_links[word]
        longer["facts"][word] = facts & ~rule["clears"][word] | ready & rule["sets"][word]
        carry = facts >> np.uint64(63)
