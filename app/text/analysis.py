"""A text as the index sees it."""

from dataclasses import dataclass

from app.text.normalizers import Normalizer
from app.text.tokenizer import tokenize


@dataclass(frozen=True, slots=True)
class AnalyzedWord:
    form: str
    start: int
    end: int
    terms: tuple[str, ...]


def analyze(text: str, normalizer: Normalizer) -> list[AnalyzedWord]:
    tokens = tokenize(text, normalizer.language)
    terms = normalizer.terms([token.form for token in tokens])
    return [AnalyzedWord(t.form, t.start, t.end, found) for t, found in zip(tokens, terms, strict=True)]
