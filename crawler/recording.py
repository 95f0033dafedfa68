"""What each fetch means for the frontier and the archive. No method waits, so no commit splits one."""

import re
import time
from collections.abc import Callable

from crawler import schedule
from crawler.collapse import Collapse
from crawler.dates import seconds_of
from crawler.discovery import USUAL_SITEMAP, Discovery
from crawler.errors import FetchError
from crawler.network.client import Response
from crawler.network.site import ATTEMPTS, MOST_REDIRECTS, Site
from crawler.outcomes import Outcome
from crawler.reading.article import Article
from crawler.reading.reader import Reading
from crawler.reading.similarity import Sketch
from crawler.state.archive import Archive, Stored
from crawler.state.frontier import Entry, Frontier, Rank, Role, State
from crawler.traps import Traps
from crawler.urls import key_of, normalize, parts_of

Report = Callable[[Outcome, str, str], None]
"""Called with what became of a URL, the URL, and any detail."""

_MOST_HELD_BACK = 100
_WITHOUT_ARTICLE = Outcome.INDEX, Outcome.NO_TEXT


class Recorder:
    def __init__(
        self, frontier: Frontier, archive: Archive, discovery: Discovery, traps: Traps, report: Report
    ) -> None:
        self._frontier, self._archive, self._discovery = frontier, archive, discovery
        self._traps, self._report = traps, report
        self.collapse = Collapse(frontier)
        traps.with_articles |= self.collapse.article_shapes
        self._rewritten: list[tuple[Entry, Article, Sketch]] = []

    def failed(self, entry: Entry, error: FetchError) -> None:
        """A fault deletes nothing."""
        if error.outcome is Outcome.FAILED:
            entry.failures += 1
            if entry.failures % ATTEMPTS:
                entry.state, entry.rank = State.WAITING, Rank.RETRY if entry.rank > Rank.START else entry.rank
                return self._frontier.store(entry)
        return self._finish(entry, error.outcome, error.detail)

    def answered(self, entry: Entry, site: Site, response: Response) -> None:
        """With anything but a page."""
        failed_runs, entry.failures = entry.failures // ATTEMPTS, 0
        if response.location:
            self._redirected(entry, site, response)
        elif response.status == 304 and (entry.etag or entry.modified):
            self._report(Outcome.UNCHANGED, entry.url, "")
            self._store(entry)
        elif entry.role == Role.LISTING and parts_of(entry.url).target == USUAL_SITEMAP:
            self._store(entry)  # It was only a guess.
        elif response.status in (404, 410):
            self._withdraw(entry, Outcome.GONE, f"HTTP {response.status}")
        else:
            entry.failures = (failed_runs + 1) * ATTEMPTS  # A firewall's refusal may pass, as a fault does.
            self._finish(entry, Outcome.REFUSED, f"HTTP {response.status}")

    def read(self, entry: Entry, response: Response, reading: Reading) -> None:
        article, entry.failures = reading.article, 0
        entry.depth = self._frontier.depth_of(entry.key)
        entry.etag, entry.modified = (_validator(response, name) for name in ("etag", "last-modified"))
        published = seconds_of(article.date) if article and article.date else None
        feeds = [one for one in reading.feeds if not (article and _is_part_of(one, entry.url))]
        self._discovery.add_listings(feeds, entry.depth + 1)
        new = self._discovery.add_links(entry, reading.links, published)
        new += self._discovery.add_listed(entry, reading.listed)
        if entry.changed is None:
            entry.changed = schedule.first_age(entry, published, time.time())
        elif new and not article:
            entry.changed = time.time()
        stored = self._archive.of_page(entry.key)
        if reading.outcome is Outcome.NOINDEX:
            self._withdraw(entry, Outcome.NOINDEX)
        elif reading.outcome is Outcome.INDEX and stored and key_of(stored.url) != entry.key:
            self._withdraw(entry, Outcome.INDEX)  # The document has moved here, and it is a list.
        elif article and reading.canonical and self._defers_to(entry, reading.canonical):
            self._hand_over(entry, reading.canonical, Outcome.ALIAS)
        elif article and reading.sketch and stored and not stored.sketch.is_like(reading.sketch):
            self._rewritten.append((entry, article, reading.sketch))
            if len(self._rewritten) >= _MOST_HELD_BACK:
                self.settle()
        elif article and reading.sketch:
            self._keep(entry, article, reading.sketch)
        else:
            if reading.outcome in _WITHOUT_ARTICLE:
                self.collapse.note(entry, bool(stored), has_article=False)
            self._finish(entry, reading.outcome or Outcome.NO_TEXT, reading.detail)

    def settle(self) -> None:
        """Save the articles that came with quite another text. They were held back to be compared."""
        sketches = [sketch for *_, sketch in self._rewritten]
        for entry, article, sketch in self._rewritten:
            if self.collapse.is_banner(sketch, sketches) or self._archive.like(sketch, entry.key):
                self.collapse.note(entry, had_article=True, has_article=False)
                self._finish(entry, Outcome.NO_TEXT, "it now has the text of another page")
            else:
                self._keep(entry, article, sketch)
        self._rewritten.clear()

    def _keep(self, entry: Entry, article: Article, sketch: Sketch) -> None:
        stored = self._archive.of_page(entry.key)
        twin = None if stored else self._archive.like(sketch, entry.key)
        # One text under many titles is a paywall's, or a notice about cookies.
        self.collapse.note(entry, bool(stored), has_article=not twin or twin.sketch.title == sketch.title)
        if twin and not self._displaces(entry, twin):
            return self._finish(entry, Outcome.DUPLICATE, f"of {twin.url}", twin.page)
        if twin:
            self._archive.remove(twin)
            self._frontier.mark_duplicate(twin.page, entry.key)
        has_changed = self._archive.save(entry.key, entry.url, article, sketch, self._frontier.started)
        self._traps.note_article(entry)
        if stored and has_changed:
            entry.changed = time.time()
        entry.outcome, entry.detail, entry.same_as = Outcome.NEW.name, None, None
        self._store(entry)
        if twin:
            return self._report(Outcome.DUPLICATE, twin.url, f"of {entry.url}")
        return self._report(
            Outcome.NEW if not stored else Outcome.EDITED if has_changed else Outcome.UNCHANGED, entry.url, ""
        )

    def _displaces(self, entry: Entry, twin: Stored) -> bool:
        """In one run the shortest URL wins, whichever came first. An earlier run's may be judged by now."""
        return twin.run == self._frontier.started and (len(entry.url), entry.url) < (len(twin.url), twin.url)

    def _defers_to(self, entry: Entry, canonical: str) -> bool:
        """Not if that has been found to have no article: some sites name their front page everywhere."""
        if (key := key_of(canonical)) == entry.key or self._discovery.add_instead(entry, canonical, 0):
            return False
        other = self._frontier.find(key)
        return other is not None and (other.checked is None or other.outcome == Outcome.NEW.name)

    def _redirected(self, entry: Entry, site: Site, response: Response) -> None:
        target = normalize(response.location or "", entry.url)
        if not target:
            return self._finish(entry, Outcome.ELSEWHERE, f"to {response.location}")
        if entry.hops >= MOST_REDIRECTS or target == entry.url:
            return self._finish(entry, Outcome.REDIRECT_LOOP)
        if key_of(target) == entry.key:
            entry.url, entry.hops, entry.state = target, entry.hops + 1, State.WAITING
            site.origin = parts_of(target).origin
            return self._frontier.store(entry)
        if objection := self._discovery.add_instead(entry, target, entry.hops + 1):
            return self._finish(entry, Outcome.ELSEWHERE, f"to {target}, {objection}")
        if self._leads_back(target, entry):
            return self._finish(entry, Outcome.REDIRECT_LOOP)
        if response.status in (301, 308):
            return self._hand_over(entry, target, Outcome.REDIRECT)
        return self._finish(entry, Outcome.REDIRECT, f"to {target}", key_of(target))

    def _leads_back(self, target: str, entry: Entry) -> bool:
        """By this run's redirects. An earlier run's are asked for again: a site may turn one round."""
        chain = self._frontier.follow(key_of(target))
        if entry.key not in (keys := [one.key for one in chain]):
            return False
        stale = [one for one in chain[: keys.index(entry.key)] if self._is_unseen(one)]
        for one in stale:
            self._frontier.fetch_again(one.key)
        return not stale

    def _is_unseen(self, entry: Entry) -> bool:
        """In this run."""
        return (entry.checked or 0) < self._frontier.started

    def _hand_over(self, entry: Entry, target: str, outcome: Outcome) -> None:
        """An article that has moved keeps its DOCNO, unless its new place has a document or is a list."""
        key, stored = key_of(target), self._archive.of_page(entry.key)
        other = self._frontier.find(key)
        is_free = other and other.outcome != Outcome.INDEX.name and not self._archive.of_page(key)
        if stored and other and is_free and (self._is_unseen(other) or other.same_as == entry.key):
            self._archive.move(stored, key)
            self._frontier.fetch_again(key)
        self._withdraw(entry, outcome, f"to {target}" if outcome is Outcome.REDIRECT else target, key)

    def _withdraw(self, entry: Entry, outcome: Outcome, detail: str = "", same_as: int | None = None) -> None:
        if stored := self._archive.of_page(entry.key):
            self._archive.remove(stored)
            entry.changed = time.time()  # It may be back tomorrow.
        self._finish(entry, outcome, detail, same_as, is_removed=bool(stored))

    def _finish(
        self,
        entry: Entry,
        outcome: Outcome,
        detail: str = "",
        same_as: int | None = None,
        is_removed: bool = False,
    ) -> None:
        has_document = self._archive.of_page(entry.key) is not None
        if has_document or outcome not in (
            Outcome.LISTING,
            Outcome.DUPLICATE,
            Outcome.ALIAS,
            *_WITHOUT_ARTICLE,
        ):
            entry.etag = entry.modified = None  # A 304 would only confirm this outcome.
        entry.outcome, entry.detail, entry.same_as = outcome.name, detail, same_as
        self._store(entry)
        if not has_document:
            self._frontier.wake_aliases(entry.key)
        self._report(*((Outcome.REMOVED, entry.url, outcome) if is_removed else (outcome, entry.url, detail)))

    def _store(self, entry: Entry) -> None:
        entry.state, entry.checked = State.DONE, (now := time.time())
        entry.changed = entry.changed or schedule.first_age(entry, None, now)
        entry.due = schedule.next_check(entry, now)
        self._frontier.store(entry)


def _is_part_of(feed: str, page: str) -> bool:
    """As `/bir-haber/feed/` is, or `/?feed=rss2&p=7`. Each article of a blog has one, for its comments."""
    of_feed, of_page = (set(re.findall(r"[^/?&]+", parts_of(one).target)) for one in (feed, page))
    return bool(of_page) and of_page < of_feed


def _validator(response: Response, name: str) -> str | None:
    value = response.headers.get(name, "")
    return value if value.isascii() and 0 < len(value) < 500 else None
