"""How the one root of a Turkish word is chosen among its analyses, without context.

The rule: the least surprising analysis wins. Its cost, in bits, is log2 of its root's rank in Zemberek's
list of frequent forms, plus a fixed price for each suffix, for each derivation, for being a name and for a
morpheme that is rare in writing. A name with suffixes is the last resort, as Turkish would have put an
apostrophe before them. Ties go to the longer root, then to the first by code point.

Counting suffixes alone is not enough: the lexicon is full of rare words that happen to swallow a suffix
(`bunu` as `bun`, `ortaya` as `ortay`, `yıllar` as `yılla`). The prices were chosen on the development part
of the UD Turkish-BOUN treebank; a bit more or less changes little.
"""

import math

from app.text.normalizers.zemberek.zeyrek_repairs import Entry, frequent_forms

SUFFIX_BITS = 2
DERIVATION_BITS = 2
NAME_BITS = 5
RARE_MORPHEME_BITS = 5

# Commands, wishes, "my" and "your" are a letter long or silent, so they fit by accident: `oba-m-a`.
RARE_MORPHEMES = frozenset({"Imp", "Opt", "P1sg", "P2sg"})

# The commonest words share one rank, or they would outbid any number of suffixes.
BEST_RANK = 2**8
UNLISTED_RANK = 2**16


def rank_bits(entries: list[Entry], function_words: frozenset[str]) -> list[float]:
    """What each entry costs for being rare."""
    ranks: dict[str, int] = {}
    for rank, form in enumerate(frequent_forms(), start=1):
        ranks.setdefault(form, max(rank, BEST_RANK))

    def rank_of(entry: Entry) -> int:
        # `ama` is frequent as "but", which says nothing for the noun "blind" in `ama-cı`.
        if entry.headword in function_words and not entry.is_function_word:
            return UNLISTED_RANK
        return ranks.get(entry.headword, UNLISTED_RANK)

    return [math.log2(rank_of(entry)) for entry in entries]


def suffix_bits(letters: str, is_derivation: bool) -> int:
    """A silent morpheme is no suffix, and is free."""
    return SUFFIX_BITS + DERIVATION_BITS * is_derivation if letters else 0


def in_order_of_ties(roots: set[str]) -> list[str]:
    return sorted(roots, key=lambda root: (-len(root), root))
