"""`lemma`: the dictionary form, from simplemma."""

from collections.abc import Sequence

from app.text.languages import Language
from app.text.normalizers.base import Stemmer, has_digit_or_apostrophe

# An unknown Turkish word very likely carries suffixes, and truncation is the best guess at its stem.
# It costs precision on long names: `Kılıçdaroğlu` meets `kılıç`.
_UNKNOWN_TURKISH_LETTERS = 5
_WITHOUT_DICTIONARY = frozenset({"eu", "ne", "sr", "st", "ta", "yi"})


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

        code = self.language.code
        find_lemma = (
            DefaultStrategy() if may_guess and code != "tr" else DictionaryLookupStrategy()
        ).get_lemma
        return [find_lemma(word, code) for word in words]
