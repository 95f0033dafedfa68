"""Which URLs belong to a crawl."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote

from crawler.errors import CrawlError
from crawler.outcomes import Outcome
from crawler.urls import parts_of

LONGEST_URL = 2000
MOST_SEGMENTS = 16
MOST_REPEATS = 3

_FILE = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|css|js|json|mp[34]|m4a|m3u8|avi|mov|wmv|flv|swf|webm|wav|ogg"
    r"|pdf|docx?|xlsx?|pptx?|od[stp]|zip|rar|7z|tar|exe|dmg|apk|iso|woff2?|ttf)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Scope:
    sites: frozenset[str]
    include: tuple[re.Pattern[str], ...] = ()
    exclude: tuple[re.Pattern[str], ...] = ()
    depth: int | None = None

    def objection(self, url: str, depth: int, is_start: bool = False) -> Outcome | None:
        """A seed's redirect, a sitemap or a feed `is_start`, and need not match `include`."""
        parts = parts_of(url)
        if parts.site not in self.sites:
            return Outcome.OTHER_SITE
        if _FILE.search(parts.path):
            return Outcome.FILE
        if _matches(self.exclude, url) or (self.include and not is_start and not _matches(self.include, url)):
            return Outcome.EXCLUDED
        if self.depth is not None and depth > self.depth:
            return Outcome.TOO_DEEP
        segments = parts.path.split("/")[1:]
        if len(url) > LONGEST_URL or len(segments) > MOST_SEGMENTS:
            return Outcome.TRAP
        if len(segments) > MOST_REPEATS and max(Counter(segments).values()) > MOST_REPEATS:
            return Outcome.TRAP
        return None

    def __str__(self) -> str:
        return repr(
            (
                sorted(self.sites),
                [one.pattern for one in self.include],
                [one.pattern for one in self.exclude],
                self.depth,
            )
        )


def patterns(texts: Iterable[str]) -> tuple[re.Pattern[str], ...]:
    try:
        return tuple(map(re.compile, texts))
    except OverflowError as error:
        raise CrawlError(f"a pattern is not a regular expression: {error}") from None
    except re.error as error:
        raise CrawlError(f"{error.pattern!r} is not a regular expression: {error.msg}") from None


def _matches(among: Iterable[re.Pattern[str]], url: str) -> bool:
    """A pattern may have Turkish letters as they are, or escaped."""
    return any(pattern.search(url) or pattern.search(unquote(url)) for pattern in among)
