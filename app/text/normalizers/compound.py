"""`compound`: Finnish lemmas with compounds split, as in Korenius and others (2004), by Voikko."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import accumulate, combinations
from typing import Any

from app.text.normalizers.base import MissingError, WordNormalizer, has_digit_or_apostrophe

_MOST_PARTS = 8
_SHORTEST_PART = 3

Analyze = Callable[[str], list[dict[str, str]]]


class Compound(WordNormalizer):
    """Every run of a compound's parts is a term, so a shorter compound inside it finds it under AND too."""

    usage = "compound"
    label = "Words and their parts"
    summary = "Finds every inflected form of a word, also inside compounds."
    languages = ("fi",)
    several_terms = "parts"
    libraries = ("libvoikko",)

    @property
    def version(self) -> str:
        with _voikko() as voikko:
            return f"{super().version}, Voikko {voikko.getVersion()}"

    def knows(self, forms: Sequence[str]) -> list[bool]:
        with _voikko() as voikko:
            return [bool(voikko.analyze(form)) for form in forms]

    def lemmas(self, forms: Sequence[str]) -> list[tuple[str, ...]]:
        return [terms[:1] for terms in self.terms(forms)]

    def terms_of_words(self, words: list[str]) -> list[tuple[str, ...]]:
        with _voikko() as voikko:
            read = cache(partial(_read, voikko.analyze))
            return self.spelled(words, [_runs(read, word) for word in words])


@contextmanager
def _voikko() -> Iterator[Any]:
    """A new one, since threads cannot share it."""
    missing = MissingError(
        "compound needs Voikko: run `pip install '.[finnish]'` in Bulgu's folder, "
        "and `apt install libvoikko1 voikko-fi` or your system's equivalent"
    )
    try:
        import libvoikko
    except ImportError:
        raise missing from None
    try:
        voikko = libvoikko.Voikko("fi")
    except (OSError, libvoikko.VoikkoException):
        raise missing from None
    try:
        yield voikko
    finally:
        voikko.terminate()


def _read(analyze: Analyze, word: str) -> tuple[str, list[int]]:
    """The lemma, and where each part starts. The fewest parts win, then no inflection, then no name."""
    analyses = [] if has_digit_or_apostrophe(word) else [one for one in analyze(word) if "BASEFORM" in one]
    if not analyses:
        return word, [0]
    best = min(
        analyses,
        key=lambda one: (one["STRUCTURE"].count("="), one["BASEFORM"] != word, not one["BASEFORM"].islower()),
    )
    # The structure has `=` before each part, and one sign for each letter.
    return best["BASEFORM"], [0, *accumulate(map(len, best["STRUCTURE"].split("=")[1:-1]))]


def _runs(read: Callable[[str], tuple[str, list[int]]], word: str) -> list[str]:
    """The whole first. A run keeps its earlier parts as they are written, and gives its last one's lemma."""
    lemma, starts = read(word)
    if not 1 < len(starts) <= _MOST_PARTS:
        return [lemma]
    lemmas = [read(word[start:end])[0] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    if lemma.lower().startswith(word[: starts[-1]]):
        lemmas[-1] = lemma[starts[-1] :]
    runs = (
        word[starts[first] : starts[end - 1]] + lemmas[end - 1]
        for first, end in combinations(range(len(starts) + 1), 2)
    )
    return [lemma, *(run for run in runs if len(run) >= _SHORTEST_PART)]
