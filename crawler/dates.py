"""Dates as people and programs spell them, in Turkish and in English. Imports read theirs by this too."""

import datetime
import email.utils
import re
from contextlib import suppress
from typing import NamedTuple

DAY = 86_400

_MONTHS = {
    spelling: number
    for names in (
        "ocak subat mart nisan mayis haziran temmuz agustos eylul ekim kasim aralik",
        "january february march april may june july august september october november december",
    )
    for number, name in enumerate(names.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_TO_ASCII = str.maketrans("şŞğĞüÜıİ", "ssgguuii")
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_YEAR = r"(?P<year>\d{4}|\d\d(?!\.\d))(?![\d:])"  # Not the hour of 10:30 or 10.30.
_TIME = r"(?:\d\d?:\d\d(?::\d\d)? (?:[a-z]{3,4} |[-+]\d\d(?:\d\d)? )?)?"
_SPELLINGS = [
    re.compile(pattern)
    for pattern in (
        r"(?<![\d./-])(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        r"^(?P<year>(?:1[89]|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:\d{6})?(?:$|[t ])",
        # TREC's 920414, unless it may be a year and a month, as 200708 is.
        r"^(?!(?:19|20)\d\d(?:0\d|1[012]))(?P<year>\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:$|[t ])",
        rf"(?<![\d.])(?P<day>\d\d?)(?P<separator>[-/.])(?P<month>\d\d?)(?P=separator){_YEAR}",
        rf"\b(?P<day>\d\d?)(?:st|nd|rd|th)?[-. ]+{_MONTH}[-., ]+{_YEAR}",
        rf"\b{_MONTH}[. ]+(?P<day>\d\d?)(?:st|nd|rd|th)?[, ]+{_TIME}{_YEAR}",
    )
]
_FIRST_YEAR_OF_LAST_CENTURY = 69  # As in POSIX: 68 is 2068, and 69 is 1969.
_IN_URL = re.compile(r"(?<!\d)((?:19|20)\d\d)([-/_.]?)(\d\d)\2(\d\d)(?!\d)")
_YEARS_OF_PAGES = range(1800, 2200)


class Spelled(NamedTuple):
    year: int
    month: int
    day: int
    separator: str
    """That of a date like 01/02/2024, whose day and month may be the other way round."""
    has_century: bool


def find_spelled(text: str) -> Spelled | None:
    plain = " ".join(text.translate(_TO_ASCII).lower().split())
    found = next(filter(None, (spelling.search(plain) for spelling in _SPELLINGS)), None)
    if not found:
        return None
    year, has_century = int(found["year"]), len(found["year"]) == 4
    if not has_century:
        year += 1900 if year >= _FIRST_YEAR_OF_LAST_CENTURY else 2000
    month = _MONTHS.get(found["month"]) or int(found["month"])
    return Spelled(year, month, int(found["day"]), found.groupdict().get("separator", ""), has_century)


def date_in_text(text: str, needs_century: bool = False) -> datetime.date | None:
    """The day comes first, as in Turkish, unless it cannot."""
    found = find_spelled(text)
    if not found or (needs_century and not found.has_century):
        return None
    is_swapped = found.separator and found.month > 12
    return _date(found.year, *((found.day, found.month) if is_swapped else (found.month, found.day)))


def date_in_url(url: str) -> datetime.date | None:
    """Eight digits in a row count only as a whole part of the path, since an article's number may look so."""
    for found in _IN_URL.finditer(url):
        is_part = url[found.start() - 1] in "/=" and url[found.end() : found.end() + 1] == "/"
        if (found[2] or is_part) and (date := _date(int(found[1]), int(found[3]), int(found[4]))):
            return date
    return None


def seconds_of(date: datetime.date) -> float:
    return float((date - datetime.date(1970, 1, 1)).days * DAY)


def moment_in(text: str) -> float | None:
    """In seconds since 1970: a time as sitemaps, feeds and HTTP headers write it."""
    for parse in datetime.datetime.fromisoformat, email.utils.parsedate_to_datetime:
        with suppress(ValueError, OverflowError):
            moment = parse(text.strip())
            return moment.replace(tzinfo=moment.tzinfo or datetime.UTC).timestamp()
    return seconds_of(date) if (date := date_in_text(text)) else None


def _date(year: int, month: int, day: int) -> datetime.date | None:
    with suppress(ValueError):
        return datetime.date(year, month, day) if year in _YEARS_OF_PAGES else None
    return None
