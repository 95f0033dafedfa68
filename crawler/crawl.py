"""One run of a crawl: a loop for each site, readers beside them, and a commit several times a second."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from crawler.discovery import USUAL_SITEMAP, Discovery
from crawler.errors import FetchError
from crawler.handover import hand_over
from crawler.network.addresses import Addresses
from crawler.network.client import Client, Response
from crawler.network.robots import user_agent
from crawler.network.site import ClosedError, Site
from crawler.outcomes import Outcome
from crawler.plan import Listeners, Plan
from crawler.reading import listings, reader, workers
from crawler.recording import Recorder
from crawler.scope import Scope
from crawler.state.archive import Archive
from crawler.state.folder import Folder, open_folder
from crawler.state.frontier import Entry, Frontier, Rank, Role, State
from crawler.summary import Summary
from crawler.traps import Traps
from crawler.urls import normalize, parts_of
from crawler.verdict import find_errors

_COMMIT_SECONDS = 0.25
_COMMITS_PER_PROGRESS = 4
_REQUESTS_AT_ONCE = 100


async def crawl(plan: Plan, out: Path, listeners: Listeners | None = None) -> Summary:
    """Cancelling it ends it in order, with a summary."""
    scope, agent = plan.scope(), user_agent(plan.contact)
    with open_folder(out) as folder:
        client = Client(Addresses((seed.url for seed in plan.seeds), plan.resolver), agent, plan.timeout)
        return await _Run(plan, scope, folder, client, listeners or Listeners()).run()


class _Run:
    def __init__(
        self, plan: Plan, scope: Scope, folder: Folder, client: Client, listeners: Listeners
    ) -> None:
        self._plan, self._scope, self._folder, self._client, self._listeners = (
            plan,
            scope,
            folder,
            client,
            listeners,
        )
        self._summary, self._began = Summary(), time.monotonic()
        self._frontier, self._archive = Frontier(folder), Archive(folder)
        self._traps = Traps(self._frontier)
        self._discovery = Discovery(self._frontier, scope, self._traps, self._summary.links)
        self._recorder = Recorder(self._frontier, self._archive, self._discovery, self._traps, self._report)
        self._workers = workers.Workers(plan.reader)
        self._unread = asyncio.Semaphore(2 * workers.COUNT)
        self._requests = asyncio.Semaphore(_REQUESTS_AT_ONCE)
        self._tasks = asyncio.TaskGroup()
        self._running: set[str] = set()
        self._closed: dict[str, str] = {}

        self._frontier.begin(f"{scope} {plan.reader}", plan.recheck)
        self._discovery.add_seeds(plan.seeds)
        is_resumed = self._frontier.is_resumed
        self._fetched: int = folder.fact("fetched", 0) if is_resumed else 0
        # The last request before a kill may not have been noted.
        earliest = time.time() + plan.delay * is_resumed
        first_seeds = {parts_of(seed.url).site: seed.url for seed in reversed(plan.seeds)}
        self._sites = {
            name: Site(url, client, plan.delay, max(earliest, folder.fact(f"ready {name}", 0)), self._commit)
            for name, url in first_seeds.items()
        }
        self._unopened, self._in_flight = set(self._sites), 0

    async def run(self) -> Summary:
        summary, ended = self._summary, asyncio.Event()
        try:
            self._commit()
            async with asyncio.TaskGroup() as helpers:
                helpers.create_task(self._keep_committing(ended))
                if consumer := self._listeners.consumer:
                    helpers.create_task(hand_over(self._folder, self._archive, consumer, ended))
                await self._fetch_all()
                self._recorder.settle()
                ended.set()
        except asyncio.CancelledError:
            summary.ending = "interrupted"
        except ExceptionGroup as group:
            raise _first_of(group) from None
        finally:
            await self._workers.close()
            await self._client.close()
        self._commit(is_finished=summary.ending != "interrupted")
        self._archive.close()
        return self._conclude()

    async def _fetch_all(self) -> None:
        try:
            async with asyncio.timeout(self._plan.max_seconds):
                # One site's page may wake another's that is parked or stands in for it.
                while names := self._unopened or {name for name, count in self._waiting().items() if count}:
                    if self._is_at_page_limit():
                        self._summary.ending = "page limit"
                        return
                    async with asyncio.TaskGroup() as self._tasks:
                        self._wake(set(names))
        except TimeoutError:
            self._summary.ending = "time limit"

    def _wake(self, names: set[str]) -> None:
        for name in names - self._running - self._closed.keys():
            self._running.add(name)
            self._tasks.create_task(self._visit(self._sites[name]))
        self._discovery.woken.clear()

    async def _visit(self, site: Site) -> None:
        try:
            if site.name in self._unopened:
                self._unopened.remove(site.name)
                await self._find_sitemaps(site)
            while not self._is_at_page_limit() and (entry := self._next(site)):
                await self._fetch(site, entry)
                if self._frontier.has_waiting(site.name):
                    await (
                        site.rest()
                    )  # Before choosing, since the pages that are being read may name newer ones.
        except ClosedError as error:
            self._closed[site.name] = str(error)
        finally:
            self._running.remove(site.name)

    async def _find_sitemaps(self, site: Site) -> None:
        async with self._requests:
            named = (await site.robots(site.origin)).sitemaps
        urls = (normalize(one, f"{site.origin}/") for one in named)
        own = [url for url in urls if url and parts_of(url).site in self._sites]
        self._discovery.add_listings(own or [site.origin + USUAL_SITEMAP], 1)

    def _next(self, site: Site) -> Entry | None:
        while entry := self._frontier.take(site.name):
            if not entry.hops:
                entry.url = site.origin + parts_of(entry.url).target
            if entry.role != Role.SEED and (
                objection := self._scope.objection(entry.url, entry.depth, entry.role == Role.LISTING)
            ):
                entry.state, entry.checked, entry.due = (
                    State.DONE,
                    time.time(),
                    0,
                )  # By an earlier run's rules.
                self._summary.links.add(objection, entry.url)
            elif self._traps.catches(entry):
                entry.state = State.PARKED
            elif entry.rank == Rank.FRONT and self._is_half_spent():
                # Or under a small limit, every run would end before it came to an article.
                entry.state, entry.rank = State.WAITING, Rank.RECHECK
            else:
                return entry
            self._frontier.store(entry)
        return None

    async def _fetch(self, site: Site, entry: Entry) -> None:
        asked = {"If-None-Match": entry.etag, "If-Modified-Since": entry.modified}
        most_bytes = reader.MOST_BYTES if entry.role == Role.PAGE else listings.MOST_BYTES
        self._in_flight += (counts := entry.role != Role.LISTING)
        try:
            async with self._requests:
                response = await site.get(
                    entry.url, {k: v for k, v in asked.items() if v}, most_bytes, entry.failures
                )
        except FetchError as error:
            self._recorder.failed(entry, error)
            return self._count(counts, error.outcome is not Outcome.DISALLOWED)
        except ClosedError:
            self._frontier.store(entry)
            self._count(counts, False)
            raise
        if response.status // 100 != 2:
            self._recorder.answered(entry, site, response)
            self._count(counts, not response.location)
            return self._wake(self._discovery.woken)
        await self._unread.acquire()
        reading = self._tasks.create_task(self._read(entry, response, counts))
        if entry.rank < Rank.NEW:  # What it names may have to come next.
            await asyncio.shield(reading)
        return None

    async def _read(self, entry: Entry, response: Response, counts: bool) -> None:
        reading = await self._workers.read(entry.url, *response.page)
        self._unread.release()
        self._recorder.read(entry, response, reading)
        self._count(counts, True)
        self._wake(self._discovery.woken | {parts_of(entry.url).site})

    def _count(self, was_in_flight: bool, is_fetched: bool) -> None:
        self._in_flight -= was_in_flight
        self._fetched += was_in_flight and is_fetched

    def _is_at_page_limit(self) -> bool:
        return self._plan.max_pages is not None and self._fetched + self._in_flight >= self._plan.max_pages

    def _is_half_spent(self) -> bool:
        spent = (
            (self._fetched, self._plan.max_pages),
            (time.monotonic() - self._began, self._plan.max_seconds),
        )
        return any(limit is not None and 2 * used >= limit for used, limit in spent)

    def _report(self, outcome: Outcome, url: str, detail: str) -> None:
        self._summary.pages.add(outcome, url, detail)
        self._listeners.on_page(outcome, url, detail)

    def _waiting(self) -> dict[str, int]:
        return self._frontier.waiting(self._sites.keys() - self._closed.keys())

    async def _keep_committing(self, ended: asyncio.Event) -> None:
        while not ended.is_set():
            for _ in range(_COMMITS_PER_PROGRESS):
                with suppress(TimeoutError):
                    await asyncio.wait_for(ended.wait(), _COMMIT_SECONDS)
                self._commit()
            self._summary.waiting, self._summary.seconds = (
                sum(self._waiting().values()),
                time.monotonic() - self._began,
            )
            self._listeners.on_progress(self._summary)

    def _commit(self, is_finished: bool = False) -> None:
        self._frontier.note_progress(is_finished)
        self._folder.note("fetched", self._fetched)
        for name, site in self._sites.items():
            self._folder.note(f"ready {name}", site.ready_at)
        self._archive.commit()

    def _conclude(self) -> Summary:
        summary = self._summary
        parked, example = self._frontier.parked()
        if parked:
            summary.links.add(Outcome.TRAP, example, count=parked)
        summary.waiting = sum(self._frontier.waiting(self._sites).values())
        summary.articles, summary.not_due = (
            self._archive.count(),
            self._archive.count_unchecked(self._frontier.started),
        )
        summary.seconds = time.monotonic() - self._began
        summary.errors = find_errors(
            self._plan.seeds, self._frontier, self._closed, self._recorder.collapse.error(), summary
        )
        return summary


def _first_of(error: BaseException) -> BaseException:
    return _first_of(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
