"""When a page is looked at again: the older it is, the less often."""

from crawler.dates import DAY, moment_in
from crawler.network.site import ATTEMPTS
from crawler.outcomes import Outcome
from crawler.state.frontier import Entry, Role

FRESH = 3 * DAY
"""A younger page is looked at in every run."""
SHARE_OF_AGE = 0.25
LONGEST = 180 * DAY
QUIET = 30 * DAY
"""A front page links to other tags and videos every day, and they cannot all be read every night."""

_SELDOM_CHANGING = {
    one.name
    for one in (Outcome.REDIRECT, Outcome.ALIAS, Outcome.DUPLICATE, Outcome.NOT_HTML, Outcome.TOO_LARGE)
}
_LEAST_IF_SELDOM = 7 * DAY
_PASSING = Outcome.FAILED.name, Outcome.REFUSED.name
_FRONT = Outcome.INDEX.name, Outcome.NO_TEXT.name


def next_check(entry: Entry, now: float) -> float:
    age = now - (entry.changed or now)
    if _leads_to_news(entry, age) or entry.outcome == Outcome.DISALLOWED.name:
        return now
    wait = 0 if age < FRESH else min(age * SHARE_OF_AGE, LONGEST)
    if entry.outcome in _SELDOM_CHANGING:
        wait = max(wait, _LEAST_IF_SELDOM)
    if entry.outcome in _PASSING:  # However old the page is, it has not been read.
        wait = min(wait, (2 ** (entry.failures // ATTEMPTS) // 2 - 1) * DAY)
    # Up to a quarter sooner, so that an archive which was fetched in one week is not all due in one week.
    return now + wait * (1 - entry.key % 256 / 1024)


def first_age(entry: Entry, published: float | None, now: float) -> float:
    """The moment from which a page ages, when it is first read."""
    return min(published or entry.dated or moment_in(entry.modified or "") or now, now)


def _leads_to_news(entry: Entry, age: float) -> bool:
    """Sitemaps and a seed's feeds do. So do the lists next to a seed and their feeds, until they go quiet."""
    if entry.dated is not None:
        return False
    if entry.role == Role.LISTING:
        return entry.depth <= 1 or (entry.depth == 2 and age < QUIET)
    return entry.depth <= 1 and entry.outcome in _FRONT and age < QUIET
