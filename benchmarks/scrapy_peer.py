"""The same crawl in Scrapy, with its own defaults for concurrency.

python -m benchmarks.scrapy_peer URL OUT.xml selectors|automatic usual|tuned

The usual spider hands every link to Scrapy's filter, as its tutorial does. The tuned one first drops those
that it has seen, and so spares Scrapy most of its work.
"""

import sys
from collections.abc import Iterator
from typing import Any

from scrapy.crawler import CrawlerProcess
from scrapy.http import Response, TextResponse
from scrapy.spiders import Spider

SELECTORS = {"title": "h1", "date": "time", "category": ".category", "text": ".text p"}


class News(Spider):
    name = "news"
    is_automatic: bool
    is_tuned: bool
    seen: set[str]

    def parse(self, response: Response, **_: Any) -> Iterator[Any]:
        assert isinstance(response, TextResponse)
        if response.css(SELECTORS["title"]):
            yield {"url": response.url} | (_automatic(response) if self.is_automatic else _selected(response))
        links = response.css("a::attr(href)").getall()
        if self.is_tuned:
            links = [link for link in dict.fromkeys(links) if link not in self.seen]
            self.seen.update(links)
        yield from response.follow_all(links)


def _selected(response: Response) -> dict[str, Any]:
    return {name: response.css(f"{selector} ::text").getall() for name, selector in SELECTORS.items()}


def _automatic(response: Response) -> dict[str, Any]:
    import trafilatura

    found: Any = trafilatura.bare_extraction(response.text, include_comments=False, with_metadata=True)
    return {"title": found.title, "date": found.date, "category": found.categories, "text": found.text}


def main(url: str, out: str, mode: str, spider: str) -> None:
    settings = {
        "ROBOTSTXT_OBEY": True,
        "LOG_LEVEL": "ERROR",
        "TELNETCONSOLE_ENABLED": False,
        "FEEDS": {out: {"format": "xml"}},
    }
    process = CrawlerProcess(settings)
    process.crawl(
        News, start_urls=[url], is_automatic=mode == "automatic", is_tuned=spider == "tuned", seen=set()
    )
    process.start()


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 5 else sys.exit(__doc__)
