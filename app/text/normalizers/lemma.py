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
        from simplemma.strategies import DictionaryLookupStrategy

        find_lemma = DictionaryLookupStrategy().get_lemma
        return [find_lemma(form, self.language.code) is not None for form in forms]

    def stems(self, words: list[str]) -> list[str]:
        from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy

        code = self.language.code
        find_lemma = (DictionaryLookupStrategy() if code == "tr" else DefaultStrategy()).get_lemma
        kept = _UNKNOWN_TURKISH_LETTERS if code == "tr" else None
        return [
            word if has_digit_or_apostrophe(word) else find_lemma(word, code) or word[:kept] for word in words
        ]
