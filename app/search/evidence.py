"""What `auto` sees when it reads a document again: each word's evidence of each kind, from 0 to 1."""

import numpy as np

from app.index.vocabulary import BREAK
from app.jit import Doubles, Ints, Longs, inline, kernel
from app.jit.intrinsics import trailing_zeros

KINDS = "exact", "beginning", "relative", "present", "pair", "close", "passage", "early", "title"
EXACT, BEGINNING, RELATIVE, PRESENT, PAIR, CLOSE, PASSAGE, EARLY, TITLE = range(len(KINDS))

# The columns of a row that describes a form: its term under each blended normalizer, and its first eight
# plain letters. A word's row also has its form's number, and a bit for each word that follows it next.
TERM, OTHER_TERM, FIRST_FOUR, NEXT_FOUR, FORM, FOLLOWERS = range(6)
BEGINNING_LETTERS = 7
RELATIVE_LETTERS = 4
MOST_WORDS = 30

_WORDS = (1 << MOST_WORDS) - 1
_PAIR_GAP = 2
_INFLECTED_PAIR = 0.3
"""What a pair counts for unless both words have the very forms that were typed."""
_CLOSE_WORDS = 10
_HALF_PASSAGE, _PASSAGE_WORDS = 25, 200
"""The distances from a passage's centre at which a word counts half, and nothing."""
_HALF_EARLY = 30
"""The position at which a word counts as half early."""
_LOOSE = 0.6
"""What a word's places count for if only the cruder normalizer matches it, as `depresyon` does `deprem`."""
_K1, _B = 1.2, 0.75
_FILTER_BITS = 10


@kernel
def gather(
    stream: Ints, count: int, forms: Ints, words: Ints, rarities: Doubles, mean_length: float
) -> Doubles:
    """Documents × words × kinds, for `count` documents that lie end to end in `stream`.

    `forms` has a row for each form of the collection, and `words` one for each word, in the query's order.
    """
    evidence = np.zeros((count, len(words), len(KINDS)))
    # By a hash of each of a form's first three columns, the words that it may match. Most match none.
    filters = np.zeros((3, 1 << _FILTER_BITS), np.int64)
    for word in range(len(words)):
        for column in range(3):
            filters[column, _hashed(words[word, column])] |= 1 << word
    positions, masks = np.empty(len(stream), np.int32), np.empty(len(stream), np.int64)
    scratch, start = np.empty((3, len(words)), np.int64), 0
    for document in range(count):
        own = evidence[document]
        end, found, firm = _scan(stream, start, forms, words, filters, own, positions, masks)
        _pairs(positions[:found], masks, words, rarities, own)
        _best_passage(positions[:found], masks, rarities, own, scratch)
        close = _best_window(positions[:found], masks, rarities)
        half = _K1 * (1 - _B + _B * (end - start - 2) / mean_length)
        for word in range(len(words)):
            own[word, CLOSE] = close >> word & 1
            own[word, RELATIVE] *= 1 - own[word, PRESENT]
            for kind in EXACT, BEGINNING, RELATIVE, PAIR:
                own[word, kind] /= own[word, kind] + half
            if not firm >> word & 1:
                own[word, PRESENT:] *= _LOOSE
        start = end
    return evidence


@inline
def _hashed(value: int) -> int:
    return (value * 0x9E3779B1 >> 22) & ((1 << _FILTER_BITS) - 1)


