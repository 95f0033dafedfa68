"""`zemberek`: the root by morphological analysis, TS in Uzun's SET.

`zeyrek_repairs` loads Zemberek's lexicon and suffix graph. `compiling` turns them into `tables`, with the
graph's conditions as `facts` and the choice among analyses as `prices`. `roots` keeps the tables on disk,
and has `search` find each word's cheapest analysis in them.
"""

from collections.abc import Sequence

from app.text.normalizers.base import Stemmer, has_digit_or_apostrophe


class Zemberek(Stemmer):
    usage = "zemberek"
    label = "Same root"
    summary = "Finds every word that is built on the same root, however far its meaning has moved."
    libraries = ("zeyrek",)
    languages = ("tr",)
    is_quick = True

    def knows(self, forms: Sequence[str]) -> list[bool]:
        from app.text.normalizers.zemberek.roots import roots

        return [root is not None for root in roots(self.language.bare_words(forms))]

    def stems(self, words: list[str]) -> list[str]:
        """A word without an analysis, most often a name, stays whole."""
        # Imported here so that listing the normalizers does not load Numba.
        from app.text.normalizers.zemberek.roots import roots

        return [
            word if root is None or has_digit_or_apostrophe(word) else root
            for word, root in zip(words, roots(words), strict=True)
        ]
