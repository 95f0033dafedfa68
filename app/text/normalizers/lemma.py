"""`lemma`: the dictionary form, from simplemma."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import platformdirs

from app.text.languages import Language
from app.text.normalizers.base import Stemmer, has_digit_or_apostrophe

if TYPE_CHECKING:
    from simplemma.strategies import DictionaryFactory

# An unknown Turkish word very likely carries suffixes, and truncation is the best guess at its stem.
# It costs precision on long names: `Kılıçdaroğlu` meets `kılıç`.
_UNKNOWN_TURKISH_LETTERS = 5
_WITHOUT_DICTIONARY = frozenset({"eu", "ne", "sr", "st", "ta", "yi"})

_loading = threading.Lock()


class Lemma(Stemmer):
    usage = "lemma"
    label = "All forms of a word"
    summary = "Finds every inflected form of a word, and keeps derived words apart."
    libraries = ("simplemma",)

    @classmethod
    def supports(cls, language: Language) -> bool:
        return language.code not in _WITHOUT_DICTIONARY

    def knows(self, forms: Sequence[str]) -> list[bool]:
        return [lemma is not None for lemma in self.look_up(forms, may_guess=False)]

    def lemmas(self, forms: Sequence[str]) -> list[tuple[str, ...]]:
        words = self.language.bare_words(forms)
        return [(lemma or word,) for word, lemma in zip(words, self.look_up(words), strict=True)]

    def stems(self, words: list[str]) -> list[str]:
        kept = _UNKNOWN_TURKISH_LETTERS if self.language.code == "tr" else None
        return [
            word if has_digit_or_apostrophe(word) else lemma or word[:kept]
            for word, lemma in zip(words, self.look_up(words), strict=True)
        ]

    def look_up(self, words: Sequence[str], *, may_guess: bool = True) -> list[str | None]:
        """It never guesses in Turkish, where it would take `obama` for a form of `oba`."""
        from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy

        code, tries = self.language.code, _tries()
        guesses = may_guess and code != "tr"
        strategy = DefaultStrategy(dictionary_factory=tries) if guesses else DictionaryLookupStrategy(tries)
        with _loading:
            tries.get_dictionary(code)
        return [strategy.get_lemma(word, code) for word in words]


@cache
def _tries() -> "DictionaryFactory":
    """Once it is on disk, Turkish loads at once into 6 MB. As a dict it takes most of a second and 110 MB."""
    from simplemma import __version__
    from simplemma.strategies.dictionaries import TrieDictionaryFactory

    folder = platformdirs.user_cache_path("bulgu") / "simplemma" / __version__
    return TrieDictionaryFactory(disk_cache_dir=str(folder))
