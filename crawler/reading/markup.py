"""What the markup around an article says of it. Teasers and comments are marked alike, and must not count."""

import datetime

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.dates import date_in_text

_TIMES = "time[datetime], abbr.published[title]"
_CATEGORIES = "a[rel~=category i], .taxonomy-category a"
_OTHERS_TAGS = "article", "aside", "nav"
_OTHERS_CLASSES = {"comment", "comments", "yorum", "yorumlar"}
_MOST_DATES = 2
"""When it was published and when updated. More belong to teasers."""
_MOST_NODES = 200


class Markup:
    def __init__(self, tree: LexborHTMLParser, title: str) -> None:
        self._tree, self._holder = tree, _holder(tree, title)

    def published(self) -> datetime.date | None:
        """A date that is marked as the article's."""
        marked = self._tree.css("[itemprop=datePublished], time[pubdate]")
        if marked and len(self._tree.css("article")) < 2:
            return _date(marked)
        return self.time() if self._holder and self._holder.tag == "article" else None

    def time(self) -> datetime.date | None:
        """Without an `article` around it, it may be another's, so a dateline is surer."""
        return _date(self._own(_TIMES))

    def category(self) -> str:
        return next((" ".join(one.text().split()) for one in self._own(_CATEGORIES)), "")

    def _own(self, selector: str) -> list[LexborNode]:
        if not (holder := self._holder):
            return []
        return [one for one in holder.css(selector)[:_MOST_NODES] if not _is_anothers(one, holder)]


def _holder(tree: LexborHTMLParser, title: str) -> LexborNode | None:
    """The `article` around the title, or else the only one that is no teaser or comment, or else `main`."""
    headings = tree.css("article :is(h1, h2)")
    node = next((one for one in headings if " ".join(one.text().split()) == title), None)
    while node and node.tag != "article":
        node = node.parent
    if node:
        return node
    articles = [one for one in tree.css("article")[:_MOST_NODES] if not _is_anothers(one, tree.body)]
    return articles[0] if len(articles) == 1 else tree.css_first("main")


def _is_anothers(node: LexborNode, holder: LexborNode | None) -> bool:
    above = node.parent
    while above and holder and above.mem_id != holder.mem_id and above.is_element_node:
        if above.tag in _OTHERS_TAGS or _OTHERS_CLASSES.intersection(above.attrs.sget("class").split()):
            return True
        above = above.parent
    return False


def _date(nodes: list[LexborNode]) -> datetime.date | None:
    if not 0 < len(nodes) <= _MOST_DATES:
        return None
    return date_in_text(nodes[0].attrs.sget("datetime") or nodes[0].attrs.sget("title") or nodes[0].text())
