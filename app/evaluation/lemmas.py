"""How well a normalizer finds a treebank's lemmas, by the measures of Kanis and Skorkovská."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.errors import InputError
from app.text.normalizers import Normalizer

Pairs = Iterable[tuple[str, str]]


@dataclass(frozen=True)
class Accuracy:
    words: int
    first: float
    """The share of words whose first lemma is right. An index takes only that one."""
    recall: float
    """The share of words that have the right one among their lemmas."""
    precision: float
    """The number of those words, over the number of lemmas that they were given."""
    f: float


@dataclass(frozen=True)
class LemmaScores:
    normalizer: str
    all: Accuracy
    unknown: Accuracy


def score_lemmas(normalizer: Normalizer, gold: Pairs, training: Pairs | None = None) -> LemmaScores:
    """On words of letters alone, without regard to case or to the accents that the language folds.

    Unknown are the words that `training` lacks, or without that, those that the normalizer's dictionary does.
    """
    language, counts = normalizer.language, Counter(pair for pair in gold if pair[0].isalpha())
    if not counts:
        raise InputError("the treebank has no words with lemmas")
    forms = language.forms([form for form, _ in counts])
    right = language.terms(language.forms([lemma for _, lemma in counts]))
    if training is None:
        known = normalizer.knows(forms)
    else:
        seen = set(language.terms(language.forms([form for form, _ in training])))
        known = [form in seen for form in language.terms(forms)]
    rows = list(zip(counts.values(), right, map(language.terms, normalizer.lemmas(forms)), strict=True))
    unknown = [row for row, is_known in zip(rows, known, strict=True) if not is_known]
    return LemmaScores(normalizer.name, _accuracy(rows), _accuracy(unknown))


def _accuracy(rows: Sequence[tuple[int, str, list[str]]]) -> Accuracy:
    """A row has a word's count, its right lemma and the given ones."""
    words = sum(count for count, _, _ in rows)
    first = sum(count for count, right, given in rows if given[:1] == [right])
    found = sum(count for count, right, given in rows if right in given)
    offered = sum(count * len(given) for count, right, given in rows if right in given)
    recall, precision = found / (words or 1), found / (offered or 1)
    return Accuracy(
        words, first / (words or 1), recall, precision, 2 * recall * precision / (recall + precision or 1)
    )
