"""One site, and politeness towards it. Its caller makes one request at a time."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from crawler.dates import DAY, moment_in
from crawler.errors import FetchError
from crawler.network import robots
from crawler.network.client import Client, Response
from crawler.network.robots import Robots
from crawler.outcomes import Outcome
from crawler.urls import normalize, parts_of

ATTEMPTS = 3
MOST_REDIRECTS = 10
LONGEST_WAIT = 900
"""A site that asks for a longer one is left for the next run."""
FAILURES_IN_A_ROW = 10

_SLOW_SECONDS = 0.25
_WAIT_PER_SLOW_SECOND = 2
_LEAST_BACKOFF, _LEAST_BACKOFF_IF_BUSY, _MOST_BACKOFF = 0.1, 1.0, 60.0
_LONGEST_RETRY_AFTER = 7 * DAY


class ClosedError(Exception):
    """Nothing more is to be asked of the site in this run."""


class Site:
    def __init__(
        self,
        seed: str,
        client: Client,
        delay: float,
        ready_at: float = 0,
        on_hold: Callable[[], None] | None = None,
    ) -> None:
        """`on_hold` is called when the site has asked for a pause, which a restart must keep too."""
        parts = parts_of(seed)
        self.name = parts.site
        self.origin = parts.origin
        """Where its pages are asked for. It follows the site's redirects to `www.` or to https."""
        self.ready_at = ready_at
        self._client, self._delay, self._on_hold = client, delay, on_hold
        self._robots: dict[str, tuple[float, Robots]] = {}
        self._failures = 0
        self._last_good: str | None = None

    async def rest(self) -> None:
        while (wait := self.ready_at - time.time()) > 0:
            if wait > LONGEST_WAIT:
                until = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.ready_at))
                raise ClosedError(f"it asks for no requests until {until}")
            await asyncio.sleep(wait)

    async def robots(self, origin: str) -> Robots:
        expiry, rules = self._robots.get(origin, (0.0, None))
        if rules is None or expiry < time.time():
            rules = await self._read_robots(origin)
            self._robots[origin] = time.time() + DAY, rules
            self._delay = max(self._delay, rules.delay)
            self._hold(rules.delay)
        return rules

    async def get(self, url: str, headers: Mapping[str, str], most_bytes: int, failures: int = 0) -> Response:
        """`failures` are the URL's own so far. One that fails again says little about the site."""
        if not (await self.robots(parts_of(url).origin)).allows(url):
            raise FetchError(Outcome.DISALLOWED, "")
        if self._failures >= FAILURES_IN_A_ROW:
            await self._check_health()
        response = await self._request(url, headers, most_bytes, failures)
        if response.status in (200, 304):
            self._last_good = url
        return response

    async def _check_health(self) -> None:
        """If a page that was good still is, only a section is broken, and the rest need not wait for it."""
        with suppress(FetchError):
            if self._last_good and (await self._request(self._last_good, {}, 0, 0, cut=True)).status == 200:
                return
        raise ClosedError(f"{FAILURES_IN_A_ROW} pages in a row have failed or been refused")

    async def _read_robots(self, origin: str) -> Robots:
        """Redirects are followed even to other sites, as the RFC asks. A 4xx means no rules."""
        url, redirects, failures = f"{origin}/robots.txt", 0, 0
        while redirects <= MOST_REDIRECTS:
            try:
                response = await self._request(url, {}, robots.MOST_BYTES, failures, cut=True)
            except FetchError as error:
                failures, cause = failures + 1 if error.outcome is Outcome.FAILED else ATTEMPTS, error.detail
                if failures < ATTEMPTS:
                    continue
                kind = " (a private address)" if error.outcome is Outcome.PRIVATE else ""
                raise ClosedError(f"robots.txt cannot be read, so nothing may be: {cause}{kind}") from None
            if not (target := response.location and normalize(response.location, url)):
                return Robots(response.body if response.status < 300 else b"")
            url, redirects = target, redirects + 1
        return Robots()

    async def _request(
        self, url: str, headers: Mapping[str, str], most_bytes: int, failures: int, cut: bool = False
    ) -> Response:
        await self.rest()
        started, response = time.monotonic(), None
        try:
            response = await self._client.get(url, headers, most_bytes, cut)
            if response.is_passing_fault:
                raise FetchError(Outcome.FAILED, f"HTTP {response.status}")
        except FetchError as error:
            if error.outcome is Outcome.FAILED:
                self._failures += not failures
                self._back_off(response, failures % ATTEMPTS + 1 if failures else self._failures)
            raise
        finally:
            seconds = time.monotonic() - started
            slowness = min(_WAIT_PER_SLOW_SECOND * seconds, _MOST_BACKOFF) if seconds > _SLOW_SECONDS else 0
            self._hold(max(self._delay, slowness))
        # A firewall that has had enough of the crawler answers 403 to everything.
        self._failures = self._failures + (not failures) if response.status == 403 else 0
        return response

    def _back_off(self, response: Response | None, times: int) -> None:
        is_busy = response is not None and response.status in (429, 503)
        least = max(self._delay, _LEAST_BACKOFF_IF_BUSY if is_busy else _LEAST_BACKOFF)
        self._hold(min(least * 2 ** (times - 1), _MOST_BACKOFF))
        if response and (asked := response.headers.get("retry-after", "").strip()):
            # A date is by the server's clock, which may differ from this one.
            now = moment_in(response.headers.get("date", "")) or time.time()
            seconds = float(asked) if asked.isdecimal() else (moment_in(asked) or now) - now
            self._hold(min(seconds, _LONGEST_RETRY_AFTER))
            if self._on_hold:
                self._on_hold()

    def _hold(self, seconds: float) -> None:
        self.ready_at = max(self.ready_at, time.time() + min(seconds, _LONGEST_RETRY_AFTER))
