"""One query's hits, in order: by score or by date."""

from typing import Literal

import numpy as np

from app.errors import InputError
from app.index.snapshot import Snapshot
from app.jit import Bits, Floats, Ints
from app.search import bitmaps, rescoring
from app.search.matching import Matcher
from app.search.query import Query
from app.search.top_hits import top_hits

MAX_DEPTH = 100_000

Sort = Literal["relevance", "newest", "oldest"]


class Hits:
    """Documents are given by their numbers."""

    def __init__(self, snapshot: Snapshot, matcher: Matcher, query: Query, rescores: bool) -> None:
        self._snapshot, self._rescored = snapshot, rescoring.DEPTH if rescores else 0
        self.matches, self.terms = matcher.matches(query), matcher.scoring_terms(query)
        self.total = bitmaps.count(self.matches)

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
        ranks, scores = self._best(self.matches, min(max(depth, self._rescored), self.total))
        if count := min(self._rescored, self.total):
            _, gains = rescoring.gains(
                self._snapshot, self.terms, self._snapshot.by_id[ranks[:count]].tolist()
            )
            raised = (scores[:count] + gains.sum(axis=(1, 2))).astype(np.float32)
            order = np.lexsort((ranks[:count], raised))[::-1]
            ranks[:count], scores[:count] = ranks[:count][order], raised[order]
        return self._snapshot.by_id[ranks[:depth]].tolist(), scores[:depth].tolist()

    def rescored(self) -> dict[int, float]:
        """The hits that have been read again, with their scores."""
        return dict(zip(*self.first(self._rescored), strict=True))

    def best_among(self, some: Bits, depth: int) -> list[int]:
        """Of the hits in a bitmap."""
        ahead = [one for one in self.rescored() if bitmaps.has(some, one)]
        count = min(depth + len(ahead), bitmaps.count(some))
        rest = self._snapshot.by_id[self._best(some, count)[0]].tolist() if count else []
        return list(dict.fromkeys(ahead + rest))[:depth]

    def scores_of(self, numbers: list[int]) -> list[float]:
        if not numbers:
            return []
        bitmaps.add(chosen := bitmaps.empty(self._snapshot.size), np.array(numbers, np.int32))
        ranks, scores = self._best(chosen, len(numbers))
        known = (
            dict(zip(self._snapshot.by_id[ranks].tolist(), scores.tolist(), strict=True)) | self.rescored()
        )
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
