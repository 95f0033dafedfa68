"""What every normalizer is, and the steps that all stemmers share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal

from app.progress import Progress, silent
from app.text.languages import Language

_WORDS_PER_STEP = 20_000

has_digit_or_apostrophe = re.compile(r"[\d']").search
"""True of numbers, codes and names like `Kur'an`, in which morphology finds only nonsense."""


class Normalizer(ABC):
    """A pure function from a form to zero or more terms. It never sees context."""

    usage: ClassVar[str]
    """Its name, with a capital letter where a parameter goes."""
    label: ClassVar[str]
    summary: ClassVar[str]
    """The label and the summary are plain words for the search page. `{name}` stands for an attribute."""
    several_terms: ClassVar[Literal["alternatives", "parts"]] = "alternatives"
    is_quick: ClassVar[bool] = False
    """Whether a large vocabulary takes it about a second, so that experiments need no index of it."""
    libraries: ClassVar[tuple[str, ...]] = ()
    revision: ClassVar[int] = 1
    """Raise it whenever a change to Bulgu changes any term, so that stored indexes turn stale."""

    def __init__(self, name: str, language: Language) -> None:
        self.name = name
        self.language = language

    @classmethod
    def answers_to(cls, name: str) -> bool:
        return name == cls.usage

    @classmethod
    def supports(cls, language: Language) -> bool:
        return True

    @property
    def version(self) -> str:
        """All that its terms depend on, besides its name and its language."""
        from importlib.metadata import version

        return ", ".join([f"revision {self.revision}", *(f"{one} {version(one)}" for one in self.libraries)])

    def spellings(self, prefix: str) -> list[str]:
        """The beginnings of forms that `prefix*` finds."""
        return self.language.spellings(prefix)

    def knows(self, forms: Sequence[str]) -> list[bool]:
        """Whether its dictionary has each form."""
        return [False] * len(forms)

    @abstractmethod
    def terms(self, forms: Sequence[str], progress: Progress = silent) -> list[tuple[str, ...]]:
        """The distinct terms of each form."""


class Stemmer(Normalizer):
    """Gives one term for each form: the stem of what is left when the language has bared the form."""

    @abstractmethod
    def stems(self, words: list[str]) -> list[str]: ...

    def terms(self, forms: Sequence[str], progress: Progress = silent) -> list[tuple[str, ...]]:
        words = self.language.bare_words(forms)
        distinct = list(dict.fromkeys(words))
        stems: list[str] = []
        for start in range(0, len(distinct), _WORDS_PER_STEP):
            progress(f"Normalizing with {self.name}", start, len(distinct))
            stems += self.language.terms(self.stems(distinct[start : start + _WORDS_PER_STEP]))
        progress(f"Normalizing with {self.name}", len(distinct), len(distinct))
        stem_of = dict(zip(distinct, stems, strict=True))
        return [(stem if len(stem := stem_of[word]) > 1 else word,) for word in words]
