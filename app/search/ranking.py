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
from app.search.weighted import union

MAX_DEPTH = 100_000

Sort = Literal["relevance", "newest", "oldest"]

_NO_HITS = np.zeros(0, np.int32), np.zeros(0, np.float32)


class Hits:
    """Documents are given by their numbers."""

    def __init__(
        self, snapshot: Snapshot, matches: Bits | None, terms: list[ScoringTerm], rescores: bool
    ) -> None:
        """Without `matches`, they are the documents that have any of the terms."""
        self._snapshot, self.terms, self._is_union = snapshot, terms, matches is None
        self._postings, self._boosts = [one.postings for one in terms], [one.boost for one in terms]
        self.matches = union(self._postings, snapshot.size) if matches is None else matches
        self.total = bitmaps.count(self.matches)
        self._rescored = min(rescoring.DEPTH, self.total) if rescores else 0

    def first(self, depth: int, sort: Sort = "relevance") -> tuple[list[int], list[float]]:
        """With their scores."""
        if sort == "relevance":
            numbers, scores = self.best(depth)
            return numbers.tolist(), scores.tolist()
        by_date = self._by_date(depth, sort == "newest") if self._listed(depth) else []
        return by_date, self.scores_of(by_date)

    def best(self, depth: int) -> tuple[Ints, Floats]:
        if (depth := self._listed(depth)) <= self._rescored:
            return (self._ahead[0][:depth], self._ahead[1][:depth]) if depth else _NO_HITS
        ranks, scores = self._best(self.matches, depth)
        numbers = self._snapshot.by_id.take(ranks)
        if self._rescored:
            numbers[: self._rescored], scores[: self._rescored] = self._ahead
        return numbers, scores

    @property
    def rescored(self) -> dict[int, float]:
        """The hits that are read again, with their scores, the best first."""
        return dict(zip(*self.first(self._rescored), strict=True))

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

    def _listed(self, depth: int) -> int:
        if not 0 <= depth <= MAX_DEPTH:
            raise InputError(
                "only the first {most} hits can be listed; narrow the query", most=f"{MAX_DEPTH:,}"
            )
        return min(depth, self.total)

    @cached_property
    def _ahead(self) -> tuple[Ints, Floats]:
        ranks, scores = self._best(self.matches, self._rescored)
        numbers = self._snapshot.by_id.take(ranks)
        gains = rescoring.read_again(self._snapshot, self.terms, numbers.tolist()).gains()
        raised = (scores + gains.sum(axis=(1, 2))).astype(np.float32)
        order = np.lexsort((ranks, raised))[::-1]
        return numbers[order], raised[order]

    def _best(self, among: Bits, depth: int) -> tuple[Ints, Floats]:
        is_union = self._is_union and among is self.matches
        return top_hits(self._postings, self._boosts, among, self._snapshot.id_ranks, depth, is_union)

    def _by_date(self, depth: int, newest_first: bool) -> list[int]:
        """Documents without a date come last, and those of one day by their ids, descending."""
        numbers = bitmaps.members(self.matches)
        days = self._snapshot.dates[numbers].astype(np.int64)
        merit = days if newest_first else np.where(days, days.max() + 1 - days, 0)
        keys = -(merit << 32 | self._snapshot.id_ranks[numbers])
        best = np.argpartition(keys, min(depth, len(keys)) - 1)[:depth]
        return numbers[best[np.argsort(keys[best])]].tolist()  # type: ignore[no-any-return]
