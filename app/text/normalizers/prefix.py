"""`prefixN`: word truncation. Five letters is WT5 in Uzun's SET."""

import re

from app.text.languages import Language
from app.text.normalizers.base import Stemmer


class Prefix(Stemmer):
    usage = "prefixN"
    label = "First {length} letters"
    summary = "Finds every word that starts with the same {length} letters."
    is_quick = True

    def __init__(self, name: str, language: Language) -> None:
        super().__init__(name, language)
        self.length = int(self.family.removeprefix("prefix"))

    @classmethod
    def answers_to(cls, family: str) -> bool:
        # From 2 up: a stem of one letter would always give way to its word.
        return re.fullmatch(r"prefix([2-9]|[1-9][0-9])", family) is not None

    def stems(self, words: list[str]) -> list[str]:
        return [word.replace("'", "")[: self.length] for word in words]
