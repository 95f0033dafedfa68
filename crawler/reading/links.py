"""The links of a page."""

import html
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from crawler.urls import normalize

MOST_LINKS = 10_000

# The first two are those of Table 1 in Uzun's paper. One pattern each is quicker than an alternation.
_SCRIPT_LINKS = [
    rf"""{call}\(\s*(?:['"]|&#39;|&quot;)([^'"<>\s]{{1,2000}}?)(?:['"]|&#39;|&quot;)\s*[,)]"""
    for call in ("openWindow", "popup", r"window\.open")
]
_REFRESH = re.compile(r"""url\s*=\s*['"]?([^'"]+)""", re.IGNORECASE)


class Links(NamedTuple):
    pages: list[str]
    feeds: list[str]
    canonical: str | None


def find_links(tree: LexborHTMLParser, source: str, url: str, script_links: Sequence[str]) -> Links:
    declared = tree.css_first("base[href]")
    base = (declared and normalize(declared.attrs.sget("href"), url)) or url

    def resolved(references: Iterable[str]) -> list[str]:
        found = dict.fromkeys(normalize(one, base) for one in islice(dict.fromkeys(references), MOST_LINKS))
        return [one for one in found if one]

    def values(selector: str, attribute: str = "href") -> list[str]:
        return [node.attrs.sget(attribute) for node in tree.css(selector)]

    pages = values(":is(a, area)[href]:not([rel~=nofollow i]), link[rel~=next i]")
    pages += values("frame[src], iframe[src]", "src")
    pages += _REFRESH.findall('"'.join(values("meta[http-equiv=refresh i]", "content")))
    for pattern in *_SCRIPT_LINKS, *script_links:
        pages += (html.unescape(found[1] or "").replace("\\/", "/") for found in re.finditer(pattern, source))
    feeds = values("link[rel~=alternate i]:is([type*=rss i], [type*=atom i])")
    canonical = resolved(filter(None, values("head link[rel~=canonical i]")))
    return Links(resolved(pages), resolved(feeds), canonical[0] if len(canonical) == 1 else None)
