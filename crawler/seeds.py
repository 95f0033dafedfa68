"""Seeds: the URLs that a crawl starts from, some of them made from a template and a range of dates."""

import datetime
import re
from collections.abc import Sequence
from typing import NamedTuple

from crawler.dates import date_in_text
from crawler.errors import CrawlError
from crawler.urls import normalize

MAX_DAYS = 40_000

_PLACE = re.compile(r"\{date(?::([^{}]*))?\}")


class Seed(NamedTuple):
    url: str
    date: datetime.date | None = None


def make_seeds(urls: Sequence[str], dates: str | None, today: datetime.date) -> list[Seed]:
    """Days that give the same URL, as under a template of months, are one seed of the newest day."""
    if bool(dates) != any(map(_PLACE.search, urls)):
        raise CrawlError("--dates FROM..TO goes with a URL such as https://example.org/{date:%Y/%m/%d}/")
    seeds: dict[str, Seed] = {}
    for template in urls:
        for day in _days(dates, today) if dates and _PLACE.search(template) else [None]:
            url = seed_url(_filled(template, day) if day else template)
            seeds.setdefault(url, Seed(url, day))
    return list(seeds.values())


def seed_url(typed: str) -> str:
    """One that was typed without a scheme gets https."""
    has_scheme = re.match(r"\s*[a-zA-Z][\w+.-]*:(?!\d)", typed)
    if re.search("[{}]", typed) or not (
        url := normalize(typed if has_scheme else f"https://{typed.strip()}")
    ):
        raise CrawlError(f"{typed!r} is not an http or https URL without a password")
    return url


def _filled(template: str, day: datetime.date) -> str:
    return _PLACE.sub(lambda place: day.strftime(place[1] or "%Y-%m-%d"), template)


def _days(text: str, today: datetime.date) -> list[datetime.date | None]:
    start, dots, end = text.partition("..")
    first, last = _period(start, today)[0], _period((end or "today") if dots else start, today)[1]
    if not 0 <= (last - first).days < MAX_DAYS:
        raise CrawlError(
            f"the dates must run forwards, over {MAX_DAYS:,} days at most, not from {first} to {last}"
        )
    return [last - datetime.timedelta(back) for back in range((last - first).days + 1)]


def _period(text: str, today: datetime.date) -> tuple[datetime.date, datetime.date]:
    """Its first and its last day."""
    text = {"today": "-0d", "yesterday": "-1d"}.get(text := text.strip().lower(), text)
    if back := re.fullmatch(r"-(\d{1,5})d", text):
        return (day := today - datetime.timedelta(int(back[1]))), day
    if whole := re.fullmatch(r"([12]\d{3})(?:-(0?[1-9]|1[012]))?", text):
        first = datetime.date(int(whole[1]), int(whole[2] or 1), 1)
        after = (first + datetime.timedelta(31 if whole[2] else 366)).replace(day=1)
        return first, after - datetime.timedelta(1)
    if named := date_in_text(text, needs_century=True):
        return named, named
    raise CrawlError(f"cannot read the date {text!r}; write 2007-08-20, 2007-08, 2007, today or -7d")
