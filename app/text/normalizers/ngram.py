"""`ngramN`: every run of N letters within a word, the usual baseline that knows no language."""

import re

from app.text.languages import Language
from app.text.normalizers.base import WordNormalizer


class Ngram(WordNormalizer):
    usage = "ngramN"
    label = "Runs of {length} letters"
    summary = "Finds every word that shares {length} letters in a row, anywhere in it."
    several_terms = "parts"
    is_quick = True

    def __init__(self, name: str, language: Language) -> None:
        super().__init__(name, language)
        self.length = int(self.family.removeprefix("ngram"))

    @classmethod
    def answers_to(cls, family: str) -> bool:
        return re.fullmatch(r"ngram[2-9]", family) is not None

    def terms_of_words(self, words: list[str]) -> list[tuple[str, ...]]:
        """A shorter word is its own term."""
        length = self.length
        return [
            tuple(dict.fromkeys([word[at : at + length] for at in range(max(len(word) - length, 0) + 1)]))
            for word in self.language.terms(words)
        ]
