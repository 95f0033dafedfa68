"""Reading one answer, whatever it turns out to be."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode

from crawler.errors import FetchError
from crawler.network.robots import PRODUCT, directives
from crawler.outcomes import Outcome
from crawler.reading.article import Article, find_article
from crawler.reading.links import find_links
from crawler.reading.listings import Listed, read_listing
from crawler.reading.metadata import Metadata
from crawler.reading.profile import Profile
from crawler.reading.similarity import Sketch, sketch

MOST_BYTES = 10 << 20

# As in a browser, the domain decides close calls on an unnamed encoding. Under .com, some Turkish is misread.
_IN_TURKEY = "https://example.tr/"
_HTML = re.compile(rb"<(?:!doctype html|html|head|body|p|div|a|title)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    outcome: Outcome | None = None
    """Why there is no article, if there is none."""
    detail: str = ""
    article: Article | None = None
    sketch: Sketch | None = None
    canonical: str | None = None
    links: list[str] = field(default_factory=list)
    feeds: list[str] = field(default_factory=list)
    listed: list[Listed] = field(default_factory=list)


@dataclass(frozen=True)
class Reader:
    profile: Profile
    language: str = "tr"

    def read(
        self, url: str, body: bytes, content_type: str = "", robots_headers: Sequence[str] = ()
    ) -> Reading:
        try:
            if (listed := read_listing(body, url)) is not None:
                return Reading(
                    Outcome.LISTING, listed=[] if "nofollow" in directives(robots_headers) else listed
                )
        except FetchError as error:
            return Reading(error.outcome, error.detail)
        if "html" not in content_type.lower() and not _HTML.search(body, 0, 4096):
            return Reading(Outcome.NOT_HTML, content_type)
        if len(body) > MOST_BYTES:
            return Reading(Outcome.TOO_LARGE, f"over {MOST_BYTES >> 20} MB")
        _, source = html_to_unicode(content_type, body, url=_IN_TURKEY if self.language == "tr" else url)
        tree = LexborHTMLParser(source)
        said = Metadata(tree, url)
        asked = directives([*robots_headers, *said.tags.get("robots", ()), *said.tags.get(PRODUCT, ())])
        pages, feeds, canonical = find_links(tree, source, url, self.profile.script_links)
        reading = partial(Reading, canonical=canonical)
        if "nofollow" not in asked:
            reading = partial(reading, links=pages, feeds=feeds)
        found = Outcome.NOINDEX if "noindex" in asked else find_article(tree, source, url, said, self.profile)
        if isinstance(found, Outcome):
            return reading(found)
        return reading(article=found, sketch=sketch(found.title, found.paragraphs))
