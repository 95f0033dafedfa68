"""Multinomial Naive Bayes under cross-validation, as in Toman, Tesar and Jezek's section 3."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from app.index.snapshot import Snapshot
from app.jit import Doubles, Longs
from app.lab import matrix, sampling
from app.lab.designs import ClassifyDesign
from app.lab.fitting import check_fits
from app.lab.matrix import Matrix
from app.progress import Progress, silent
from app.search.searcher import StopWords

STOP_WORDS: tuple[StopWords, ...] = "keep", "drop"

_BYTES_PER_CATEGORY_AND_TERM = 40


@dataclass(frozen=True)
class Guesses:
    normalizer: str
    stop_words: StopWords
    vocabulary: int
    labels: list[int]


@dataclass(frozen=True)
class Classified:
    categories: list[str]
    labels: list[int]
    """Each document's place in `categories`."""
    copies: int
    """Documents that repeat another's text."""
    uncategorized: int
    guesses: list[Guesses]


def check_classification(snapshot: Snapshot, design: ClassifyDesign) -> sampling.Categorized:
    found = sampling.categorized(snapshot)

    def peak(size: int) -> float:
        terms = len(snapshot.forms) * math.sqrt(size / snapshot.live_count)  # Heaps' law.
        model = _BYTES_PER_CATEGORY_AND_TERM * len(found.names) * terms
        return model + matrix.matrix_bytes(snapshot, design.normalizers, size)

    check_fits(min(design.sample or snapshot.size, len(found.numbers)), peak)
    return found


def classify(snapshot: Snapshot, design: ClassifyDesign, progress: Progress = silent) -> Classified:
    found = check_classification(snapshot, design)
    groups = sampling.text_groups(snapshot, found.numbers)
    places = sampling.draw(groups, design.sample or len(groups), [design.seed])
    groups = groups[places]
    sampling.check_texts(groups, design.folds)
    present, labels = np.unique(found.labels[places], return_inverse=True)
    folds = sampling.deal_folds(groups, labels, design.folds, design.seed)
    forms, guesses = matrix.form_matrix(snapshot, found.numbers[places]), list[Guesses]()
    for normalizer, stop_words in (settings := list(product(design.normalizers, STOP_WORDS))):
        progress("Classifying", len(guesses), len(settings))
        counts = forms @ matrix.projection(snapshot, normalizer, stop_words)
        vocabulary = int(np.count_nonzero(matrix.document_frequencies(counts)))
        guesses.append(Guesses(normalizer, stop_words, vocabulary, guess(counts, labels, folds).tolist()))
    progress("Classifying", 1, 1)
    return Classified(
        categories=[found.names[one] for one in present],
        labels=labels.tolist(),
        copies=len(groups) - len(np.unique(groups)),
        uncategorized=snapshot.live_count - len(found.numbers),
        guesses=guesses,
    )


def guess(counts: Matrix, labels: Longs, folds: Longs) -> Longs:
    """Each document's label, by a model that knows only the documents and terms of the other folds.

    The model depends only on each category's sums and size, so it is fitted on one row for each.
    """
    from sklearn.naive_bayes import MultinomialNB

    width, fold_count = int(labels.max()) + 1, int(folds.max()) + 1
    sums = matrix.sums_by(folds * width + labels, fold_count * width, counts)
    totals = matrix.sums_by(np.tile(np.arange(width), fold_count), width, sums)
    guessed = np.empty_like(labels)
    for fold in range(fold_count):
        tested = np.flatnonzero(folds == fold)
        known, sizes = np.unique(labels[folds != fold], return_counts=True)
        trained = (totals - sums[fold * width : (fold + 1) * width])[known]
        if len(terms := np.flatnonzero(matrix.document_frequencies(trained))):
            model = MultinomialNB(class_prior=sizes / sizes.sum()).fit(trained[:, terms], known)
            guessed[tested] = model.predict(counts[tested][:, terms])
        else:
            guessed[tested] = known[sizes.argmax()]
    return guessed


def confusion(labels: Longs, guessed: Longs, categories: int) -> Longs:
    """True categories down, and guesses across."""
    return np.bincount(labels * categories + guessed, minlength=categories**2).reshape(categories, -1)


def category_scores(confused: Longs) -> tuple[Doubles, Doubles, Doubles]:
    """Each category's precision, recall and F1. One that is never guessed has a precision of 0."""
    right, guessed, true = confused.diagonal(), confused.sum(axis=0), confused.sum(axis=1)
    return right / np.maximum(guessed, 1), right / true, 2 * right / (guessed + true)
