"""Sitemaps, sitemap indexes, RSS and Atom: lists of URLs with their dates."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from lxml import etree

from crawler.dates import moment_in
from crawler.errors import FetchError
from crawler.outcomes import Outcome
from crawler.urls import normalize

MOST_BYTES = 50 << 20
MOST_ENTRIES = 50_000
"""Both are the sitemap protocol's."""

_ROOT = re.compile(
    rb"(?:\s|\xef\xbb\xbf|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?\s*>)*+<(?:\w+:)?(\w+)", re.DOTALL
)
_ROOTS = b"urlset", b"sitemapindex", b"rss", b"feed", b"RDF"
_ENTRIES = "{*}url", "{*}sitemap", "{*}item", "{*}entry"
_DATES = "lastmod", "publication_date", "pubDate", "updated", "published", "date"
_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\w+);)", re.DOTALL)


class Listed(NamedTuple):
    url: str
    moment: float | None
    is_listing: bool


def read_listing(body: bytes, url: str) -> list[Listed] | None:
    """None if it is no listing."""
    if body.startswith(b"\x1f\x8b"):
        body = _inflated(body)
    if re.match(rb"(?:\xef\xbb\xbf)?\s*https?://", body):
        lines = body.decode("utf-8-sig", errors="replace").split(maxsplit=MOST_ENTRIES)[:MOST_ENTRIES]
        return [Listed(found, None, False) for line in lines if (found := normalize(line))]
    root = _ROOT.match(body[:4096])
    return list(islice(_entries(body, url), MOST_ENTRIES)) if root and root[1] in _ROOTS else None


def _inflated(body: bytes) -> bytes:
    try:
        body = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(body, MOST_BYTES + 1)
    except zlib.error as error:
        raise FetchError(Outcome.UNREADABLE, str(error)) from None
    if len(body) > MOST_BYTES:
        raise FetchError(Outcome.TOO_LARGE, f"over {MOST_BYTES >> 20} MB")
    return body


def _entries(body: bytes, base: str) -> Iterator[Listed]:
    # Sites leave the ampersands of URLs bare, and a recovering parser would drop what follows them.
    mended = _BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", body.lstrip())
    events = etree.iterparse(io.BytesIO(mended), tag=_ENTRIES, recover=True, resolve_entities=False)
    with suppress(etree.XMLSyntaxError):
        for _, entry in events:
            own_base = normalize(entry.base or "", base) or base
            if (reference := _reference(entry)) and (url := normalize(reference, own_base)):
                moments = (
                    moment_in(one.text or "") for one in entry.iter(*(f"{{*}}{name}" for name in _DATES))
                )
                yield Listed(
                    url, max(filter(None, moments), default=None), str(entry.tag).endswith("sitemap")
                )
            entry.clear()


def _reference(entry: etree._Element) -> str | None:
    for child in [*entry.iterchildren("{*}loc"), *entry.iterchildren("{*}link")]:
        if child.get("rel", "alternate") == "alternate":
            return (child.text or "").strip() or child.get("href")
    guid = entry.find("guid")
    return guid.text if guid is not None and guid.get("isPermaLink") != "false" else None
