"""`table`: a user's own normalizer, as a file of forms and their terms."""

from collections.abc import Sequence
from types import MappingProxyType

from app.errors import FileError
from app.formats.files import Encoding
from app.formats.lemmas import read_lemmas
from app.parameters import Choice, Label
from app.progress import Progress
from app.text.languages import Language
from app.text.normalizers.base import WordNormalizer
from app.text.normalizers.learner import Learner, Vocabulary
from app.text.normalizers.plugin import MOST_TERMS


class Table(WordNormalizer, Learner[dict[str, list[str]]]):
    usage = "table"
    label = "By a table"
    summary = "Finds the words to which a table gives the same term."
    parameters = MappingProxyType(
        {"name": Label(), "several": Choice("alternatives", "parts"), "unknown": Choice("keep", "drop")}
    )
    learns_from = "files"
    model_type = dict[str, list[str]]

    def __init__(self, name: str, language: Language) -> None:
        super().__init__(name, language)
        self.several_terms = self.values["several"]

    def learn(self, vocabulary: Vocabulary, progress: Progress) -> dict[str, list[str]]:
        """A row for `Ankara'da` counts only if there is none for `Ankara`."""
        whole: dict[str, list[str]] = {}
        cut: dict[str, list[str]] = {}
        for file in self.files:
            rows = list(read_lemmas(file, Encoding(self.language.code_page)))
            forms, cells = self.language.forms([form for form, _ in rows]), [cell for _, cell in rows]
            for form, word, cell in zip(forms, self.language.bare_words(forms), cells, strict=True):
                terms = (whole if len(word) == len(form) else cut).setdefault(word, [])
                terms += (term for term in cell.split()[: MOST_TERMS + 1] if term not in terms)
                if len(terms) > MOST_TERMS:
                    raise FileError(file, None, f"gives {form!r} more than {MOST_TERMS} terms")
        if not (whole or cut):
            raise FileError(self.files[0], None, "has no rows")
        return cut | whole

    def knows(self, forms: Sequence[str]) -> list[bool]:
        return [word in self.model for word in self.language.bare_words(forms)]

    def terms_of_words(self, words: list[str]) -> list[tuple[str, ...]]:
        keeps = self.values["unknown"] == "keep"
        return self.spelled(words, [self.model.get(word, [word] * keeps) for word in words])
