"""The one root of a Turkish word, chosen among Zemberek's analyses without context.

The rule: the least surprising analysis wins. Its cost, in bits, is log2 of its root's rank in Zemberek's
list of frequent forms, plus a fixed price for each suffix, for each derivation, for being a name and for a
morpheme that is rare in writing. A name with suffixes is the last resort, as Turkish would have put an
apostrophe before them. Ties go to the longer root, then to the first by code point.

Counting suffixes alone is not enough: the lexicon is full of rare words that happen to swallow a suffix
(`bunu` as `bun`, `ortaya` as `ortay`, `yıllar` as `yılla`). The prices were chosen on the development part
of the UD Turkish-BOUN treebank; a bit more or less changes little.
"""

import math
import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from app.text.normalizers.zeyrek_repairs import Analysis

SUFFIX_BITS = 2
DERIVATION_BITS = 2
NAME_BITS = 5
RARE_MORPHEME_BITS = 5

# Commands, wishes, "my" and "your" are a letter long or silent, so they fit by accident: `oba-m-a`.
RARE_MORPHEMES = frozenset({"Imp", "Opt", "P1sg", "P2sg"})

# The commonest words share one rank, or they would outbid any number of suffixes.
BEST_RANK = 2**8
UNLISTED_RANK = 2**16


class _RootFinder:
    def __init__(self) -> None:
        # Imported here so that a search whose forms are all in the index never pays for zeyrek.
        from app.text.normalizers import zeyrek_repairs

        self._analyzer = zeyrek_repairs.Analyzer()
        self._ranks: dict[str, int] = {}
        for rank, form in enumerate(zeyrek_repairs.frequent_forms(), start=1):
            self._ranks.setdefault(form, max(rank, BEST_RANK))

    def root(self, word: str) -> str | None:
        analyses = self._analyzer.analyze(word)
        return min(analyses, key=self._preference).root if analyses else None

    def _preference(self, analysis: "Analysis") -> tuple[bool, float, int, str]:
        is_suffixed_name = analysis.is_name and analysis.suffix_count > 0
        return is_suffixed_name, self._cost(analysis), -len(analysis.root), analysis.root

    def _cost(self, analysis: "Analysis") -> float:
        return math.log2(self._rank(analysis)) + (
            SUFFIX_BITS * analysis.suffix_count
            + DERIVATION_BITS * analysis.derivation_count
            + NAME_BITS * analysis.is_name
            + RARE_MORPHEME_BITS * (not RARE_MORPHEMES.isdisjoint(analysis.morphemes))
        )

    def _rank(self, analysis: "Analysis") -> int:
        # `ama` is frequent as "but", which says nothing for the noun "blind" in `ama-cı`.
        if analysis.headword in self._analyzer.function_words and not analysis.is_function_word:
            return UNLISTED_RANK
        return self._ranks.get(analysis.headword, UNLISTED_RANK)


_finder: _RootFinder | None = None
_loading = threading.Lock()


def root(word: str) -> str | None:
    """The dictionary root of a word, without inflection or derivation, or None if it has no analysis.

    The word is in Turkish lower case and NFC, cut at the apostrophe, with â, î and û folded; so is the
    root. Any other string is safe. The first call in a process loads the lexicon, which takes seconds.
    """
    global _finder
    with _loading:
        if _finder is None:
            _finder = _RootFinder()
    return _finder.root(word)
