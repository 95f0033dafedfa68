"""What a page's layout tells: whether it is an article or a list of them, and where its date stands."""

import datetime
import re
from collections.abc import Iterable
from itertools import groupby, takewhile

from crawler.dates import date_in_text
from crawler.outcomes import Outcome
from crawler.reading.blocks import Block
from crawler.urls import parts_of

SHORTEST_TEXT = 80
"""In characters, as are the other lengths."""

_INDEX_URL = re.compile(
    r"^/(?:(?:index|default|anasayfa)\.\w+)?$"
    r"|/(?:tags?|etiket(?:ler)?|konu(?:lar)?|kategori|category|haberleri|arama|search|author)/[^/]*/?$"
    r"|/(?:page|sayfa)[-/]\d+/?$|[?&](?:tag|etiket|q|s)="
    r"|/(?:19|20)\d\d[-/](?:0\d|1[012])(?:[-/][0-3]\d)?/?(?:(?:index|default)\.\w+)?$"
    r"|/\?(?:(?:cat|author|paged)=\d+&?|m=\d{4,8}&?)+$",
    re.IGNORECASE,
)
_SHORTEST_SENTENCE = 40
_LONGEST_TEASER = 500
_HEADLINE_WORDS = 3
_FEW_HEADLINES, _MANY_HEADLINES = 3, 10
_LONGEST_DATELINE = 120
_SENTENCE_END = re.compile(r"[^\W\d][.!?]$")
_BLOCKS_AFTER_TITLE, _BLOCKS_BEFORE_TITLE = 8, 2


def why_no_article(blocks: list[Block], url: str, is_dated: bool) -> Outcome | None:
    """For a page that does not say. An article is a long run of prose; a list has links between teasers."""
    if _INDEX_URL.search(parts_of(url).target):
        return Outcome.INDEX
    headlines = [len(block.text) for block in blocks if _is_headline(block)]
    runs = [
        sum(len(block.text) for block in run if len(block.text) >= _SHORTEST_SENTENCE)
        for is_link, run in groupby(blocks, lambda block: block.is_link)
        if not is_link
    ]
    longest = max(runs, default=0)
    if longest < SHORTEST_TEXT:
        return Outcome.INDEX if any(block.is_link for block in blocks) else Outcome.NO_TEXT
    teasers = [run for run in runs if run]
    if longest < _LONGEST_TEASER and len(teasers) >= _FEW_HEADLINES and 2 * longest < sum(teasers):
        return Outcome.INDEX
    # A section's page may have a blurb of its own, but no date.
    is_list = len(headlines) >= (_FEW_HEADLINES if longest < _LONGEST_TEASER else _MANY_HEADLINES)
    return Outcome.INDEX if is_list and not is_dated and sum(runs) + sum(headlines) > 2 * longest else None


def datelines(blocks: list[Block], title: str) -> tuple[datetime.date | None, datetime.date | None]:
    """The dates just after the title and just before it. Farther up is today's, farther down another's."""
    places = [at for at, block in enumerate(blocks) if block.text == title and not block.is_link]
    if not places:
        return None, None
    after = takewhile(lambda block: not _is_headline(block), blocks[places[-1] + 1 :][:_BLOCKS_AFTER_TITLE])
    return _first_date(after), _first_date(reversed(blocks[: places[-1]][-_BLOCKS_BEFORE_TITLE:]))


def _is_headline(block: Block) -> bool:
    return block.is_link and len(block.text.split()) >= _HEADLINE_WORDS and not date_in_text(block.text)


def _first_date(blocks: Iterable[Block]) -> datetime.date | None:
    lines = (
        one.text
        for one in blocks
        if len(one.text) <= _LONGEST_DATELINE and not _SENTENCE_END.search(one.text)
    )
    return next(filter(None, (date_in_text(line, needs_century=True) for line in lines)), None)
