"""`paice`: the Paice/Husk stemmer of 1990, also called Lancaster, from NLTK."""

from app.text.normalizers.base import Stemmer, has_digit_or_apostrophe


class Paice(Stemmer):
    usage = "paice"
    label = "Paice's stems"
    summary = "Cuts English suffixes again and again, often down to a few letters."
    languages = ("en",)
    libraries = ("nltk",)

    def stems(self, words: list[str]) -> list[str]:
        from nltk.stem.lancaster import LancasterStemmer

        stem = LancasterStemmer().stem  # It parses its rules at its first word, so threads cannot share one.
        return [word if has_digit_or_apostrophe(word) else stem(word) for word in words]
