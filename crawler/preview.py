"""Reading one page as a crawl would, to try a profile on it."""

import gzip
import zlib
from pathlib import Path

from crawler.errors import CrawlError, FetchError
from crawler.network.addresses import Addresses
from crawler.network.client import Client
from crawler.network.robots import user_agent
from crawler.network.site import MOST_REDIRECTS, ClosedError, Site
from crawler.outcomes import Outcome
from crawler.plan import Plan
from crawler.reading import listings
from crawler.reading.reader import Reader, Reading
from crawler.urls import normalize, parts_of

_UNKNOWN_URL = "https://example.org/page"


def read_file(path: Path, url: str | None, reader: Reader) -> tuple[str, Reading]:
    """Without its `url`, the page's canonical link stands for it."""
    with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
        try:
            body = file.read(listings.MOST_BYTES)
        except (EOFError, zlib.error) as error:
            raise CrawlError(f"{path}: {error}") from None
    url = url or reader.read(_UNKNOWN_URL, body, "text/html").canonical or _UNKNOWN_URL
    return url, reader.read(url, body, "text/html")


async def read_url(plan: Plan) -> tuple[str, Reading]:
    """The plan's first seed, and the URL that its redirects lead to."""
    url = plan.seeds[0].url
    client = Client(Addresses([url], plan.resolver), user_agent(plan.contact), plan.timeout)
    site = Site(url, client, plan.delay)
    try:
        for _ in range(MOST_REDIRECTS + 1):
            response = await site.get(url, {}, listings.MOST_BYTES)
            if response.status // 100 == 2:
                return url, plan.reader.read(url, *response.page)
            if not response.location:
                raise CrawlError(f"{url}: HTTP {response.status}")
            if not (target := normalize(response.location, url)) or parts_of(target).site != site.name:
                raise FetchError(Outcome.ELSEWHERE, f"to {response.location}")
            url = target
        raise FetchError(Outcome.REDIRECT_LOOP, "")
    except (FetchError, ClosedError) as error:
        raise CrawlError(f"{url}: {str(error).removesuffix(': ')}") from None
    finally:
        await client.close()
