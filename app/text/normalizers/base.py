"""What every normalizer is, and the steps that they share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import ClassVar, Literal

from app.errors import InputError
from app.parameters import Parameter, family_of, given_in, settle
from app.progress import Progress, silent
from app.text.languages import Language

_WORDS_PER_STEP = 20_000

has_digit_or_apostrophe = re.compile(r"[\d']").search
"""True of numbers, codes and names like `Kur'an`, in which morphology finds only nonsense."""


class Normalizer(ABC):
    """A pure function from a form to zero or more terms. It never sees context."""

    usage: ClassVar[str]
    """Its name, with a capital letter where a number goes."""
    label: ClassVar[str]
    summary: ClassVar[str]
    """The label and the summary are plain words for the search page. `{name}` stands for an attribute."""
    parameters: ClassVar[Mapping[str, Parameter]] = {}
    languages: ClassVar[tuple[str, ...]] = ()
    """The codes of those that it knows, unless it knows all."""
    several_terms: Literal["alternatives", "parts"] | None = None
    is_quick: ClassVar[bool] = False
    """Whether a large vocabulary takes it a few seconds, so that experiments need no index of it."""
    learns_from: ClassVar[Literal["vocabulary", "files"] | None] = None
    libraries: ClassVar[tuple[str, ...]] = ()
    revision: ClassVar[int] = 1
    """Raise it whenever a change to Bulgu changes any term, so that stored indexes turn stale."""

    def __init__(self, name: str, language: Language) -> None:
        given = given_in(name)
        files = [one for one in given if one[0] == "file" and self.learns_from == "files"]
        self.files = [Path(text).expanduser() for _, text in files]
        """They are no part of its name, since what it learns from them is stored."""
        self.family, self.language = family_of(name), language
        self.name, self.values = settle(self.family, self.parameters, [g for g in given if g not in files])

    @classmethod
    def answers_to(cls, family: str) -> bool:
        return family == cls.usage

    @classmethod
    def supports(cls, language: Language) -> bool:
        return not cls.languages or language.code in cls.languages

    @property
    def version(self) -> str:
        """All that its terms depend on, besides its name, its language and what it has learned."""
        from importlib.metadata import version

        return ", ".join([f"revision {self.revision}", *(f"{one} {version(one)}" for one in self.libraries)])

    def check_installed(self) -> None:
        """Asking for its version finds what is missing."""
        _ = self.version

    @property
    def stop_words(self) -> frozenset[str]:
        return self.language.stop_words

    def spellings(self, prefix: str) -> list[str]:
        """The beginnings of forms that `prefix*` finds."""
        return self.language.spellings(prefix)

    def knows(self, forms: Sequence[str]) -> list[bool]:
        """Whether its dictionary has each form."""
        return [False] * len(forms)

    def lemmas(self, forms: Sequence[str]) -> list[tuple[str, ...]]:
        """Each form's lemmas, the likeliest first, before anything that only helps search."""
        return self.terms(forms)

    @abstractmethod
    def terms(self, forms: Sequence[str], progress: Progress = silent) -> list[tuple[str, ...]]:
        """The distinct terms of each form."""


class MissingError(InputError):
    """A normalizer needs something that is not installed."""


class WordNormalizer(Normalizer):
    """Works on what is left when the language has bared a form, and sees each such word once."""

    @abstractmethod
    def terms_of_words(self, words: list[str]) -> list[tuple[str, ...]]: ...

    def terms(self, forms: Sequence[str], progress: Progress = silent) -> list[tuple[str, ...]]:
        words = self.language.bare_words(forms)
        distinct = list(dict.fromkeys(words))
        found: list[tuple[str, ...]] = []
        for start in range(0, len(distinct), _WORDS_PER_STEP):
            progress(f"Normalizing with {self.name}", start, len(distinct))
            found += self.terms_of_words(distinct[start : start + _WORDS_PER_STEP])
        progress(f"Normalizing with {self.name}", len(distinct), len(distinct))
        return list(map(dict(zip(distinct, found, strict=True)).__getitem__, words))

    def spelled(self, words: list[str], answers: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
        """Each word's answers as terms. One of under two letters gives way to its word."""
        terms = iter(self.language.terms(list(chain.from_iterable(answers))))
        return [
            _distinct(term if len(term) > 1 else word for term in islice(terms, len(own)))
            for word, own in zip(words, answers, strict=True)
        ]


class Stemmer(WordNormalizer):
    """Gives one term for each word."""

    @abstractmethod
    def stems(self, words: list[str]) -> list[str]: ...

    def terms_of_words(self, words: list[str]) -> list[tuple[str, ...]]:
        stems = zip(words, self.language.terms(self.stems(words)), strict=True)
        return [(stem if len(stem) > 1 else word,) for word, stem in stems]


def _distinct(terms: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(terms))
