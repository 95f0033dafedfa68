"""The lab's speed on 42 Bin Haber: classification against plain scikit-learn, and clustering.

python -m benchmarks.lab_speed WORK_DIR DATA_DIR

It exits with 1 if a target is missed, or if the two classifications differ on any document.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from app.index.catalog import Catalog
from app.index.snapshot import Snapshot
from app.jit import Longs
from app.lab import sampling
from app.lab.classification import STOP_WORDS, classify
from app.lab.designs import ClassifyDesign
from app.settings import Settings
from app.text.languages import Language
from app.text.normalizers import find_normalizer
from app.text.tokenizer import character_spans
from benchmarks.printing import print_head, print_row
from benchmarks.processes import run_process

NORMALIZERS = ["none", "prefix5", "zemberek", "lemma"]
LEAST_SPEED_UP = 5
MOST_SECONDS_TO_CLUSTER = 60


@dataclass
class Cost:
    seconds: float = 0
    megabytes: float = 0


@contextmanager
def timed(title: str) -> Iterator[Cost]:
    cost, started, used = Cost(), time.perf_counter(), sum(os.times()[:4])
    yield cost
    cost.seconds, peak = time.perf_counter() - started, f"{cost.megabytes:,.0f}" if cost.megabytes else ""
    print_row(title, f"{cost.seconds:.1f}", f"{sum(os.times()[:4]) - used:.1f}", peak)


def command(title: str, *arguments: object) -> float:
    """The seconds of a whole process, from its start to its printed tables."""
    with timed(title) as cost:
        _, cost.megabytes = run_process("app", *arguments)
    return cost.seconds


def forms_of(text: str, language: Language) -> list[str]:
    return language.forms([text[start:end] for start, end in character_spans(text).tolist()])


def plain_guesses(texts: list[str], labels: Longs, folds: Longs, language: Language) -> list[list[int]]:
    """A thrifty pipeline. It normalizes a form once, and analyses a text once for all four folds."""

    def analyze(terms: dict[str, tuple[str, ...]], text: str) -> list[str]:
        return list(chain.from_iterable(map(terms.__getitem__, forms_of(text, language))))

    vocabulary, guesses = list({form for text in texts for form in forms_of(text, language)}), []
    for name in NORMALIZERS:
        terms = dict(zip(vocabulary, find_normalizer(name, language).terms(vocabulary), strict=True))
        for stop_words in STOP_WORDS:
            if stop_words == "drop":
                terms |= dict.fromkeys(language.stop_words, ())
            counts = CountVectorizer(analyzer=partial(analyze, terms)).fit_transform(texts)
            guessed = np.empty_like(labels)
            for fold in np.unique(folds):
                trained = counts[folds != fold]
                known = np.flatnonzero(trained.getnnz(axis=0))
                model = MultinomialNB().fit(trained[:, known], labels[folds != fold])
                guessed[folds == fold] = model.predict(counts[folds == fold][:, known])
            guesses.append(guessed.tolist())
    return guesses


def against_scikit_learn(snapshot: Snapshot) -> tuple[float, int]:
    """Its seconds, and the number of its guesses that are not ours."""
    design, found = ClassifyDesign(NORMALIZERS), sampling.categorized(snapshot)
    groups = sampling.text_groups(snapshot, found.numbers)
    folds = sampling.deal_folds(groups, found.labels, design.folds, design.seed)
    by_id = {one.id: f"{one.title}\n{one.text}" for one in snapshot.all_documents()}
    texts = [by_id[snapshot.ids[number]] for number in found.numbers]
    with timed("Classify: scikit-learn from the texts") as cost:
        theirs = plain_guesses(texts, found.labels, folds, snapshot.language)
    ours = [one.labels for one in classify(snapshot, design).guesses]
    return cost.seconds, int(np.not_equal(ours, theirs).sum())


def main(work: Path, data: Path) -> int:
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        os.environ["BULGU_DATABASE_URL"] = url = f"sqlite:///{scratch}/bulgu.db"
        named = [f"--normalizer={one}" for one in NORMALIZERS]
        print_head("Work", "Seconds", "CPU seconds", "Peak MB")
        command("Import and index, once", "import", "news", data / "corpora/tr-42bin-haber.jsonl.xz", *named)
        ours = command("Classify: `bulgu lab classify`", "lab", "classify", "news")
        theirs, different = against_scikit_learn(Catalog(Settings(url)).snapshot("news"))
        clustering = "lab", "cluster", "news", "--sample", 5000, "--samples", 1, "--normalizer"
        slowest = max(
            command(f"Cluster 5,000 by four methods: `{one}`", *clustering, one) for one in NORMALIZERS
        )
    print(f"\nClassifying is {theirs / ours:.1f} times as fast. Guesses that differ: {different}.")
    return int(bool(different) or theirs / ours < LEAST_SPEED_UP or slowest >= MOST_SECONDS_TO_CLUSTER)


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])) if len(sys.argv) == 3 else __doc__)
