"""`snowball`: Porter's family of rule-based stemmers."""

from app.text.languages import Language
from app.text.normalizers.base import Stemmer, has_digit_or_apostrophe


class Snowball(Stemmer):
    usage = "snowball"
    label = "Suffixes cut"
    summary = "Cuts common suffixes by rule, without a dictionary."
    is_quick = True
    libraries = ("PyStemmer",)

    @classmethod
    def supports(cls, language: Language) -> bool:
        import snowballstemmer

        return language.name.lower() in snowballstemmer.algorithms()

    def stems(self, words: list[str]) -> list[str]:
        import snowballstemmer

        # A stemmer holds the word it is working on, so threads cannot share one.
        stemmer = snowballstemmer.stemmer(self.language.name.lower())
        stemmer.maxCacheSize = 0  # No word comes twice.
        stems = zip(words, stemmer.stemWords(words), strict=True)
        return [word if has_digit_or_apostrophe(word) else stem for word, stem in stems]
