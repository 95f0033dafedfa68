"""One query, or one text, under several normalizers side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from app.errors import InputError
from app.index.snapshot import Snapshot
from app.search import bitmaps
from app.search.merges import Merge, merged_forms, words_of
from app.search.searcher import Hit, Searcher, SearchOptions
from app.text.analysis import analyze
from app.text.normalizers import best_first

MOST_NORMALIZERS = 8
SHOWN_HITS = 10
SHOWN_OWN_HITS = 5


@dataclass(frozen=True)
class Column:
    normalizer: str
    read_as: str
    total: int
    hits: list[Hit]
    own_total: int
    """Of the documents that none of the others found."""
    own_hits: list[Hit]
    merges: list[Merge]


@dataclass(frozen=True)
class ComparedWord:
    form: str
    start: int
    end: int
    terms: dict[str, tuple[str, ...]]
    """By normalizer."""


def built_normalizers(snapshot: Snapshot) -> list[str]:
    return best_first(snapshot.collection.manifest.normalizers)


def compare(snapshot: Snapshot, text: str, names: Sequence[str], options: SearchOptions) -> list[Column]:
    """Without names, under the collection's normalizers."""
    if (
        len(names := list(dict.fromkeys(names)) or built_normalizers(snapshot)[:MOST_NORMALIZERS])
        > MOST_NORMALIZERS
    ):
        raise InputError("at most {most} systems can be compared at once", most=MOST_NORMALIZERS)
    searchers = [Searcher(snapshot, replace(options, normalizer=name)) for name in names]
    trees = [one.parse(text).tree for one in searchers]
    found = [one.hits(tree) for one, tree in zip(searchers, trees, strict=True)]
    columns = []
    for searcher, tree, hits in zip(searchers, trees, found, strict=True):
        others = [bitmaps.empty(snapshot.size), *(one.matches for one in found if one is not hits)]
        own = hits.matches & ~np.bitwise_or.reduce(others)
        best_own = hits.best_among(own, SHOWN_OWN_HITS)
        columns.append(
            Column(
                normalizer=searcher.normalizer.name,
                read_as=str(tree),
                total=hits.total,
                hits=searcher.shown(tree, *hits.first(SHOWN_HITS)),
                own_total=bitmaps.count(own),
                own_hits=searcher.shown(tree, best_own, hits.scores_of(best_own)),
                merges=[merged_forms(snapshot, searcher.terms(), word) for word in words_of([tree])],
            )
        )
    return columns


def compare_words(snapshot: Snapshot, text: str) -> list[ComparedWord]:
    analyses = {name: analyze(text, snapshot.normalizer(name)) for name in built_normalizers(snapshot)}
    return [
        ComparedWord(
            words[0].form,
            words[0].start,
            words[0].end,
            {n: w.terms for n, w in zip(analyses, words, strict=True)},
        )
        for words in zip(*analyses.values(), strict=True)
    ]
