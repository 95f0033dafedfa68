"""From what a page or a listing names to entries of the frontier, with a guess at how new each is."""

import time
from collections.abc import Iterable

from crawler.dates import DAY, date_in_url, seconds_of
from crawler.outcomes import Outcome
from crawler.reading.listings import Listed
from crawler.scope import Scope
from crawler.seeds import Seed
from crawler.state.frontier import Entry, Found, Frontier, Rank, Role
from crawler.summary import Tally
from crawler.traps import Traps
from crawler.urls import parts_of, shape_of

USUAL_SITEMAP = "/sitemap.xml"
SITEMAPS_READ_FIRST = 20
"""Of one index's, the newest. The rest take their turn by date, or years of them would delay today's news."""

_REMEMBERED_LINKS = 50_000
_AHEAD = 2 * DAY
_DEEPEST_INDEX = 5
_DEEPEST_FIRST_FEED = 2  # A section's. Farther in, each tag and each author has one.


class Discovery:
    def __init__(self, frontier: Frontier, scope: Scope, traps: Traps, refused: Tally) -> None:
        self._frontier, self._scope, self._traps, self._refused = frontier, scope, traps, refused
        self._recent: dict[str, int] = {}
        """The depth of links that were seen lately. Most of a page's links are those of the page before."""
        self.woken: set[str] = set()
        """The sites that may have something new to fetch."""

    def add_seeds(self, seeds: Iterable[Seed]) -> None:
        for url, date in seeds:
            dated = seconds_of(date) if date else None
            self._frontier.add(Found(url, Role.SEED, Rank.START, 0, dated or self._frontier.started, dated))

    def add_listings(self, urls: Iterable[str], depth: int) -> None:
        rank = Rank.START if depth <= _DEEPEST_FIRST_FEED else Rank.NEW
        for url in urls:
            if self._is_fresh(url, depth) and not self._scope.objection(url, depth + 1, is_start=True):
                self._add(Found(url, Role.LISTING, rank, depth, self._frontier.started))

    def add_listed(self, parent: Entry, listed: list[Listed]) -> int:
        """How many are new."""
        new, sitemaps = 0, 0
        for url, moment, is_listing in sorted(
            listed, key=lambda one: -(one.moment or _url_moment(one.url) or 0)
        ):
            sitemaps += is_listing
            dated = moment or _url_moment(url)
            role = Role.LISTING if is_listing else Role.PAGE
            rank = Rank.START if is_listing and sitemaps <= SITEMAPS_READ_FIRST else Rank.NEW
            depth = parent.depth + (not is_listing)
            found = Found(url, role, rank, depth, _newness(dated, parent.newness - DAY), dated, listed=moment)
            # An index may name another, without end.
            found = found._replace(hops=parent.hops + 1) if is_listing else found
            new += self._admits(found) and found.hops <= _DEEPEST_INDEX and self._add(found)
        return new

    def add_links(self, parent: Entry, urls: Iterable[str], published: float | None) -> int:
        """How many are new. A link is taken to be a little older than the page that has it."""
        new, depth, newness = 0, parent.depth + 1, (published or parent.newness) - DAY
        for url in urls:
            if not self._is_fresh(url, depth):
                continue
            dated = _url_moment(url)
            found = Found(url, Role.PAGE, Rank.NEW, depth, _newness(dated, newness), dated, parent.shape)
            if self._admits(found):
                new += self._add(found)
                # An archive's page is of use even if a sitemap has named its articles before.
                if (shape := shape_of(url)) != parent.shape and self._traps.is_fruitful(shape):
                    self._traps.credit(parent.shape)
        return new

    def add_instead(self, entry: Entry, url: str, hops: int) -> Outcome | None:
        """The target of a redirect or a canonical link takes the page's place, unless it is out of scope."""
        rank = Rank(entry.rank) if entry.rank < Rank.NEW else Rank.NEW
        found = Found(
            url, Role(entry.role), rank, entry.depth, entry.newness, entry.dated, entry.found_in, hops=hops
        )
        if not (objection := self._scope.objection(url, entry.depth, entry.role != Role.PAGE)):
            self._add(found)
        return objection

    def _is_fresh(self, url: str, depth: int) -> bool:
        if self._recent.get(url, depth + 1) <= depth:
            return False
        if len(self._recent) >= _REMEMBERED_LINKS:
            self._recent.clear()
        self._recent[url] = depth if self._scope.depth is not None else min(depth, 2)
        return True

    def _admits(self, found: Found) -> bool:
        if objection := self._scope.objection(found.url, found.depth, found.role == Role.LISTING):
            self._refused.add(objection, found.url)
        return not objection

    def _add(self, found: Found) -> bool:
        self.woken.add(parts_of(found.url).site)
        return self._frontier.add(found, depth_matters=self._scope.depth is not None)


def _url_moment(url: str) -> float | None:
    return seconds_of(date) if (date := date_in_url(url)) else None


def _newness(dated: float | None, otherwise: float) -> float:
    """A date in the future is a calendar's, and goes last."""
    return otherwise if dated is None else dated if dated < time.time() + _AHEAD else 0
