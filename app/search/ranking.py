"""One query's hits, in order: by score or by date."""

from functools import cached_property
from typing import Literal

import numpy as np

from app.errors import InputError
from app.index.snapshot import Snapshot
from app.jit import Bits, Floats, Ints
from app.search import bitmaps, rescoring
from app.search.matching import ScoringTerm
from app.search.top_hits import top_hits

MAX_DEPTH = 100_000

Sort = Literal["relevance", "newest", "oldest"]


class Hits:
    """Documents are given by their numbers."""

    def __init__(self, snapshot: Snapshot, matches: Bits, terms: list[ScoringTerm], rescores: bool) -> None:
        self._snapshot, self.matches, self.terms = snapshot, matches, terms
        self.total = bitmaps.count(matches)
        self._rescored = min(rescoring.DEPTH, self.total) if rescores else 0

    def first(self, depth: int, sort: Sort = "relevance") -> tuple[list[int], list[float]]:
        """With their scores."""
        if not 0 <= depth <= MAX_DEPTH:
            raise InputError(
                "only the first {most} hits can be listed; narrow the query", most=f"{MAX_DEPTH:,}"
            )
        if not min(depth, self.total):
            return [], []
        if sort != "relevance":
            numbers = self._by_date(depth, sort == "newest")
            return numbers, self.scores_of(numbers)
        numbers, scores = list(self.rescored)[:depth], list(self.rescored.values())[:depth]
        if min(depth, self.total) > self._rescored:
            ranks, rest = self._best(self.matches, min(depth, self.total))
            numbers += self._snapshot.by_id[ranks[self._rescored :]].tolist()
            scores += rest[self._rescored :].tolist()
        return numbers, scores

    @cached_property
    def rescored(self) -> dict[int, float]:
        """The hits that are read again, with their scores, the best first."""
        if not self._rescored:
            return {}
        ranks, scores = self._best(self.matches, self._rescored)
        numbers = self._snapshot.by_id[ranks]
        gains = rescoring.read_again(self._snapshot, self.terms, numbers.tolist()).gains()
        raised = (scores + gains.sum(axis=(1, 2))).astype(np.float32)
        order = np.lexsort((ranks, raised))[::-1]
        return dict(zip(numbers[order].tolist(), raised[order].tolist(), strict=True))

    def best_among(self, some: Bits, depth: int) -> list[int]:
        """Of the hits in a bitmap."""
        ahead = [one for one in self.rescored if bitmaps.has(some, one)]
        count = min(depth + len(ahead), bitmaps.count(some))
        rest = self._snapshot.by_id[self._best(some, count)[0]].tolist() if count else []
        return list(dict.fromkeys(ahead + rest))[:depth]

    def scores_of(self, numbers: list[int]) -> list[float]:
        if not numbers:
            return []
        ranks, scores = self._best(bitmaps.of(numbers, self._snapshot.size), len(numbers))
        known = dict(zip(self._snapshot.by_id[ranks].tolist(), scores.tolist(), strict=True)) | self.rescored
        return [known[number] for number in numbers]

    def _best(self, among: Bits, depth: int) -> tuple[Ints, Floats]:
        postings, boosts = [one.postings for one in self.terms], [one.boost for one in self.terms]
        return top_hits(postings, boosts, among, self._snapshot.id_ranks, depth)

    def _by_date(self, depth: int, newest_first: bool) -> list[int]:
        """Documents without a date come last, and those of one day by their ids, descending."""
        numbers = bitmaps.members(self.matches)
        days = self._snapshot.dates[numbers].astype(np.int64)
        merit = days if newest_first else np.where(days, days.max() + 1 - days, 0)
        keys = -(merit << 32 | self._snapshot.id_ranks[numbers])
        best = np.argpartition(keys, min(depth, len(keys)) - 1)[:depth]
        return numbers[best[np.argsort(keys[best])]].tolist()  # type: ignore[no-any-return]
