"""The chance of a word that the collection lacks. A new inflection looks like others; a typo does not."""

import numpy as np

from app.index.snapshot import Snapshot
from app.jit import Bytes, Ints, Longs, inline, kernel
from app.search.lexicon import Lexicon

_CONTEXT_LETTERS = 5
_TRUST_IN_SHORTER = 5.0
"""As how many observations the estimate from one letter less counts."""
_ALPHABET = 40
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_ANY = 255  # No letter has this code.
_COUNTERS_PER_LETTER = 4
_MOST_COUNTER_BITS = 23


def chance_of_new(snapshot: Snapshot, key: Bytes) -> float:
    """The share of words that occur once (Good and Turing), times the chance of these letters in a form."""

    def learn() -> tuple[Ints, float]:
        lexicon = Lexicon.of(snapshot)
        letters = int(lexicon.lengths(lexicon.order).sum())
        counts = np.zeros(
            1 << min((_COUNTERS_PER_LETTER * _CONTEXT_LETTERS * letters).bit_length(), _MOST_COUNTER_BITS),
            np.int32,
        )
        _count(counts, lexicon.order, lexicon.letters, lexicon.starts)
        return counts, max(int((lexicon.counts == 1).sum()), 1) / snapshot.total_length

    counts, share = snapshot.kept("letter counts", learn)
    return share * _chance(counts, key)


@inline
def _letter(key: Bytes, at: int) -> int:
    return key[at] if 0 <= at < len(key) else 0


@inline
def _slot(counts: Ints, letters: int) -> int:
    """Of up to seven letters, one in each byte, below a leading 1."""
    mixed = (
        np.uint64(letters ^ letters >> 29) * _MIXER
    )  # Unsigned, since the compiler assumes no signed overflow.
    return int(np.int64(mixed >> np.uint64(36))) & (len(counts) - 1)


@kernel
def _count(counts: Ints, forms: Ints, letters: Bytes, starts: Longs) -> None:
    for form in forms:
        key = letters[starts[form] : starts[form + 1]]
        for at in range(len(key) + 1):
            context = 1
            for back in range(1, _CONTEXT_LETTERS + 2):
                counts[_slot(counts, context << 8 | _ANY)] += 1
                counts[_slot(counts, context << 8 | _letter(key, at))] += 1
                context = context << 8 | _letter(key, at - back)


@kernel
def _chance(counts: Ints, key: Bytes) -> float:
    chance = 1.0
    for at in range(len(key) + 1):
        context, estimate = 1, 1 / _ALPHABET
        for back in range(1, _CONTEXT_LETTERS + 2):
            seen = counts[_slot(counts, context << 8 | _ANY)]
            followed = min(counts[_slot(counts, context << 8 | _letter(key, at))], seen)
            estimate = (followed + _TRUST_IN_SHORTER * estimate) / (seen + _TRUST_IN_SHORTER)
            context = context << 8 | _letter(key, at - back)
        chance *= estimate
    return chance
