"""What a page says of itself, in JSON-LD and in meta tags."""

import datetime
import html
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.dates import date_in_text
from crawler.urls import normalize, parts_of

_ARTICLE_TYPE = re.compile(r"Article|BlogPosting")
_DATE_TAGS = (
    "article:published_time",
    "datepublished",
    "pubdate",
    "publishdate",
    "dc.date.issued",
    "dc.date",
    "date",
)
_SEPARATOR = re.compile(r"( [-–—|»•·:]+ )")
_SUFFIX_WORDS = 3
_MOST_LOGOS = 5
_NO_CATEGORY = re.compile(
    r"\w\w?|haber(?:ler|leri)?|news|articles?|makale|yazi|detay|details?|story|posts?|amp|ar[sş]iv|archives?"
    r"|ana ?sayfa|home|text|content|icerik|pages?|.*[\d.].*",
    re.IGNORECASE,
)
_LONGEST_CATEGORY = 60


class Metadata:
    """Make it before the page's scripts are dropped."""

    def __init__(self, tree: LexborHTMLParser, url: str) -> None:
        self._url = url
        self.tags: dict[str, list[str]] = {}
        for node in tree.css("meta[content]"):
            tag = node.attributes
            for name in {tag.get("property"), tag.get("name"), tag.get("itemprop")}:
                self.tags.setdefault((name or "").lower(), []).append(
                    " ".join((tag["content"] or "").split())
                )
        self._things = [one for node in tree.css('script[type*="ld+json" i]') for one in _things(node.text())]
        articles = [one for one in self._things if _ARTICLE_TYPE.search(str(one.get("@type")))]
        # A list of articles may describe each of them.
        self._article = articles[0] if 0 < len({_text(one.get("headline")) for one in articles}) < 3 else {}
        self._title = " ".join(title.text().split()) if (title := tree.css_first("head title")) else ""
        self._home_links = [
            one.text() for one in tree.css("h1 a[href]")[:_MOST_LOGOS] if _leads_home(one, url)
        ]

    @property
    def says_article(self) -> bool:
        """`og:type` does not count: many sites set it on every page."""
        return bool(self._article or self._tag("article:published_time"))

    def title(self, headings: list[str]) -> str:
        """The page's heading, if a declared title bears it out, since those often carry the site's name."""
        headline = _text(self._article.get("headline"))
        declared = " ".join([headline, self._tag("og:title"), self._title])
        headings = [one for one in headings if one and not self._is_site_name(one)]
        if confirmed := [one for one in headings if _letters(one) in _letters(declared)]:
            return max(confirmed, key=len)
        only_heading = headings[0] if len(headings) == 1 else ""
        return headline or self._bare(self._tag("og:title")) or only_heading or self._bare(self._title)

    def date(self) -> datetime.date | None:
        texts = _text(self._article.get("datePublished")), *map(self._tag, _DATE_TAGS)
        return next(filter(None, map(date_in_text, filter(None, texts))), None)

    def category(self) -> str | None:
        trail = next(
            (one.get("itemListElement") for one in self._things if one.get("@type") == "BreadcrumbList"), None
        )
        crumbs = [_text(one) or _text(one.get("item")) for one in _objects(trail)]
        names = [
            _text(self._article.get("articleSection")),
            self._tag("article:section"),
            *crumbs[1:-1],
            self._tag("articlesection"),
            *unquote(parts_of(self._url).path).strip("/").split("/")[:-1],
        ]
        return next(
            (one for one in names if 0 < len(one) <= _LONGEST_CATEGORY and not _NO_CATEGORY.fullmatch(one)),
            None,
        )

    def _tag(self, name: str) -> str:
        return self.tags.get(name, [""])[0]

    def _is_site_name(self, text: str) -> bool:
        site = parts_of(self._url).site
        names = [self._tag("og:site_name"), site, site.partition(".")[0], *self._home_links]
        return _letters(text) in map(_letters, names)

    def _bare(self, title: str) -> str:
        """A dash may also be the title's own, as in `Beşiktaş - Fenerbahçe maçı ertelendi`."""
        parts = _SEPARATOR.split(title)
        if len(parts) > 1 and self._is_site_name(parts[0]):
            return "".join(parts[2:]).partition(" | ")[0]
        start, end = "".join(parts[:-2]), parts[-1]
        is_suffix = self._is_site_name(end) or (len(end.split()) <= _SUFFIX_WORDS and len(end) < len(start))
        return (start if start and is_suffix else title).partition(" | ")[0]


def _leads_home(link: LexborNode, url: str) -> bool:
    href = link.attrs.sget("href")
    target = normalize(href, url)
    is_front = target and target != url and parts_of(target).target == "/"
    return bool(is_front) or href == "/" or "home" in link.attrs.sget("rel").split()


def _things(source: str) -> Iterator[dict[str, Any]]:
    with suppress(ValueError, RecursionError):
        for one in _objects(json.loads(source, strict=False)):
            yield from [one, *_objects(one.get("@graph")), *_objects(one.get("mainEntity"))]


def _objects(value: object) -> list[dict[str, Any]]:
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, dict)]


def _text(value: object) -> str:
    match value:
        case [first, *_] | {"name": first}:
            return _text(first)
        case str():
            return " ".join(html.unescape(value).split())
    return ""


def _letters(text: str) -> str:
    """Without case, accents and punctuation, so that `Hürriyet` is `hurriyet`."""
    return re.sub(r"\W", "", unicodedata.normalize("NFKD", text.casefold().replace("ı", "i")))
