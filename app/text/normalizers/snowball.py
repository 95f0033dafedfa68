"""`snowball`: Porter's family of rule-based stemmers. `porter`: his English one of 1980, as it was."""

from app.text.languages import Language
from app.text.normalizers.base import Stemmer, has_digit_or_apostrophe


class Snowball(Stemmer):
    usage = "snowball"
    label = "Suffixes cut"
    summary = "Cuts common suffixes by rule, without a dictionary."
    is_quick = True
    libraries = ("PyStemmer",)
    algorithm = ""
    """Snowball's name for it, if that is not the language's."""

    @classmethod
    def supports(cls, language: Language) -> bool:
        import snowballstemmer

        return super().supports(language) and language.name.lower() in snowballstemmer.algorithms()

    def stems(self, words: list[str]) -> list[str]:
        import snowballstemmer

        # A stemmer holds the word it is working on, so threads cannot share one.
        stemmer = snowballstemmer.stemmer(self.algorithm or self.language.name.lower())
        stemmer.maxCacheSize = 0  # No word comes twice.
        stems = zip(words, stemmer.stemWords(words), strict=True)
        return [word if has_digit_or_apostrophe(word) else stem for word, stem in stems]


class Porter(Snowball):
    usage = algorithm = "porter"
    label = "Porter's stems"
    summary = "Cuts English suffixes in five steps, by Porter's original rules."
    languages = ("en",)
