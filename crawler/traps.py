"""Endless spaces of URLs, such as calendars, which no single URL gives away.

URLs of one shape are parked once many in a row have led to no article, and wait again as soon as one has.
A long archive therefore goes on, and a calendar stops. The counts start anew with each run.
"""

from collections import Counter

from crawler.state.frontier import Entry, Frontier

BARREN_PAGES = 100
BARREN_PAGES_AMONG_ARTICLES = 1000
"""For a shape that has had articles."""

_MOST_SHAPES = 100_000


class Traps:
    def __init__(self, frontier: Frontier) -> None:
        self._frontier = frontier
        self._barren = Counter[int]()
        self._parked: set[int] = set()
        self.with_articles: set[int] = set()

    def catches(self, entry: Entry) -> bool:
        """If not, it counts as barren until `credit` says otherwise."""
        if entry.found_in is None or entry.checked is not None or entry.failures or entry.hops:
            return False
        limit = BARREN_PAGES_AMONG_ARTICLES if entry.shape in self.with_articles else BARREN_PAGES
        if self._barren[entry.shape] >= limit:
            self._parked.add(entry.shape)
            return True
        if len(self._barren) >= _MOST_SHAPES:
            self._barren = Counter(dict(self._barren.most_common(_MOST_SHAPES // 10)))
        self._barren[entry.shape] += 1
        return False

    def is_fruitful(self, shape: int) -> bool:
        """Not while it is parked: endless lists may link to one article under ever new URLs."""
        return shape in self.with_articles and shape not in self._parked

    def note_article(self, entry: Entry) -> None:
        if len(self.with_articles) < _MOST_SHAPES:
            self.with_articles.add(entry.shape)
        self.credit(entry.shape)
        if entry.found_in is not None:
            self.credit(entry.found_in)

    def credit(self, shape: int) -> None:
        self._barren.pop(shape, None)
        if shape in self._parked:
            self._parked.remove(shape)
            self._frontier.unpark(shape)
