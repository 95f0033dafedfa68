"""`trained`: the lemmatizer of Kanis and Skorkovská (2010, section 2.2), inferred from forms and lemmas."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from types import MappingProxyType

from app.errors import InputError
from app.formats.files import Encoding
from app.formats.lemmas import read_lemmas
from app.parameters import Choice, Label
from app.progress import Progress
from app.text.normalizers.base import Stemmer, has_digit_or_apostrophe
from app.text.normalizers.learner import Learner, Vocabulary
from app.text.normalizers.trained.inferring import infer
from app.text.normalizers.trained.lemmatizer import Lemmatizer

_PAIRS_PER_STEP = 20_000


class Trained(Stemmer, Learner[Lemmatizer]):
    usage = "trained"
    label = "Learned lemmas"
    summary = "Finds a word's inflected forms, by rules that were learned from examples."
    parameters = MappingProxyType({"name": Label(), "mode": Choice("full", "patterns", "minimal")})
    learns_from = "files"
    model_type = Lemmatizer

    def learn(self, vocabulary: Vocabulary, progress: Progress) -> Lemmatizer:
        lemmatizer = infer(self._pairs(progress), self.values["mode"])
        progress(f"Training {self.name}", 1, 1)
        if not lemmatizer.suffix_patterns:
            raise InputError(f"{self.files[0]} has no word to learn from")
        return lemmatizer

    def knows(self, forms: Sequence[str]) -> list[bool]:
        return [bool(self.model.seen(word)) for word in self.language.bare_words(forms)]

    def lemmas(self, forms: Sequence[str]) -> list[tuple[str, ...]]:
        return [tuple(self.model.lemmas(word)) for word in self.language.bare_words(forms)]

    def stems(self, words: list[str]) -> list[str]:
        """The first lemma, as in the paper's retrieval."""
        lemmas = self.model.lemmas
        return [word if has_digit_or_apostrophe(word) else lemmas(word)[0] for word in words]

    def _pairs(self, progress: Progress) -> Iterator[tuple[str, str]]:
        """Spelled as terms are."""
        language = self.language
        read = chain.from_iterable(read_lemmas(file, Encoding(language.code_page)) for file in self.files)
        while some := list(islice(read, _PAIRS_PER_STEP)):
            progress(f"Training {self.name}", 0, 1)
            words = language.fold("\n".join(language.forms(list(chain.from_iterable(some))))).split("\n")
            yield from (pair for pair in zip(words[::2], words[1::2], strict=True) if _is_word(*pair))


def _is_word(form: str, lemma: str) -> bool:
    return (
        bool(form and lemma) and not has_digit_or_apostrophe(form) and form[0].isalpha() and " " not in form
    )