@inline
def _scan(
    stream: Ints,
    start: int,
    forms: Ints,
    words: Ints,
    filters: Longs,
    own: Doubles,
    positions: Ints,
    masks: Longs,
) -> tuple[int, int, int]:
    """Count one document's matches, and list their positions with the words that match at each.

    A mask has a bit for each word, and above those, a bit for each word that has its very form there.
    Returns where the document ends, the length of that list, and the words that match by `TERM`.
    """
    at, breaks, found, firm = start, 0, 0, 0
    while breaks < 2:
        form = stream[at]
        at += 1
        breaks += form == BREAK
        maybe = (
            filters[TERM, _hashed(forms[form, TERM])] | filters[OTHER_TERM, _hashed(forms[form, OTHER_TERM])]
        )
        maybe = np.uint64(maybe | filters[FIRST_FOUR, _hashed(forms[form, FIRST_FOUR])])
        matching = 0
        while maybe:
            word = trailing_zeros(maybe)
            maybe &= maybe - np.uint64(1)
            if forms[form, FIRST_FOUR] == words[word, FIRST_FOUR]:
                own[word, RELATIVE] += 1
                own[word, BEGINNING] += (forms[form, NEXT_FOUR] ^ words[word, NEXT_FOUR]) & 0xFFFFFF == 0
            if forms[form, TERM] == words[word, TERM] or forms[form, OTHER_TERM] == words[word, OTHER_TERM]:
                matching |= 1 << word
                firm |= (forms[form, TERM] == words[word, TERM]) << word
                is_exact = form == words[word, FORM]
                matching |= is_exact << (MOST_WORDS + word)
                own[word, EXACT] += is_exact
                if not own[word, PRESENT]:
                    own[word, PRESENT], own[word, TITLE] = 1, breaks == 0
                    own[word, EARLY] = _HALF_EARLY / (_HALF_EARLY + at - start)
        if matching:
            # Nothing in the title is near anything in the text.
            positions[found], masks[found] = at - start + breaks * _PASSAGE_WORDS, matching
            found += 1
    return at, found, firm


@inline
def _pairs(positions: Ints, masks: Longs, words: Ints, rarities: Doubles, own: Doubles) -> None:
    """Neighbours in the query that follow each other. A pair is only as rare as its commoner word."""
    for later in range(len(positions)):
        for earlier in range(max(later - _PAIR_GAP, 0), later):
            gap = positions[later] - positions[earlier]
            firsts = np.uint64(masks[earlier] & _WORDS if gap <= _PAIR_GAP else 0)
            while firsts:
                first = trailing_zeros(firsts)
                firsts &= firsts - np.uint64(1)
                seconds = np.uint64(masks[later] & words[first, FOLLOWERS])
                while seconds:
                    second = trailing_zeros(seconds)
                    seconds &= seconds - np.uint64(1)
                    are_exact = (masks[earlier] >> first & masks[later] >> second) >> MOST_WORDS & 1
                    worth = (
                        (1 if are_exact else _INFLECTED_PAIR) / gap * min(rarities[first], rarities[second])
                    )
                    for word in first, second:
                        own[word, PAIR] += worth / rarities[word]


@inline
def _best_window(positions: Ints, masks: Longs, rarities: Doubles) -> int:
    """The words of the stretch whose different words are the rarest in all."""
    best, best_rarity = 0, 0.0
    for last in range(len(positions)):
        inside, rarity, at = 0, 0.0, last
        while at >= 0 and positions[last] - positions[at] < _CLOSE_WORDS:
            inside |= masks[at] & _WORDS
            at -= 1
        left = np.uint64(inside)
        while left:
            rarity += rarities[trailing_zeros(left)]
            left &= left - np.uint64(1)
        if rarity > best_rarity:
            best, best_rarity = inside, rarity
    return best


@inline
def _best_passage(positions: Ints, masks: Longs, rarities: Doubles, own: Doubles, scratch: Longs) -> None:
    """Each word's nearness to the match around which the rare words stand thickest."""
    before, after, distances = scratch[0], scratch[1], scratch[2]
    before[:], after[:] = -_PASSAGE_WORDS, -1  # A word's last position, and the index of its next match.
    best = 0.0
    for centre, position in enumerate(positions):
        merit = 0.0
        for word in range(len(rarities)):
            if masks[centre] >> word & 1:
                before[word] = position
            while after[word] < len(positions) and (
                after[word] < centre or not masks[after[word]] >> word & 1
            ):
                after[word] += 1
            ahead = positions[after[word]] - position if after[word] < len(positions) else _PASSAGE_WORDS
            distances[word] = min(position - before[word], ahead)
            merit += rarities[word] * _nearness(distances[word])
        if merit > best:
            best = merit
            for word in range(len(rarities)):
                own[word, PASSAGE] = _nearness(distances[word])


@inline
def _nearness(distance: int) -> float:
    return (distance < _PASSAGE_WORDS) * _HALF_PASSAGE**2 / (_HALF_PASSAGE**2 + distance * distance)
