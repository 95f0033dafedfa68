"""A page's article: by a profile's rules where it has any, and otherwise automatically."""

import datetime
import re
import warnings
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser

from crawler.dates import date_in_text, date_in_url
from crawler.outcomes import Outcome
from crawler.reading import blocks, layout
from crawler.reading.markup import Markup
from crawler.reading.metadata import Metadata
from crawler.reading.profile import Profile, comment_pattern
from crawler.urls import parts_of

_FRAME = "nav, aside, footer, body > header:not(:has(h1)), [role=navigation], [role=contentinfo]"
_LONGEST_TITLE = 500
_LONGEST_CATEGORY = 256


@dataclass(frozen=True)
class Article:
    title: str
    paragraphs: list[str]
    date: datetime.date | None
    category: str | None


def find_article(
    tree: LexborHTMLParser, source: str, url: str, said: Metadata, profile: Profile
) -> Article | Outcome:
    """Or why there is none. The tree is used up."""
    title, dateline, category = (
        _selected(tree, one) for one in (profile.title, profile.date, profile.category)
    )
    if profile.start:
        paragraphs = _between_comments(source, profile)
        title = title or (
            paragraphs[0] if len(paragraphs) > 1 and len(paragraphs[0]) <= _LONGEST_TITLE else ""
        )
    _clean(tree, profile)
    title = title or said.title([" ".join(one.text().split()) for one in tree.css("h1")])
    marked = Markup(tree, title)
    date = date_in_text(dateline) or said.date() or marked.published()
    is_automatic = not (profile.text or profile.start)
    is_doubtful = is_automatic and not (said.says_article and parts_of(url).target != "/")
    shown = _blocks(tree) if is_doubtful or not date else []
    after, before = (None, None) if date else layout.datelines(shown, title)
    if is_doubtful and (why := layout.why_no_article(shown, url, bool(date or after or before))):
        return why
    date = date or after or date_in_url(url) or before or marked.time()
    category = category[:_LONGEST_CATEGORY] or said.category() or marked.category()[:_LONGEST_CATEGORY]
    if is_automatic:
        paragraphs = _main_text(tree)
    elif not profile.start:
        paragraphs = _paragraphs(tree, profile.text)
    paragraphs = [one for one in paragraphs[:3] if one != title] + paragraphs[3:]
    if sum(map(len, paragraphs)) < (layout.SHORTEST_TEXT if is_doubtful else 1):
        return Outcome.NO_TEXT
    return Article(title[:_LONGEST_TITLE], paragraphs, date, category or None)


def _selected(tree: LexborHTMLParser, selector: str) -> str:
    if not selector or not (node := tree.css_first(selector)):
        return ""
    return " ".join((node.attrs.sget("content") or node.attrs.sget("datetime") or node.text()).split())


def _clean(tree: LexborHTMLParser, profile: Profile) -> None:
    blocks.drop_unseen(tree)
    if profile.remove:
        blocks.drop(tree, profile.remove)


def _blocks(tree: LexborHTMLParser) -> list[blocks.Block]:
    copy = tree.clone()
    blocks.drop(copy, _FRAME)
    return blocks.blocks_of(copy.body) if copy.body else []


def _paragraphs(tree: LexborHTMLParser, selector: str) -> list[str]:
    return [one for node in blocks.outermost(tree.css(selector)) for one in blocks.paragraphs_of(node)]


def _between_comments(source: str, profile: Profile) -> list[str]:
    sections = (
        re.split(comment_pattern(profile.end), one, maxsplit=1)
        for one in re.split(comment_pattern(profile.start), source)[1:]
    )
    # The comments may cut through a table, whose cells a parser would otherwise run together.
    inner = re.sub(r"(?i)</?t[dhr]\b", "<br", "<br>".join(parts[0] for parts in sections if len(parts) > 1))
    _clean(tree := LexborHTMLParser(inner), profile)
    return _paragraphs(tree, profile.text or "body")


def _main_text(tree: LexborHTMLParser) -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # Of a proxy library that it does not use here.
        import trafilatura  # It takes half a second, which a crawl by a profile is spared.

    # trafilatura drops elements by their class, even from the middle of a sentence.
    for inline in tree.css("p span[class]"):
        del inline.attrs["class"]
    found = trafilatura.bare_extraction(tree.html or "", include_comments=False, favor_recall=True)
    if not isinstance(found, trafilatura.settings.Document):
        return []
    for element in found.body.iter("p", "head", "item", "row", "quote", "lb", "cell"):
        gap = " " if element.tag == "cell" else blocks.BREAK
        element.text, element.tail = gap + (element.text or ""), gap + (element.tail or "")
    return blocks.split("".join(found.body.itertext()))
